import { Chalk, type ChalkInstance, supportsColor } from "chalk";
import type { Verdict } from "../base/verdict.ts";

/** Chalk itself does not look at NO_COLOR. */
export const paint: ChalkInstance = new Chalk({
  level: process.env.NO_COLOR || !supportsColor ? 0 : supportsColor.level,
});

export const EXIT = { ok: 0, solutionFailed: 1, fault: 2 } as const;

/** A line of results. Pass anything that a user wrote through `printable` first. */
export function print(line = ""): void {
  process.stdout.write(`${line}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

/** Spells out the characters that a terminal would obey, so that a program's output cannot drive it. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    const code = character.charCodeAt(0).toString(16);
    if (character === "\r") return "\\r";
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`;
  });
}

const VERDICT_COLOURS: Record<Verdict, ChalkInstance> = {
  AC: paint.green,
  PA: paint.yellow,
  WA: paint.red,
  TLE: paint.yellow,
  MLE: paint.yellow,
  OLE: paint.yellow,
  RE: paint.magenta,
  CE: paint.magenta,
  JE: paint.red.inverse,
  SKIPPED: paint.dim,
};

export function paintVerdict(verdict: Verdict, text: string = verdict): string {
  return VERDICT_COLOURS[verdict](text);
}
