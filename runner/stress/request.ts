import type { Verdict } from "../base/verdict.ts";
import type { Evidence } from "../judge/result.ts";

export interface HuntOptions {
  /** A source whose outputs are the answers, in place of the problem's reference. */
  readonly against?: string;
  /** The input, in the one-line language. With `gen` it is used only to shrink. */
  readonly input?: string;
  /** A generator's source and arguments. `{seed}` is replaced, or else the seed is appended. */
  readonly gen?: string;
  /** Random unless given. */
  readonly seed?: number;
  readonly cases?: number;
  /** For the search. When `cases` is given there is no limit by default. */
  readonly durationMs?: number;
  /** Look for the slowest case rather than a wrong answer. */
  readonly slow?: boolean;
  /** Add to the problem's tests a small set of cases that between them fail every source that failed. */
  readonly keep?: boolean;
  /** Whether each finding is saved beside its source. It is unless this is false. */
  readonly save?: boolean;
  /** Whether a failing C or C++ program is run again under the sanitizers. It is unless this is false. */
  readonly sanitize?: boolean;
  /** That of the sources. */
  readonly language?: string;
  /** Where else to look for headers, such as testlib.h. */
  readonly includeFolders?: readonly string[];
  /** Makes the call reject with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: StressEvent) => void;
}

export type StressEvent =
  | { readonly type: "compiling" }
  | {
      readonly type: "searching";
      readonly cases: number;
      readonly distinct: number;
      readonly elapsedMs: number;
      readonly failed: number;
    }
  | { readonly type: "climbing"; readonly source: string; readonly cases: number; readonly slowestMs: number }
  | { readonly type: "shrinking"; readonly source: string; readonly inputBytes: number }
  | { readonly type: "sanitizing"; readonly source: string };

/** What became of one source. It is plain JSON. */
export interface StressResult {
  readonly source: string;
  readonly found: boolean;
  /** Cases run, up to and including the one that failed. */
  readonly cases: number;
  /** An estimate above 131,072. */
  readonly distinct: number;
  readonly seed: number;
  readonly timeLimitMs: number;
  /** Of the search alone. */
  readonly elapsedMs: number;
  /** What the user should know about the search, such as sizes at which no answer could be had. */
  readonly notes: readonly string[];
  /** With a finding; also `CE`, with `message` and `compileLog`, for a source that does not compile. */
  readonly verdict?: Verdict;
  readonly message?: string;
  readonly compileLog?: string;
  /** The finding; with `slow`, the slowest case, even when it is within the limit. */
  readonly input?: string;
  /** Null when there was no answer to compare with. */
  readonly expected?: string | null;
  readonly output?: string;
  readonly cpuMs?: number | null;
  readonly evidence?: Evidence;
  /** The generator of the case as it was first found. */
  readonly origin?: string;
  /** Its size as it was first found. */
  readonly originalBytes?: number;
  /** The sanitizers' first complaint, with the file and line. */
  readonly sanitizer?: string;
  /** Paths of the input: beside the source, and among the problem's tests. */
  readonly saved?: string;
  readonly kept?: string;
}
