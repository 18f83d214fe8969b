import { constants } from "node:os";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { execa } from "execa";
import type { Content } from "../base/content.ts";
import { DicastError } from "../base/errors.ts";
import { scratchPath } from "../base/scratch.ts";
import type { HiddenPaths } from "./hidden-paths.ts";
import { emptyRequest, requestEncoder } from "./request-frames.ts";
import type { RunRequest } from "./run.ts";
import type { Outcome, Runner } from "./runner.ts";
import { setupFrames } from "./setup-frames.ts";
import { controlWords, coreWord, frame, frameReader, INTERRUPT, Reply, Request, STOP_REASONS, wordAt } from "./wire.ts";

export interface LauncherOptions {
  readonly binary: string;
  readonly hidden: HiddenPaths;
  readonly children: boolean;
  readonly channel: boolean;
  /** Acts as if the kernel's Landlock were no newer than this. */
  readonly maxLandlockVersion?: number;
  /** From an earlier launcher. Runs then need not wait for this one to tell it. */
  readonly knownLandlockVersion?: number;
}

interface Pending {
  readonly request: RunRequest | undefined;
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (error: Error) => void;
  readonly stderr: Buffer[];
  /** Standard output, then each file that was to be collected. */
  readonly files: (Content | undefined)[];
  readonly leftFiles: string[];
  failure?: string;
}

const NOTHING = new Uint8Array();
const SIGNAL_NAMES = new Map(
  Object.entries(constants.signals)
    .reverse()
    .map(([name, number]) => [number, name as NodeJS.Signals]),
);

/** One launcher process. It runs requests in the order that they were sent. */
export class Launcher implements Runner {
  /** The version in use. Rejects when the kernel cannot confine. */
  readonly landlockVersion: Promise<number>;
  readonly channel: Duplex;
  private readonly home = scratchPath("launcher");
  private readonly requests: Duplex;
  private readonly control: Duplex;
  private readonly exited: Promise<void>;
  private readonly pending: Pending[] = [];
  private readonly cancellable = new Map<AbortSignal, number[]>();
  private readonly encode: ReturnType<typeof requestEncoder>;
  private outbox: Buffer[] = [];
  private configured = false;
  private lastId = 0;
  private death: Error | undefined;

  constructor(private readonly options: LauncherOptions) {
    this.encode = requestEncoder(options.hidden);
    // Its own session keeps the terminal, and the terminal's signals, away from it. It ends when its pipes close.
    const subprocess = execa(options.binary, [this.home], {
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe", ...(options.channel ? (["pipe"] as const) : [])],
      buffer: false,
      detached: true,
      cleanup: false,
      extendEnv: false,
      reject: false,
    });
    const streams = subprocess.stdio as unknown as Duplex[];
    [, , , this.requests, this.control, this.channel] = streams;
    for (const stream of streams) stream?.on("error", () => {});
    this.exited = subprocess.then(({ shortMessage }) => this.die(ended(shortMessage ?? "no reason given")));
    this.landlockVersion = new Promise((resolve, reject) => {
      const onFrame = (tag: number, payload: Buffer): void => {
        if (tag === Reply.fatal) this.die(ended(payload.toString()));
        else if (tag !== Reply.hello) this.receive(tag, payload);
        else if (payload.readInt32LE() > 0) resolve(this.configure(payload.readInt32LE()));
        else this.die(noLandlock(-payload.readInt32LE()));
      };
      this.requests?.on("data", frameReader(onFrame));
      this.exited.then(() => reject(this.death));
    });
    this.landlockVersion.catch(() => {});
    if (options.knownLandlockVersion !== undefined) this.configure(options.knownLandlockVersion);
  }

  get alive(): boolean {
    return this.death === undefined;
  }

  run(request: RunRequest): Promise<Outcome> {
    const id = ++this.lastId;
    const frames = this.encode(request, id);
    if (request.signal) this.cancelOn(request.signal, id);
    return this.send(frames, request);
  }

  async makePipes(paths: readonly string[]): Promise<void> {
    const fifos = paths.map((path) => frame(Request.fifo, path));
    await this.send(emptyRequest(++this.lastId, fifos));
  }

  interrupt(): void {
    this.control.write(controlWords([INTERRUPT]));
  }

  keepOn(core: number | undefined): void {
    this.control.write(controlWords([~coreWord(core)]));
  }

  close(): Promise<void> {
    this.requests?.destroy();
    this.control?.destroy();
    return this.exited;
  }

  private configure(kernelVersion: number): number {
    const version = Math.min(kernelVersion, this.options.maxLandlockVersion ?? Infinity);
    if (this.configured) return version;
    this.outbox.unshift(setupFrames(this.options, version));
    this.configured = true;
    this.flush();
    return version;
  }

  private send(frames: readonly Buffer[], request?: RunRequest): Promise<Outcome> {
    if (this.death) return Promise.reject(this.death);
    // Requests that are made together leave in one write.
    if (this.outbox.length === 0) queueMicrotask(() => this.flush());
    for (const each of frames) this.outbox.push(each);
    return new Promise((resolve, reject) => {
      this.pending.push({ request, resolve, reject, stderr: [], files: [], leftFiles: [] });
    });
  }

  private flush(): void {
    if (!this.configured || this.outbox.length === 0) return;
    this.requests.write(Buffer.concat(this.outbox));
    this.outbox = [];
  }

  /** One listener for each signal, however many queued runs share it. */
  private cancelOn(signal: AbortSignal, id: number): void {
    const ids = this.cancellable.get(signal) ?? [];
    ids.push(id);
    this.cancellable.set(signal, ids);
    if (signal.aborted) this.cancelAborted();
    else if (ids.length === 1) signal.addEventListener("abort", this.cancelAborted);
  }

  private readonly cancelAborted = (): void => {
    for (const [signal, ids] of this.cancellable) {
      if (signal.aborted && ids.length > 0) this.control.write(controlWords(ids.splice(0)));
    }
  };

  private forgetOldest(signal: AbortSignal): void {
    const ids = this.cancellable.get(signal) ?? [];
    ids.shift();
    if (ids.length > 0) return;
    this.cancellable.delete(signal);
    signal.removeEventListener("abort", this.cancelAborted);
  }

  private receive(tag: number, payload: Buffer): void {
    const [current] = this.pending;
    if (!current) return;
    if (tag === Reply.stderr) current.stderr.push(payload);
    else if (tag === Reply.inline) current.files.push(payload);
    else if (tag === Reply.spilled) current.files.push({ path: join(this.home, payload.toString()) });
    else if (tag === Reply.absent) current.files.push(undefined);
    else if (tag === Reply.left) current.leftFiles.push(payload.toString());
    else if (tag === Reply.failure) current.failure = payload.toString();
    else {
      this.pending.shift();
      if (current.request?.signal) this.forgetOldest(current.request.signal);
      if (current.failure) current.reject(new DicastError(`cannot start a run: ${current.failure}`));
      else current.resolve(outcomeOf(current, payload));
    }
  }

  private die(reason: Error): void {
    this.death ??= reason;
    for (const { reject } of this.pending.splice(0)) reject(this.death);
    this.close();
  }
}

function outcomeOf({ request, stderr, files, leftFiles }: Pending, facts: Buffer): Outcome {
  const status = wordAt(facts, 0);
  const signal = status & 0x7f ? (SIGNAL_NAMES.get(status & 0x7f) ?? "SIGKILL") : null;
  const collected: Record<string, Content> = {};
  for (const [index, name] of request?.collect?.entries() ?? []) {
    const content = files[index + 1];
    if (content) collected[name] = content;
  }
  // The filter answers an impossible allocation with SIGSYS, and the kernel an oversized file with SIGXFSZ.
  const stopBySignal = signal === "SIGSYS" ? "allocation" : signal === "SIGXFSZ" ? "output" : null;
  return {
    exitCode: signal ? null : status >> 8,
    signal,
    stop: STOP_REASONS[wordAt(facts, 1)] ?? stopBySignal,
    cpuMs: wordAt(facts, 2) / 1000,
    wallMs: wordAt(facts, 3) / 1000,
    memoryBytes: wordAt(facts, 4),
    writtenBytes: wordAt(facts, 5),
    stdout: files[0] ?? NOTHING,
    stderr: stderr.length === 0 ? NOTHING : Buffer.concat(stderr),
    collected,
    leftFiles: request?.place ? leftFiles.filter((name) => !Object.hasOwn(request.place ?? {}, name)) : leftFiles,
  };
}

function ended(reason: string): DicastError {
  return new DicastError(`the sandbox's launcher ended: ${reason}`);
}

function noLandlock(errno: number): DicastError {
  const cause =
    errno === constants.errno.EOPNOTSUPP
      ? "Landlock is switched off in this kernel (add it to the lsm= boot parameter)"
      : "this kernel or container has no Landlock (it needs Linux 5.15 or later)";
  return new DicastError(`cannot confine programs: ${cause}`, "For code that you trust, pass --no-sandbox.");
}
