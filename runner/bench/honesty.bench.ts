// How true and how steady the measurements are: beside GNU time, and over 100 runs with one slot and with two.
import { existsSync } from "node:fs";
import { execa } from "execa";
import type { Grading } from "../judge/result.ts";
import { type Benchmark, DICAST, percentile, writeFiles } from "./measure.ts";

const RUNS = 100;
const GNU_TIME = "/usr/bin/time";

/** Arithmetic, and a walk through 32 MB that misses the cache now and then. */
const WORK = `#include <stdio.h>
static unsigned table[1 << 23];
int main() {
  unsigned state = 1;
  for (int step = 0; step < 100000000; step++) {
    state = state * 1664525 + 1013904223 + (state >> 29);
    if (step % 32 == 0) table[state >> 9] += state;
  }
  printf("%d\\n", table[state >> 9] * 0ULL + state != 7);
  return table[1] == 1;
}
`;

export const run: Benchmark = async (report, cwd) => {
  const tests = Array.from({ length: RUNS }, (_, index) => [
    [`${index}.in`, ""],
    [`${index}.out`, "1"],
  ]);
  writeFiles(cwd, {
    "work.c": WORK,
    "spin.c": "int main() { for (volatile int i = 0;; i++); }",
    ...Object.fromEntries(tests.flat()),
  });
  const grade = async (...args: string[]): Promise<Grading["tests"]> => {
    const { stdout } = await execa(DICAST[0], [...DICAST.slice(1), "grade", "--json", ".", ...args], {
      cwd,
      reject: false,
    });
    return (JSON.parse(stdout) as Grading).tests;
  };
  const median = (values: readonly number[]): number => percentile(values, 0.5);

  const alone = await grade("work.c", "--jobs", "1");
  for (const [slots, results] of [
    ["1 slot", alone],
    ["2 slots", await grade("work.c", "--jobs", "2")],
  ] as const) {
    const times = results.map(({ cpuMs }) => Number(cpuMs));
    const spread = (100 * (percentile(times, 0.95) - percentile(times, 0.05))) / median(times);
    report({ work: `CPU time over ${RUNS} runs, ${slots}: median`, ours: median(times), unit: "ms" });
    report({ work: `CPU time over ${RUNS} runs, ${slots}: 5th to 95th percentile`, ours: spread, unit: "%" });
  }

  const stopped = await grade("spin.c", "--time-limit", "100ms");
  report({
    work: `Latest stop past the limit, of ${RUNS} endless loops`,
    ours: Math.max(...stopped.map(({ cpuMs }) => Number(cpuMs))) - 100,
    unit: "ms",
    atMost: 50,
  });

  if (!existsSync(GNU_TIME)) return;
  await execa("gcc", ["-O2", "-static", "-o", "work", "work.c"], { cwd });
  const timed: number[][] = [];
  while (timed.length < 21)
    timed.push((await execa(GNU_TIME, ["-f", "%U %S %M", "./work"], { cwd })).stderr.split(" ").map(Number));
  const cpu = { name: "GNU time", value: median(timed.map(([user, system]) => 1000 * (user + system))) };
  const memory = { name: "GNU time", value: median(timed.map(([, , kilobytes]) => kilobytes / 1024)) };
  report({ work: "CPU time", ours: median(alone.map(({ cpuMs }) => Number(cpuMs))), unit: "ms", peer: cpu });
  report({
    work: "Peak memory",
    ours: median(alone.map(({ memoryBytes }) => Number(memoryBytes))) / 2 ** 20,
    unit: "MB",
    peer: memory,
  });
};
