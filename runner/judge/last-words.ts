// Finds in a program's stderr what its runtime said went wrong. This only words a message; it decides nothing.

const CAUSE_PATTERNS = [
  /Assertion .{0,300} failed/,
  /what\(\):.*/,
  /(?<=^|^Exception in thread ".{0,80}" )[\w.]{0,200}(?:Error|Exception)\b(?! in thread).*/,
  /^(?:panic|fatal error): .*/,
  /panicked at .{0,300}\n.*/,
  /^Runtime error \d+/,
];
const CAUSE = new RegExp(CAUSE_PATTERNS.map(({ source }) => source).join("|"), "gm");

const PASCAL_ERRORS: Readonly<Record<string, string>> = {
  "Runtime error 2": "file not found",
  "Runtime error 106": "the input is not a number",
  "Runtime error 200": "division by zero",
  "Runtime error 201": "a value out of range",
  "Runtime error 202": "stack overflow",
  "Runtime error 207": "an invalid floating-point operation",
  "Runtime error 215": "arithmetic overflow",
  "Runtime error 216": "invalid memory access",
};

export function causeIn(stderr: string): string | undefined {
  const cause = stderr.match(CAUSE)?.at(-1)?.replace(/\s+/g, " ").slice(0, 200);
  return cause && cause in PASCAL_ERRORS ? `${cause}, ${PASCAL_ERRORS[cause]}` : cause;
}

/** Java and Python programs often work in a thread with a large stack, and exit with status 0 when it crashes. */
export function threadDeathIn(stderr: string): string | undefined {
  return /^Exception in thread /m.test(stderr) ? causeIn(stderr) : undefined;
}
