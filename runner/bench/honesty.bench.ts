// How true and how steady the measurements are: beside GNU time, and over 100 runs with one slot and with two.
import { existsSync } from "node:fs";
import { execa } from "execa";
import { MiB, plural } from "../base/units.ts";
import type { Grading } from "../judge/result.ts";
import { type Benchmark, DICAST, percentile, race, writeFiles } from "./measure.ts";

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

/** The argument is the number of runs. Each prints its user and system seconds. */
const TIMED_LOOP = 'TIMEFORMAT="%3U %3S"; for _ in $(seq "$1"); do time ./work; done';

function cpuMsOf(userAndSystem: string): number {
  const [user, system] = userAndSystem.split(" ").map(Number);
  return 1000 * (user + system);
}

export const run: Benchmark = async (report, cwd) => {
  const tests = Array.from({ length: RUNS }, (_, index) => [
    [`many/${index}.in`, ""],
    [`many/${index}.out`, "1"],
  ]);
  writeFiles(cwd, {
    "work.c": WORK,
    "spin.c": "int main() { for (volatile int i = 0;; i++); }",
    ...Object.fromEntries(tests.flat()),
    "one/1.in": "",
    "one/1.out": "1",
  });
  const grade = async (...args: string[]): Promise<Grading["tests"]> => {
    const { stdout } = await execa(DICAST[0], [...DICAST.slice(1), "grade", "--json", ...args], {
      cwd,
      reject: false,
    });
    return (JSON.parse(stdout) as Grading).tests;
  };
  const median = (values: readonly number[]): number => percentile(values, 0.5);

  const spread = (values: readonly number[]): number =>
    (100 * (percentile(values, 0.95) - percentile(values, 0.05))) / median(values);

  await execa("gcc", ["-O2", "-static", "-o", "work", "work.c"], { cwd });
  // What the machine itself varies by, with no sandbox.
  const bareTimes = async (slots: number): Promise<number[]> => {
    const loops = Array.from({ length: slots }, () =>
      execa("bash", ["-c", TIMED_LOOP, "loop", `${RUNS / slots}`], { cwd }),
    );
    return (await Promise.all(loops)).flatMap(({ stderr }) => stderr.split("\n").map(cpuMsOf));
  };
  for (const slots of [1, 2]) {
    const ours = (await grade("many", "work.c", "--jobs", String(slots))).map(({ cpuMs }) => Number(cpuMs));
    const bare = await bareTimes(slots);
    for (const [figure, of, unit] of [
      ["median", median, "ms"],
      ["5th to 95th percentile", spread, "%"],
    ] as const) {
      const work = `CPU time over ${RUNS} runs, ${plural(slots, "slot")}: ${figure}`;
      report({ work, ours: of(ours), unit, peer: { name: "bash's time", value: of(bare) } });
    }
  }

  const stopped = await grade("many", "spin.c", "--time-limit", "100ms");
  report({
    work: `Latest stop past the limit, of ${RUNS} endless loops`,
    ours: Math.max(...stopped.map(({ cpuMs }) => Number(cpuMs))) - 100,
    unit: "ms",
    atMost: 50,
  });

  if (!existsSync(GNU_TIME)) return;
  const timed = async (format: string): Promise<string> =>
    (await execa(GNU_TIME, ["-f", format, "./work"], { cwd })).stderr;
  const graded = async (): Promise<Grading["tests"][number]> => (await grade("one", "work.c"))[0];
  const [cpuMs, theirCpuMs, bytes, theirKilobytes] = await race(
    21,
    async () => Number((await graded()).cpuMs),
    async () => cpuMsOf(await timed("%U %S")),
    async () => Number((await graded()).memoryBytes),
    async () => Number(await timed("%M")),
  );
  report({ work: "CPU time", ours: cpuMs, unit: "ms", peer: { name: "GNU time", value: theirCpuMs } });
  report({
    work: "Peak memory",
    ours: bytes / MiB,
    unit: "MB",
    peer: { name: "GNU time", value: theirKilobytes / 1024 },
  });
};
