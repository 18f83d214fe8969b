import type { Verdict } from "../base/verdict.ts";
import type { SubtaskResult } from "../judge/result.ts";

export interface Finding {
  /** A problem with an error is not ready for use. */
  readonly level: "error" | "warning" | "note";
  readonly topic: "package" | "tests" | "lock" | "bounds" | "solutions" | "determinism" | "brute" | "checker" | "time";
  readonly message: string;
}

/** One solution's line of the matrix. */
export interface SolutionRow {
  readonly solution: string;
  readonly verdict: Verdict;
  readonly score: number;
  /** CPU time on its slowest test, of those that were run. */
  readonly slowestMs: number | null;
  readonly subtasks: readonly SubtaskResult[];
  readonly asDeclared: boolean;
}

/** It is plain JSON. */
export interface Verification {
  readonly problem: string;
  readonly ok: boolean;
  readonly tests: number;
  readonly findings: readonly Finding[];
  readonly solutions: readonly SolutionRow[];
  readonly suggestedTimeLimitMs?: number;
}

/** `a, b, c and 7 more`. */
export function listed(names: readonly string[], most = 5): string {
  return `${names.slice(0, most).join(", ")}${names.length > most ? ` and ${names.length - most} more` : ""}`;
}
