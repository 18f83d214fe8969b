// Generating tests and conversing with a solution.
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { removeTree } from "../base/scratch.ts";
import type { Grading } from "../judge/result.ts";
import { type Benchmark, DICAST, onPath, race, timeCommand, writeFiles } from "./measure.ts";

const SMALL_TESTS = 200;
const ROUND_TRIPS = 200_000;

const manifest = (rest: string): string => `version: 1\ntitle: Sum\ntimeLimit: 20s\nmemoryLimit: 256MB\n${rest}\n`;

const described = (maxCount: number): Record<string, string> => ({
  "input.ts": `import { array, input, int } from "dicast/kit";
export default input.line({ n: int(1, ${maxCount}) }).line({ a: array("n", int(1, 1e9)) });`,
  "solutions/reference.ts": "export const solve = ({ a }) => a.reduce((sum, value) => sum + value, 0);",
});

// What a setter writes for the other tools: a generator in Python, and a validator and a solution in C++.
const GENERATOR = `import random, sys
random.seed(sys.argv[1])
n = random.randint(1, 20)
print(n)
print(*(random.randint(1, 10**9) for _ in range(n)))
`;
const VALIDATOR = `#include <cstdio>
int main() {
  int n, value;
  if (scanf("%d", &n) != 1 || n < 1 || n > 20) return 43;
  while (n--) if (scanf("%d", &value) != 1 || value < 1 || value > 1000000000) return 43;
  return 42;
}`;
const SOLUTION = `#include <cstdio>
int main() {
  long long sum = 0, value;
  for (scanf("%*d"); scanf("%lld", &value) == 1;) sum += value;
  printf("%lld\\n", sum);
}`;

function expectAnswers(folder: string, count: number): void {
  const found = readdirSync(folder).filter((name) => name.endsWith(".ans")).length;
  if (found !== count) throw new Error(`${folder} has ${found} answers, not ${count}`);
}

/** Each round makes every test anew. What was compiled stays cached, on both sides. */
function generating(folder: string, files: Record<string, string>, count: number): () => Promise<number> {
  writeFiles(folder, files);
  return async () => {
    removeTree(join(folder, "testdata"));
    const ms = await timeCommand([...DICAST, "generate", folder]);
    expectAnswers(join(folder, "testdata", "generated"), count);
    return ms;
  };
}

function bapcTools(folder: string): () => Promise<number> {
  const problem = join(folder, "sum");
  writeFiles(problem, {
    "problem.yaml": "problem_format_version: 2025-09\nname: Sum\nuuid: 6f3c1d52-7b0e-4c59-9a41-2d8e5b7f0c13\n",
    "statement/problem.en.tex": "\\problemname{}\n",
    "generators/gen.py": GENERATOR,
    "input_validators/validator.cpp": VALIDATOR,
    "submissions/accepted/sum.cpp": SOLUTION,
  });
  let round = 0;
  return async () => {
    // It keeps finished tests in a cache of its own, so each round asks for others.
    const tests = Array.from(
      { length: SMALL_TESTS },
      (_, index) => `      - "": gen.py ${round * SMALL_TESTS + index}\n`,
    );
    round++;
    const plan = `solution: /submissions/accepted/sum.cpp\ndata:\n  secret:\n    data:\n${tests.join("")}`;
    writeFiles(problem, { "generators/generators.yaml": plan });
    removeTree(join(problem, "data"));
    const jobs = `--jobs=${availableParallelism()}`;
    const ms = await timeCommand(["bt", "generate", "--no-bar", jobs], { cwd: problem, env: { TMPDIR: folder } });
    expectAnswers(join(problem, "data", "secret"), SMALL_TESTS);
    return ms;
  };
}

async function bashLoop(folder: string): Promise<() => Promise<number>> {
  writeFiles(folder, { "gen.py": GENERATOR, "validator.cpp": VALIDATOR, "sum.cpp": SOLUTION });
  for (const name of ["validator", "sum"]) await execa("g++", ["-O2", "-o", name, `${name}.cpp`], { cwd: folder });
  const python = (await execa("python3", ["-c", "import sys; print(sys.executable)"])).stdout;
  const loop = `for i in $(seq ${SMALL_TESTS}); do "$0" gen.py $i > $i.in; ./validator < $i.in; ./sum < $i.in > $i.ans; done`;
  return () => timeCommand(["bash", "-c", loop, python], { cwd: folder });
}

async function roundTripMicroseconds(folder: string): Promise<number> {
  writeFiles(folder, {
    "problem.yaml": manifest(""),
    "testdata/kept/long.in": `${ROUND_TRIPS}\n`,
    "interactor.ts": `import { accepted, wrong } from "dicast/kit";
export function interact({ input, solution }) {
  for (let left = Number(input); left > 0; left--) {
    solution.send(left);
    if (solution.int() !== left + 1) wrong("not the next number");
  }
  return accepted();
}`,
    "next.c": `#include <stdio.h>
int main(void) {
  for (int value; scanf("%d", &value) == 1; fflush(stdout)) printf("%d\\n", value + 1);
}`,
  });
  const { stdout } = await execa(DICAST[0], [...DICAST.slice(1), "grade", "--json", folder, join(folder, "next.c")]);
  return (((JSON.parse(stdout) as Grading).tests[0].wallMs ?? Number.NaN) * 1000) / ROUND_TRIPS;
}

export const run: Benchmark = async (report, folder) => {
  const ofKit = { ...described(20), "problem.yaml": manifest(`tests: [{ use: random, count: ${SMALL_TESTS} }]`) };
  const ofPrograms = {
    "problem.yaml": manifest(
      `validators: [{ use: validator.cpp, validStatus: 42 }]\ntests: [{ use: "gen.py {seed}", count: ${SMALL_TESTS} }]`,
    ),
    "gen.py": GENERATOR,
    "validator.cpp": VALIDATOR,
    "solutions/reference.cpp": SOLUTION,
  };
  const hasPeer = onPath("bt");
  const [kit, programs, value] = await race(
    3,
    generating(join(folder, "kit"), ofKit, SMALL_TESTS),
    generating(join(folder, "programs"), ofPrograms, SMALL_TESTS),
    hasPeer ? bapcTools(join(folder, "peer")) : await bashLoop(join(folder, "peer")),
  );
  const peer = { name: hasPeer ? "BAPCtools" : "serial bash loop", value };
  const work = `Generating ${SMALL_TESTS} small tests`;
  report({ work: `${work}, from input.ts`, ours: kit, unit: "ms", peer, ratioAtLeast: hasPeer ? 20 : undefined });
  report({ work: `${work}, with the peer's own programs`, ours: programs, unit: "ms", peer });

  const ofMillion = { ...described(1e6), "problem.yaml": manifest("tests: [random n=1000000]") };
  const [million] = await race(3, generating(join(folder, "million"), ofMillion, 1));
  report({ work: "A million numbers: generate, validate, parse and solve", ours: million, unit: "ms", atMost: 1000 });

  const [trip] = await race(3, () => roundTripMicroseconds(join(folder, "talk")));
  report({ work: "Interactive round trip, C with a TypeScript interactor", ours: trip, unit: "µs", atMost: 50 });
};
