// `dicast check` on 200 MB, beside testlib's wcmp and rcmp6 when they are on PATH, and beside diff and awk otherwise.
import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compare } from "../../checkers/index.ts";
import { type Benchmark, DICAST, onPath, peakMegabytes, race, timeCommand } from "./measure.ts";

const MEGABYTE = 2 ** 20;
const ANSWER_BYTES = 200 * MEGABYTE;
const LINES_IN_BLOCK = 100_000;
const TINY_ROUNDS = 100_000;

const AWK_REALS = '{ getline y < "half.out"; d = $1 - y; if (d * d > 1e-12 && d * d > 1e-12 * y * y) exit 1 }';

const scattered = (index: number) => Math.imul(index + 1, 0x9e3779b1) >>> 2;

const TOKENS = { checker: "tokens", testlib: "wcmp", baseline: ["diff", "-w", "half.ans", "half.out"] };
const CASES = [
  {
    ...TOKENS,
    work: "identical",
    ratio: 5,
    line: (index: number) => [`${scattered(index)}\n`, `${scattered(index)}\n`],
  },
  { ...TOKENS, work: "CRLF", ratio: 3, line: (index: number) => [`${scattered(index)}\n`, `${scattered(index)}\r\n`] },
  {
    checker: "float:1e-6",
    testlib: "rcmp6",
    baseline: ["awk", AWK_REALS, "half.ans"],
    work: "reals, all spelled differently",
    ratio: 6,
    line: (index: number) => [9, 7].map((digits) => `${(scattered(index) / 1_000_003).toFixed(digits)}\n`),
  },
];

export const run: Benchmark = async (report, cwd) => {
  let peak = 0;
  for (const { work, checker, testlib, baseline, ratio, line } of CASES) {
    const lines = Array.from({ length: LINES_IN_BLOCK }, (_, index) => line(index));
    const [answer, output] = [0, 1].map((side) => lines.map((pair) => pair[side]).join(""));
    for (let size = 0; size < ANSWER_BYTES / 2; size += answer.length) {
      for (const [name, block] of Object.entries({ ans: answer, out: output })) {
        appendFileSync(join(cwd, `half.${name}`), block);
        appendFileSync(join(cwd, name), block + block);
      }
    }
    // testlib refuses a file over 128 MB, so the peer does the same work as two halves.
    const peer = onPath(testlib) ? [testlib, "half.ans", "half.out", "half.ans"] : baseline;
    const check = ["check", "ans", "out", "-c", checker];
    const [ours, theirs] = await race(
      3,
      () => timeCommand([...DICAST, ...check], { cwd }),
      async () => (await timeCommand(peer, { cwd })) + (await timeCommand(peer, { cwd })),
    );
    peak = Math.max(peak, await peakMegabytes(check, { cwd }));
    report({
      work: `Comparing 200 MB: ${work}`,
      ours,
      unit: "ms",
      peer: { name: peer[0], value: theirs },
      ratioAtLeast: peer === baseline ? undefined : ratio,
    });
    for (const name of ["ans", "out", "half.ans", "half.out"]) rmSync(join(cwd, name));
  }
  report({ work: "Comparing 200 MB: peak memory", ours: peak, unit: "MB", atMost: 150 });

  const tiny = Buffer.from("42\n");
  const path = join(cwd, "tiny");
  writeFileSync(path, tiny);
  const start = performance.now();
  for (let round = 0; round < TINY_ROUNDS; round++) compare({ kind: "tokens" }, { path }, tiny);
  const microseconds = ((performance.now() - start) * 1000) / TINY_ROUNDS;
  report({ work: "Comparing a tiny output with an answer on disk", ours: microseconds, unit: "µs" });
};
