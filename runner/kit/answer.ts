type Token = string | number | bigint | boolean;

/** What `solve` may return: a token or a whole text, or an array of lines, each a token or an array of tokens. */
export type Answer = Token | Iterable<Token | Iterable<Token>>;

function token(value: unknown): string {
  if (typeof value === "string" || typeof value === "bigint") return String(value);
  if (typeof value === "boolean") return value ? "YES" : "NO";
  if (typeof value !== "number" || !Number.isFinite(value)) {
    throw new Error(`an answer cannot hold ${typeof value === "object" && value ? "an object" : String(value)}`);
  }
  const text = String(value);
  if (!text.includes("e")) return text;
  return Math.abs(value) < 1 ? value.toFixed(20) : String(BigInt(value));
}

const isList = (value: unknown): value is Iterable<unknown> =>
  typeof value === "object" && value !== null && Symbol.iterator in value;

/** The text of what `solve` returned. Numbers have no exponent, booleans are YES or NO, and the last line is ended. */
export function formatAnswer(answer: unknown): string {
  const line = (value: unknown) => (isList(value) ? Array.from(value, token).join(" ") : token(value));
  const text = isList(answer) ? Array.from(answer, (each) => `${line(each)}\n`).join("") : token(answer);
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}
