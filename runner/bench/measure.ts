import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { execa, type Options } from "execa";
import { builtFile } from "../base/installation.ts";

/** One comparison. Both sides are in the same unit, and less is better. */
export interface Row {
  readonly work: string;
  readonly ours: number;
  readonly unit: string;
  /** The same work, the first time that it was done. */
  readonly first?: number;
  /** What ours is set against. Without it, the row is a plain figure. */
  readonly peer?: { readonly name: string; readonly value: number };
  /** The least ratio of the peer's figure to ours that meets the target. */
  readonly ratioAtLeast?: number;
  /** The most that ours may be. */
  readonly atMost?: number;
}

/** Each `*.bench.ts` exports one of these as `run`. The folder is empty, and is removed afterwards. */
export type Benchmark = (report: (row: Row) => void, folder: string) => Promise<void>;

export const DICAST: readonly string[] = [process.execPath, builtFile("dicast.cjs")];

export function onPath(tool: string): boolean {
  return (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, tool)));
}

export function writeFiles(folder: string, files: Readonly<Record<string, string | Uint8Array>>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Milliseconds for a whole command. It rejects if the command fails, so that a failure is never timed. */
export async function timeCommand([file, ...args]: readonly string[], options: Options = {}): Promise<number> {
  const start = performance.now();
  await execa(file, args, { stdin: "ignore", stdout: "ignore", ...options });
  return performance.now() - start;
}

/** The most memory that the dicast process itself holds during a command. */
export async function peakMegabytes(args: readonly string[], options: Options): Promise<number> {
  // Not getrusage's figure, which starts from the size of the process that forked it.
  const hook = `data:text/javascript,import { readFileSync } from "node:fs";
    process.on("exit", () => console.error(/VmHWM:\\s*(\\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]))`;
  const { stderr } = await execa(DICAST[0], ["--import", hook, ...DICAST.slice(1), ...args], options);
  return Number(String(stderr).split("\n").at(-1)) / 1024;
}

/** The median for each contender. They take turns, so that a change in the machine's speed hits all alike. */
export async function race(rounds: number, ...contenders: readonly (() => Promise<number>)[]): Promise<number[]> {
  const samples = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) samples[index].push(await contender());
  }
  return samples.map((values) => percentile(values, 0.5));
}

export async function firstAndAgain(work: string, time: () => Promise<number>): Promise<Row> {
  const first = await time();
  return { work, first, ours: (await race(3, time))[0], unit: "ms" };
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((left, right) => left - right)[Math.min(values.length - 1, Math.floor(values.length * share))];
}
