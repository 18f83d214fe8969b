// Running a compiler confined, and taking its results out.
import { closeSync, mkdirSync, openSync, readdirSync, statfsSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, isAbsolute, join, normalize } from "node:path";
import { contentChunks, contentHead } from "../base/content.ts";
import { DicastError } from "../base/errors.ts";
import { decodeText } from "../base/text.ts";
import { formatDuration, formatSize, GiB, KiB, MiB } from "../base/units.ts";
import type { RunFacts, RunLimits, Sandbox } from "../sandbox/run.ts";
import type { Compilation, Files } from "./job.ts";
import type { Toolchain } from "./toolchain.ts";

export const COMPILE_LIMITS: RunLimits = {
  cpuMs: 30_000,
  wallMs: 60_000,
  memoryBytes: 2 * GiB,
  outputBytes: 128 * MiB,
};
/** For one-off work on our own input, such as precompiling a header or a standard library. */
export const PREPARE_LIMITS: RunLimits = { cpuMs: 900_000, wallMs: 900_000, memoryBytes: 8 * GiB, outputBytes: GiB };

const MAX_LOG_BYTES = 32 * KiB;
const OUT_OF_REACH = /relocation (overflow|truncated to fit)/;
const BUILD_TOOLS = ["/bin", "/usr/bin", "/usr/libexec", "/usr/include", "/usr/local/include"];

export interface CompilerCall {
  readonly toolchain: Toolchain;
  readonly argv: readonly string[];
  readonly folder: string;
  readonly env?: Readonly<Record<string, string>>;
  readonly readable?: readonly string[];
  readonly limits?: RunLimits;
}

export function runCompiler(
  sandbox: Sandbox,
  { toolchain, argv, folder, env, readable, limits }: CompilerCall,
): Promise<RunFacts> {
  const path = sandbox.confined ? ["/usr/bin", "/bin"] : [process.env.PATH];
  return sandbox.run({
    argv,
    folder,
    env: {
      PATH: [dirname(toolchain.tool), ...path].join(delimiter),
      TMPDIR: folder,
      TEMP: folder,
      HOME: folder,
      ...env,
    },
    toolchain: [...toolchain.reads, ...BUILD_TOOLS],
    readable,
    children: true,
    limits: limits ?? COMPILE_LIMITS,
  });
}

/** Runs the steps in order, up to the first that fails. */
export async function compileSteps(sandbox: Sandbox, steps: readonly CompilerCall[]): Promise<Compilation> {
  let log = "";
  for (const step of steps) {
    const facts = await runCompiler(sandbox, step);
    log += decodeText(contentHead(facts.stdout, MAX_LOG_BYTES)) + decodeText(facts.stderr);
    if (facts.exitCode === 0 && !facts.stop) continue;
    if (facts.stop === "cancelled") throw new DicastError("the compilation was cancelled");
    // The compiler has removed its partial output by now, so a full disk may show a little room.
    if (/No space left on device/.test(log) && freeBytes(step.folder) < COMPILE_LIMITS.outputBytes) {
      throw new DicastError(`cannot compile: the disk that holds ${tmpdir()} is full`);
    }
    const timedOut = facts.stop === "cpu" || facts.stop === "wall";
    const interrupted = !facts.stop && (facts.signal !== null || /Killed signal|Disk quota exceeded/.test(log));
    return {
      ok: false,
      // The linker says it for every use of every global, the library's too.
      log: OUT_OF_REACH.test(log) ? "" : log,
      limit: limitHit(facts, log, step.limits ?? COMPILE_LIMITS),
      transient: timedOut || interrupted,
    };
  }
  return { ok: true, log };
}

function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

function limitHit({ stop }: RunFacts, log: string, { cpuMs, memoryBytes, outputBytes }: RunLimits): string | undefined {
  if (stop === "cpu" || stop === "wall") return `time limit of ${formatDuration(cpuMs)}`;
  if (
    stop === "memory" ||
    stop === "allocation" ||
    /out of memory allocating|virtual memory exhausted|Bad system call/.test(log)
  ) {
    return `memory limit of ${formatSize(memoryBytes)}`;
  }
  if (stop === "output" || stop === "files" || /File size limit exceeded|File too large/.test(log)) {
    return `limit of ${formatSize(outputBytes)} on the program's size`;
  }
  if (OUT_OF_REACH.test(log)) return "limit of 2 GB on global arrays";
  return stop === "threads" ? "limit on processes" : undefined;
}

export function stageFiles(folder: string, files: Files): void {
  for (const [name, bytes] of Object.entries(files)) {
    if (isAbsolute(name) || normalize(name).split(/[\\/]/).includes(".."))
      throw new DicastError(`"${name}" is not a path inside the program`);
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
}

/** Copies regular files only, so that nothing a compiler left can lead elsewhere. */
export function harvest(from: string, to: string, keep: (name: string) => boolean = () => true): void {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    if (!keep(entry.name)) continue;
    if (entry.isDirectory()) harvest(join(from, entry.name), join(to, entry.name), keep);
    if (entry.isFile()) copyInLargeWrites(join(from, entry.name), join(to, entry.name));
  }
}

/** The kernel then caches the file in large pieces, which makes each start of a program up to 7% cheaper. */
function copyInLargeWrites(from: string, to: string): void {
  const copy = openSync(to, "w", 0o700);
  try {
    for (const chunk of contentChunks({ path: from }, 2 * MiB)) writeFileSync(copy, chunk);
  } finally {
    closeSync(copy);
  }
}
