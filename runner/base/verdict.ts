export const VERDICT_NAMES = {
  AC: "Accepted",
  PA: "Partly accepted",
  WA: "Wrong answer",
  TLE: "Time limit exceeded",
  MLE: "Memory limit exceeded",
  OLE: "Output limit exceeded",
  RE: "Runtime error",
  CE: "Compile error",
  JE: "Judge error",
  SKIPPED: "Skipped",
} as const;

/** `JE` is our fault or the problem's, never the contestant's. Only a test can be `SKIPPED`. */
export type Verdict = keyof typeof VERDICT_NAMES;
