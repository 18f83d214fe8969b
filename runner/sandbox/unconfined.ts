// `--no-sandbox`: plain execa, on any system. Elapsed time stands in for CPU time, and memory is not measured.
import {
  closeSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
} from "node:fs";
import { join } from "node:path";
import type { Duplex, Readable } from "node:stream";
import { execa } from "execa";
import { type Content, contentHead, writeContent } from "../base/content.ts";
import { DicastError } from "../base/errors.ts";
import { scratchFolder, scratchPath } from "../base/scratch.ts";
import { KiB, MiB } from "../base/units.ts";
import type { RunRequest, StopReason } from "./run.ts";
import type { Outcome, Runner } from "./runner.ts";

const MAX_INLINE_BYTES = MiB;
const KEPT_STDERR_BYTES = 16 * KiB;
const TICK_MS = 10;
/** Fixed text: the command reaches the shell only as arguments. */
const WITH_STACK = 'ulimit -s "$0" 2>/dev/null || ulimit -s "$(ulimit -Hs)"; exec "$@"';

export class UnconfinedRunner implements Runner {
  readonly alive = true;
  channel!: Duplex;
  interrupt = (): void => {};
  private last: Promise<unknown> | undefined;
  private readonly closing = new AbortController();

  constructor(private readonly hasChannel: boolean) {}

  run(request: RunRequest): Promise<Outcome> {
    const outcome = this.last ? this.last.then(() => this.execute(request)) : this.execute(request);
    this.last = outcome.catch(() => {});
    return outcome;
  }

  /** Node has no call for this. */
  keepOn(): void {}

  async makePipes(paths: readonly string[]): Promise<void> {
    await execa("mkfifo", paths);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.last;
  }

  private async execute(request: RunRequest): Promise<Outcome> {
    const { limits, argv } = request;
    if (!existsSync(argv[0])) throw new DicastError(`cannot start a run: ${argv[0]} does not exist`);
    using scratch = scratchFolder("run");
    const cwd = request.folder ?? join(scratch.path, "work");
    mkdirSync(cwd, { recursive: true });
    for (const [name, content] of Object.entries(request.place ?? {})) writeContent(join(cwd, name), content);
    const outputPath = join(scratch.path, "stdout");
    const streams = openStreams(request, join(scratch.path, "stdin"), outputPath);
    const stackKiB = String(Math.ceil((request.children ? 64 * MiB : limits.memoryBytes) / KiB));
    const [file, ...args] = process.platform === "win32" ? argv : ["/bin/sh", "-c", WITH_STACK, stackKiB, ...argv];
    const start = performance.now();
    const subprocess = execa(file, args, {
      cwd,
      env: { ...request.env, SystemRoot: process.env.SystemRoot },
      extendEnv: false,
      stdio: [streams[0] as 3, streams[1] as 3, "pipe", this.hasChannel ? "pipe" : "ignore"],
      buffer: false,
      reject: false,
      killSignal: "SIGKILL",
    });
    streams.forEach(closeSync);
    this.channel = subprocess.stdio[3] as unknown as Duplex;
    this.interrupt = () => subprocess.kill("SIGINT");
    const stderr = keepEnds(subprocess.stderr);

    let stop: StopReason | null = null;
    const watched = [outputPath, ...(request.collect ?? []).map((name) => join(cwd, name))];
    const overflowed = (): boolean => watched.some((path) => fileSize(path) > limits.outputBytes);
    const maxMs = request.pipes || request.children ? limits.wallMs : limits.cpuMs + 2 * TICK_MS;
    const watchdog = setInterval(() => {
      if (request.signal?.aborted || this.closing.signal.aborted) stop ??= "cancelled";
      if (overflowed()) stop ??= "output";
      if (performance.now() - start > maxMs) stop ??= request.pipes || request.children ? "wall" : "cpu";
      if (stop) subprocess.kill();
    }, TICK_MS);
    // A child that it left behind could keep stderr open for ever.
    subprocess.once("exit", () => setTimeout(() => subprocess.stderr.destroy(), 200).unref());
    const result = await subprocess.finally(() => clearInterval(watchdog));
    if (overflowed()) stop ??= "output";

    const collected = (request.collect ?? []).filter((name) => fileSize(join(cwd, name)) >= 0);
    return {
      exitCode: result.exitCode ?? null,
      signal: (result.signal as NodeJS.Signals | undefined) ?? null,
      stop,
      cpuMs: null,
      wallMs: performance.now() - start,
      memoryBytes: null,
      leftFiles: request.folder ? [] : readdirSync(cwd).filter((name) => !Object.hasOwn(request.place ?? {}, name)),
      stdout: request.pipes ? new Uint8Array() : take(outputPath, stop),
      stderr: stderr(),
      collected: Object.fromEntries(collected.map((name) => [name, take(join(cwd, name), stop)])),
    };
  }
}

function openStreams({ pipes, stdin }: RunRequest, inputPath: string, outputPath: string): [number, number] {
  if (!pipes) {
    writeContent(inputPath, stdin ?? new Uint8Array());
    return [openSync(inputPath, "r"), openSync(outputPath, "w")];
  }
  // The other side may be gone already. Starting a process makes its standard streams blocking again.
  const { O_RDONLY, O_WRONLY, O_NONBLOCK } = constants;
  return [openSync(pipes.stdin, O_RDONLY | O_NONBLOCK), openSync(pipes.stdout, O_WRONLY | O_NONBLOCK)];
}

/** Negative unless it is a regular file. */
function fileSize(path: string): number {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? stats.size : -1;
}

function take(path: string, stop: StopReason | null): Content {
  if (stop) return contentHead({ path }, MAX_INLINE_BYTES);
  if (fileSize(path) <= MAX_INLINE_BYTES) return readFileSync(path);
  const kept = scratchPath("output");
  renameSync(path, kept);
  return { path: kept };
}

function keepEnds(stream: Readable): () => Uint8Array {
  let kept = Buffer.alloc(0);
  stream.on("data", (chunk: Buffer) => {
    kept = Buffer.concat([kept, chunk]);
    if (kept.length <= 2 * KEPT_STDERR_BYTES) return;
    kept = Buffer.concat([
      kept.subarray(0, KEPT_STDERR_BYTES),
      Buffer.from("\n[...]\n"),
      kept.subarray(-KEPT_STDERR_BYTES),
    ]);
  });
  return () => kept;
}
