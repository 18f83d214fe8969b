// Turns command-line options into what the engine takes.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { DicastError } from "../base/errors.ts";
import { GiB, MiB, parseDuration, parseSize } from "../base/units.ts";
import { type Overrides, parseChecker } from "../problem/overrides.ts";
import type { ReadOptions } from "../problem/read.ts";
import { usingSandbox } from "../sandbox/index.ts";
import type { Sandbox } from "../sandbox/run.ts";
import type { EngineOptions, JudgingOptions } from "./options.ts";
import { clearProgress } from "./progress.ts";

const MAX_JOBS = 256;
const HOUR_MS = 3_600_000;

export function engineFrom(options: EngineOptions): { jobs: number | undefined; sandbox: boolean } {
  const jobs = options.jobs === undefined ? undefined : Number(options.jobs);
  if (jobs !== undefined && !(Number.isInteger(jobs) && jobs >= 1 && jobs <= MAX_JOBS)) {
    throw new DicastError(`--jobs takes a whole number from 1 to ${MAX_JOBS}, not "${options.jobs}"`);
  }
  return { jobs, sandbox: options.sandbox };
}

export async function withSandbox<T>(options: EngineOptions, work: (sandbox: Sandbox) => Promise<T>): Promise<T> {
  const { jobs, sandbox: confined } = engineFrom(options);
  return usingSandbox({ jobs, confined }, work).finally(clearProgress);
}

export function overridesFrom(options: JudgingOptions): Overrides & ReadOptions {
  const { timeLimit, memoryLimit, checker, io, include = [] } = options;
  const timeMs = timeLimit === undefined ? undefined : parseDuration(timeLimit);
  const memoryBytes = memoryLimit === undefined ? undefined : parseSize(memoryLimit);
  if (timeMs !== undefined && (timeMs < 1 || timeMs > HOUR_MS))
    throw new DicastError("--time-limit has to be from 1ms to 1h");
  if (memoryBytes !== undefined && (memoryBytes < 2 * MiB || memoryBytes > 1024 * GiB)) {
    throw new DicastError("--memory-limit has to be from 2MB to 1024GB");
  }
  if (io !== undefined && !/^[^/\\]+$/.test(io))
    throw new DicastError(`--io takes a plain name, such as "puzzle", not "${io}"`);
  const missing = include.find((folder) => !existsSync(folder));
  if (missing) throw new DicastError(`--include: there is no folder ${missing}`);
  const includeFolders = include.map((folder) => resolve(folder));
  return {
    timeMs,
    memoryBytes,
    includeFolders,
    checker: checker === undefined ? undefined : parseChecker(checker, ".", includeFolders),
    io: io === undefined ? undefined : { input: `${io}.in`, output: `${io}.out` },
  };
}
