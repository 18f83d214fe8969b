import type { Grading, GradingEvent } from "../../judge/result.ts";
import type { Source } from "../../languages/program.ts";
import type { Problem } from "../../problem/model.ts";

/** What to do with a source. Each gives a `Grading`; a trial's has evidence for every test, and no score. */
export type Task =
  | { readonly kind: "grade" /** Skip no test. */; readonly all?: boolean }
  | { readonly kind: "samples" }
  | { readonly kind: "input"; readonly input: Uint8Array };

/** Only the bytes: a contestant's source never reads a file beside it. */
export type SubmittedSource = Pick<Source, "name" | "bytes" | "language">;

export interface Job {
  /** For `cancel` and `status`. Trials need none. */
  readonly id?: number;
  readonly team: string;
  readonly problem: string;
  readonly task: Task;
  /** It gives way to everything that a team is waiting for. */
  readonly rejudge?: boolean;
  /** Called when the job starts, so that a long queue holds no sources. */
  readonly source: () => SubmittedSource;
  readonly onStart?: () => void;
  /** Progress, from the embedded engine only. */
  readonly onEvent?: (event: GradingEvent) => void;
}

/** A job that has started. */
export interface Work {
  readonly problem: Problem;
  readonly source: SubmittedSource;
  readonly task: Task;
}

export interface WorkerStatus {
  readonly name: string;
  readonly slots: number;
  /** Jobs in hand, and finished. */
  readonly running: number;
  readonly judged: number;
  /** Against the fastest worker, which has 1. */
  readonly speed: number;
  /** Each language's compiler or runtime, by language id. Empty for the embedded engine. */
  readonly versions: Readonly<Record<string, string>>;
}

export interface EngineStatus {
  readonly workers: readonly WorkerStatus[];
  /** For the jury, in a sentence each: a slow worker, other compiler versions, no worker, no Redis. */
  readonly warnings: readonly string[];
}

export interface QueueStatus extends EngineStatus {
  readonly waiting: number;
  readonly running: readonly {
    readonly id?: number;
    readonly team: string;
    readonly problem: string;
    readonly sinceMs: number;
  }[];
}

/** Where work is done: in this process, or on workers. */
export interface Engine {
  /** How many programs can run at once. It may change; the engine then calls `onChange`. */
  slots(): number;
  onChange?: () => void;
  run(work: Work, signal: AbortSignal, onEvent?: Job["onEvent"]): Promise<Grading>;
  status(): EngineStatus;
  /** Answers a worker's HTTP request. */
  serveWorker?(request: Request): Promise<Response>;
  close(): Promise<void>;
}

/** A result that says nothing of the tests. */
export function bareGrading(
  source: Omit<SubmittedSource, "bytes">,
  verdict: Grading["verdict"],
  message: string,
): Grading {
  const { name, language = "" } = source;
  return { source: name, language, verdict, score: 0, maxScore: 0, message, compileLog: "", subtasks: [], tests: [] };
}

/** A JE on any test, not only on the first to fail, leaves the score in doubt, so in a contest it is the verdict. */
export function faultsFirst(grading: Grading): Grading {
  const fault = grading.tests.find(({ verdict }) => verdict === "JE");
  return fault ? { ...grading, verdict: "JE", message: fault.message } : grading;
}
