import { mkdirSync, readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import { DicastError } from "../../base/errors.ts";
import { builtFile } from "../../base/installation.ts";
import { statFields } from "../../base/process-stat.ts";
import { removeTree, scratchPath } from "../../base/scratch.ts";
import { decodeText } from "../../base/text.ts";
import { formatDuration, formatSize, KiB, MiB } from "../../base/units.ts";
import type { Bundle } from "../../languages/bundle.ts";
import { nodeCommand } from "../../languages/node.ts";
import type { RunFacts, Sandbox, Service } from "../../sandbox/run.ts";
import { frame, HEADER_BYTES, type Operations, type Reply } from "./protocol.ts";
import { authorsLine, shownPath } from "./source-lines.ts";

const WATCH_EVERY_MS = 25;
/** How long an interrupted guest has to print where it was. */
const LAST_WORDS_MS = 3000;
/** A call that only waits is stopped after this many times its CPU limit. */
const WALL_FACTOR = 10;
/** Linux reports CPU time in hundredths of a second, on every architecture that we run on. */
const TICK_MS = 10;

export interface HostSetup {
  /** `x`, for `x.guest.ts`. */
  readonly guest: string;
  /** The author's code. */
  readonly bundle?: Bundle;
  /** For one call. */
  readonly limits: { readonly timeMs: number; readonly memoryBytes: number };
}

export interface CallOptions {
  /** Who is at work, for a fault's message: `the checker`. The guest's `blame` overrides it. */
  readonly who: string;
  /** The source to name when a fault's line cannot be found. */
  readonly file?: string;
  /** In place of the setup's. */
  readonly timeMs?: number;
  /** Ends the call with a fault. With one, the call may wait for as long as it likes. */
  readonly signal?: AbortSignal;
  /** Given what the author's code wrote with `console`. */
  readonly onPrint?: (text: string) => void;
}

/** The problem's own code threw, looped, ate memory or died. The message starts with its file and line. */
export class HostFault extends DicastError {}

/** One long-lived confined Node process. It takes one call at a time. */
export class Host<Guest extends Operations> {
  /** False once it has ended, or has grown so large that it should be replaced. */
  usable = true;
  private pid = 0;
  private chunks: Buffer[] = [];
  private buffered = 0;
  private facts: RunFacts | undefined;
  private stopCause: string | undefined;
  private settle: ((reply: Reply | undefined) => void) | undefined;

  private constructor(
    private readonly service: Service,
    private readonly setup: HostSetup,
    /** The guest's working folder. */
    readonly folder: string,
  ) {
    service.channel.on("data", (chunk: Buffer) => this.receive(chunk));
    // A broken channel means that the guest has ended, which is reported with its cause.
    service.channel.on("error", () => {});
    const ended = (facts?: RunFacts): void => {
      this.facts = facts;
      this.stopCause ??= facts && this.causeOfDeath(facts);
      this.usable = false;
      this.pid = 0;
      this.settle?.(undefined);
    };
    service.ended.then(ended, () => ended());
  }

  get limits(): HostSetup["limits"] {
    return this.setup.limits;
  }

  static async start<Guest extends Operations>(sandbox: Sandbox, setup: HostSetup): Promise<Host<Guest>> {
    // The sandbox's own limit is further out, so that there is time to ask the guest where it is.
    const memoryBytes = 2 * setup.limits.memoryBytes + 512 * MiB;
    const readable = setup.bundle ? [setup.bundle.folder] : [];
    const command = nodeCommand(builtFile("guests", `${setup.guest}.cjs`), { memoryBytes, readable });
    const folder = scratchPath("host");
    mkdirSync(folder);
    const service = await sandbox.start({
      ...command,
      // Lines are looked up here, and only after a fault.
      argv: command.argv.map((arg) => (arg === "--enable-source-maps" ? "--trace-sigint" : arg)),
      folder,
      limits: { cpuMs: Infinity, wallMs: Infinity, memoryBytes, outputBytes: 64 * MiB },
    });
    const host = new Host<Guest>(service, setup, folder);
    const greeting = await host.nextReply();
    if (!greeting) throw new DicastError(`Node could not be started for the problem's code: it ${host.stopCause}`);
    host.pid = greeting.value as number;
    return host;
  }

  async call<Name extends keyof Guest & string>(
    operation: Name,
    argument: Parameters<Guest[Name]>[0],
    options: CallOptions,
  ): Promise<Awaited<ReturnType<Guest[Name]>>> {
    const coming = this.pid === 0 ? undefined : this.nextReply();
    if (coming) this.service.channel.write(frame({ operation, argument }));
    const watcher = setInterval(this.watch(options), WATCH_EVERY_MS);
    const reply = await coming;
    clearInterval(watcher);
    if (reply?.printed) options.onPrint?.(reply.printed);
    if (reply && !reply.thrown) return reply.value as Awaited<ReturnType<Guest[Name]>>;

    const { message, stack, who } = reply?.thrown ?? {
      message: this.stopCause ?? "was stopped",
      stack: decodeText(this.facts?.stderr ?? new Uint8Array()),
      who: undefined,
    };
    const line = this.setup.bundle && authorsLine(String(stack), this.setup.bundle);
    const place = line ?? (options.file && shownPath(options.file));
    throw new HostFault(`${place ? `${place}: ` : ""}${who ?? options.who} ${message}`);
  }

  /** Keeps the guest on this core, or with `undefined` frees it again. */
  keepOn(core: number | undefined): void {
    this.service.keepOn(core);
  }

  async close(): Promise<void> {
    this.usable = false;
    await this.service.stop();
    removeTree(this.folder);
  }

  private nextReply(): Promise<Reply | undefined> {
    return new Promise((resolve) => {
      this.settle = resolve;
    });
  }

  private receive(chunk: Buffer): void {
    if (this.stopCause !== undefined) return;
    this.chunks.push(chunk);
    this.buffered += chunk.length;
    if (this.buffered < HEADER_BYTES) return;
    if (this.chunks[0].length < HEADER_BYTES) this.chunks = [Buffer.concat(this.chunks)];
    const length = HEADER_BYTES + this.chunks[0].readUInt32LE();
    try {
      if (!this.settle || this.buffered > length || length > this.limits.memoryBytes) throw new RangeError();
      if (this.buffered < length) return;
      const whole = this.chunks.length === 1 ? this.chunks[0] : Buffer.concat(this.chunks);
      this.chunks = [];
      this.buffered = 0;
      this.settle(deserialize(whole.subarray(HEADER_BYTES)) as Reply);
      this.settle = undefined;
    } catch {
      this.interrupt("sent a reply that is too large or malformed");
    }
  }

  /** Time is CPU time where the system tells it, so that a busy machine never makes a sound checker fail. */
  private watch({ signal, timeMs = this.limits.timeMs }: CallOptions): () => void {
    const { memoryBytes } = this.limits;
    const startedAt = performance.now();
    let cpuMsAtStart: number | undefined;
    return () => {
      const wallMs = performance.now() - startedAt;
      const usage = usageOf(this.pid) ?? { cpuMs: signal ? 0 : wallMs, residentBytes: 0 };
      cpuMsAtStart ??= usage.cpuMs;
      if (usage.residentBytes > memoryBytes / 2) this.usable = false;
      if (usage.residentBytes > memoryBytes) this.interrupt(`used more than ${formatSize(memoryBytes)} of memory`);
      else if (usage.cpuMs - cpuMsAtStart > timeMs) this.interrupt(`was still running after ${formatDuration(timeMs)}`);
      else if (signal?.aborted) this.interrupt("did not end in time");
      else if (!signal && wallMs > WALL_FACTOR * timeMs)
        this.interrupt(`was still waiting after ${formatDuration(wallMs)}`);
    };
  }

  /** Under `--trace-sigint`, Node prints its stack before it dies, even in the middle of a loop. */
  private interrupt(cause: string): void {
    if (this.stopCause !== undefined) return;
    this.stopCause = cause;
    this.usable = false;
    const timer = setTimeout(() => this.service.stop(), LAST_WORDS_MS);
    const cancel = (): void => clearTimeout(timer);
    this.service.ended.then(cancel, cancel);
    this.service.interrupt();
  }

  private causeOfDeath({ stop, signal, exitCode, stderr }: RunFacts): string {
    const said = decodeText(stderr);
    if (stop === "memory" || stop === "allocation" || /out of memory|invalid size error/i.test(said)) {
      return `used more than ${formatSize(this.limits.memoryBytes)} of memory`;
    }
    if (stop !== null) return `was stopped (${stop})`;
    return `ended with ${signal ?? `status ${exitCode}`}${said ? `: ${said.trim().slice(0, 500)}` : ""}`;
  }
}

/** Undefined where there is no /proc. */
function usageOf(pid: number): { cpuMs: number; residentBytes: number } | undefined {
  try {
    const [userTicks, systemTicks] = statFields(pid, 14, 15);
    const residentKiB = /^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "latin1"))?.[1] ?? 0;
    return { cpuMs: (userTicks + systemTicks) * TICK_MS, residentBytes: Number(residentKiB) * KiB };
  } catch {
    return undefined;
  }
}
