import type { Duplex } from "node:stream";
import type { Content } from "../base/content.ts";

export interface RunLimits {
  /** CPU time over all threads. */
  readonly cpuMs: number;
  /** Elapsed time, not counting time spent waiting for a core. */
  readonly wallMs: number;
  /** Peak resident memory; also the most that the stack may grow to. */
  readonly memoryBytes: number;
  /** The most for standard output, and for any one file. */
  readonly outputBytes: number;
}

/** A program and what it needs in order to start. */
export interface Command {
  /** The first is the executable's absolute path. */
  readonly argv: readonly string[];
  /** The whole environment. */
  readonly env?: Readonly<Record<string, string>>;
  /** Folders and files of the toolchain. Whatever was passed to `Sandbox.hide` is cut out of them. */
  readonly toolchain?: readonly string[];
  /** Further folders and files that it may read and execute, exactly as given. */
  readonly readable?: readonly string[];
  /** It may delete and rename files, and make folders, in its working folder. Never for a contestant's program. */
  readonly managesFolder?: boolean;
  /** It may do that and start processes, as a compiler does. Never for a contestant's program. */
  readonly children?: boolean;
}

export interface RunRequest extends Command {
  readonly limits: RunLimits;
  /** Empty unless given. */
  readonly stdin?: Content;
  /** Named pipes to use as standard input and output, in place of `stdin` and the captured output. */
  readonly pipes?: { readonly stdin: string; readonly stdout: string };
  /** Put in the working folder before the run, by plain file name. */
  readonly place?: Readonly<Record<string, Content>>;
  /** Names to fetch from the working folder after the run. Anything but a regular file counts as absent. */
  readonly collect?: readonly string[];
  /** The caller's own working folder, which is kept. Without it the run gets an empty one that is wiped after. */
  readonly folder?: string;
  /** The one core that it runs on, from `claimCore`. Without the sandbox this has no effect. */
  readonly core?: number;
  /** Stops the run, whose facts then say `cancelled`. */
  readonly signal?: AbortSignal;
}

/** Why the sandbox ended a run. The first cause wins. */
export type StopReason = "cpu" | "wall" | "memory" | "allocation" | "output" | "files" | "threads" | "cancelled";

export interface RunFacts {
  /** Null when a signal ended it. */
  readonly exitCode: number | null;
  readonly signal: NodeJS.Signals | null;
  readonly stop: StopReason | null;
  /** Null when it could not be measured, as without the sandbox. */
  readonly cpuMs: number | null;
  readonly wallMs: number;
  readonly memoryBytes: number | null;
  /** Another slot was at work for some of the time. */
  readonly shared: boolean;
  /** Large content is in a scratch file: call `discardFiles` when done with the facts. */
  readonly stdout: Content;
  /** The size of the last collected file, or else of standard output. A stopped run's may be returned only in part. */
  readonly writtenBytes?: number;
  /** Its start and its end, when there was more than the cap. */
  readonly stderr: Uint8Array;
  readonly collected: Readonly<Record<string, Content>>;
  /** Names of the files that the run left in a working folder of the sandbox's own. */
  readonly leftFiles: readonly string[];
}

/** The right to keep one core busy. */
export interface Slot {
  /** Runs go one after another in the order of the calls. Asking for several at once saves round trips. */
  run(request: RunRequest): Promise<RunFacts>;
  /** Runs at the same time as `run`: the other side of a conversation. */
  runBeside(request: RunRequest): Promise<RunFacts>;
}

/** A long-lived confined process. It takes no slot: hold one while it works for you. */
export interface Service {
  /** The process has the other end as descriptor 3, in blocking mode. */
  readonly channel: Duplex;
  readonly ended: Promise<RunFacts>;
  /** Sends it SIGINT. */
  interrupt(): void;
  /** Keeps its main thread on this core, or with `undefined` frees it again. */
  keepOn(core: number | undefined): void;
  stop(): Promise<RunFacts>;
}

export interface Sandbox {
  readonly jobs: number;
  /** False for `--no-sandbox`. */
  readonly confined: boolean;
  /** The version of Landlock in use; absent when not confined. */
  readonly landlockVersion?: number;
  /** Waits for a free slot. Never ask for a slot, or call `run` or `alone`, while holding one. */
  slot<T>(work: (slot: Slot) => Promise<T>): Promise<T>;
  /** Waits until every other slot is idle, and keeps them so. */
  alone<T>(work: (slot: Slot) => Promise<T>): Promise<T>;
  /** One run in a slot of its own. */
  run(request: RunRequest): Promise<RunFacts>;
  /** Time limits may be `Infinity`. */
  start(request: RunRequest): Promise<Service>;
  /** Makes named pipes, for `RunRequest.pipes`. */
  makePipes(paths: readonly string[]): Promise<void>;
  /** Keeps a file or folder unreadable to every later run, even when it lies inside a toolchain. */
  hide(path: string): void;
  /** Stops whatever still runs. */
  close(): Promise<void>;
}
