import type { Difference } from "../../checkers/comparison.ts";
import type { Verdict } from "../base/verdict.ts";

/** The start of some bytes as valid text. It may hold control characters: escape it for where it is shown. */
export interface Preview {
  readonly text: string;
  readonly totalBytes: number;
  readonly cut: boolean;
}

/** One message of an interactive run. */
export interface Utterance {
  readonly from: "solution" | "jury";
  readonly text: string;
}

/** What a person needs in order to understand a result. It is small, and plain JSON. */
export interface Evidence {
  readonly input: Preview;
  readonly expected?: Preview;
  readonly output?: Preview;
  readonly stderr: string;
  readonly difference?: Difference;
  /** The start and the end of the conversation. */
  readonly transcript?: readonly Utterance[];
}

export interface TestResult {
  readonly name: string;
  readonly verdict: Verdict;
  /** The part of the test's worth that was earned, from 0 to 1. */
  readonly credit: number;
  /** Null when the test was skipped, or without the sandbox. */
  readonly cpuMs: number | null;
  readonly wallMs: number | null;
  readonly memoryBytes: number | null;
  /** It may quote the answer or the program's stderr, so on a secret test it is for the jury. */
  readonly message: string;
  /** Set when a problem with a named output file got no such file: what the program did instead. */
  readonly missingOutput?: { readonly printed: boolean; readonly leftFiles: readonly string[] };
  /** For a failed test; for any test when it was asked for. */
  readonly evidence?: Evidence;
}

export interface SubtaskResult {
  readonly name: string;
  /** That of its first failing test; `SKIPPED` when a subtask that it requires failed. */
  readonly verdict: Verdict;
  readonly score: number;
  readonly maxScore: number;
}

/** The result of one submission. It is plain JSON. */
export interface Grading {
  readonly source: string;
  readonly language: string;
  /** That of the first failing test, in test order. */
  readonly verdict: Verdict;
  readonly score: number;
  readonly maxScore: number;
  /** Why, in a line: the compile error, or the first failing test's message. */
  readonly message: string;
  readonly compileLog: string;
  /** With CE: another standard of the language, under which the source does compile. */
  readonly compilesAs?: string;
  readonly subtasks: readonly SubtaskResult[];
  /** Every test of the problem, in order; empty with CE. */
  readonly tests: readonly TestResult[];
}

export type GradingEvent =
  | { readonly type: "compiling"; readonly source: string }
  | {
      readonly type: "tested";
      readonly source: string;
      readonly result: TestResult;
      readonly done: number;
      readonly total: number;
    };
