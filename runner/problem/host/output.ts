import type { Output } from "../../kit/judging.ts";
import { Misuse } from "./modules.ts";

function isList(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

function tokenText(token: unknown): string {
  if (typeof token === "string" || typeof token === "bigint") return String(token);
  if (typeof token === "number" && Number.isFinite(token)) {
    const text = String(token);
    if (!text.includes("e")) return text;
    // Few readers take an exponent.
    return Math.abs(token) < 1 ? token.toFixed(30).replace(/\.?0+$/, "") : String(BigInt(token));
  }
  const kind = token instanceof Promise ? "a promise" : typeof token === "object" && token ? "an object" : token;
  throw new Misuse(`gave ${kind} where text, a number or an array of them was expected`);
}

/** Tokens, and lists of them, with spaces between. */
export function lineText(tokens: unknown): string {
  return isList(tokens) ? Array.from(tokens, lineText).join(" ") : tokenText(tokens);
}

/** What `solve` returned, as a program would have printed it. */
export function outputBytes(output: Output): Uint8Array {
  if (output instanceof Uint8Array) return output;
  if (isList(output)) return Buffer.from(Array.from(output, (line) => `${lineText(line)}\n`).join(""));
  const text = tokenText(output);
  return Buffer.from(text === "" || text.endsWith("\n") ? text : `${text}\n`);
}
