// Stress testing, whole command against whole command: a bash loop always, and oj when it is on the PATH.
import { execa } from "execa";
import { array, input, int, Random } from "../kit/index.ts";
import { type Benchmark, DICAST, onPath, race, timeCommand, writeFiles } from "./measure.ts";

const SUM_CPP =
  '#include <cstdio>\nint main() { long long a, b; scanf("%lld %lld", &a, &b); printf("%lld\\n", a + b); }\n';

const FILES = {
  "sum.cpp": SUM_CPP,
  "brute.cpp": SUM_CPP.replace("a + b", "b + a"),
  // oj passes no seed.
  "gen.cpp": `#include <cstdio>
#include <cstdlib>
#include <unistd.h>
int main(int count, char** args) {
  srand(count > 1 ? atoi(args[1]) : getpid());
  printf("%d %d\\n", rand() % 1000000000, rand() % 1000000000);
}
`,
  "gen.py": `import random, sys
random.seed(int(sys.argv[1]) if len(sys.argv) > 1 else None)
print(random.randint(0, 10**9), random.randint(0, 10**9))
`,
  "problems/sum/problem.yaml": "version: 1\ntitle: Sum\ntimeLimit: 2s\nmemoryLimit: 256MB\ntests: [random]\n",
  "problems/sum/input.ts":
    'import { input, int } from "dicast/kit";\nexport default input.line({ a: int(0, 1e9), b: int(0, 1e9) });\n',
  "problems/sum/solutions/reference.ts": "export const solve = ({ a, b }) => a + b;\n",
};

/** The first argument is the number of cases, and the rest the generator. */
const LOOP = `for seed in $(seq "$1"); do
  "\${@:2}" "$seed" > in.txt && ./brute < in.txt > expected.txt && timeout 2 ./sum < in.txt > out.txt &&
    diff -q out.txt expected.txt || exit 1
done`;

/** Each side runs for a few seconds, so that starting up is a small part of every figure. */
const ROWS = [
  { work: "C++ solution, TypeScript problem", args: ["sum", "sum.cpp"], cases: 12_000, loop: 17, oj: 7 },
  { work: "generator, brute force and solution in C++", gen: "gen.cpp", cases: 5000, loop: 7, oj: 3 },
  { work: "Python generator", gen: "gen.py", cases: 2000, oj: 4 },
];

function millionNumbersMs(): number {
  const description = input.line({ n: int(1, 1e6) }).line({ a: array("n", int(-1e9, 1e9)) });
  const start = performance.now();
  const text = Buffer.from(description.print(description.random(new Random(1), { n: 1e6 })));
  description.validate(text);
  description.parse(text);
  return performance.now() - start;
}

export const run: Benchmark = async (report, cwd) => {
  report({
    work: "Kit: a million numbers drawn, printed, validated, parsed",
    ours: millionNumbersMs(),
    unit: "ms",
    atMost: 1000,
  });

  writeFiles(cwd, FILES);
  for (const name of ["sum", "brute", "gen"]) await execa("g++", ["-O2", "-o", name, `${name}.cpp`], { cwd });
  // The interpreter itself, not a version manager's slow shim.
  const python = (await execa("python3", ["-c", "import sys; print(sys.executable)"])).stdout;
  const perCase = (cases: number, argv: readonly string[]) => async () => (await timeCommand(argv, { cwd })) / cases;

  for (const {
    work,
    gen,
    args = ["sum.cpp", "--against", "brute.cpp", "--gen", String(gen)],
    cases,
    ...targets
  } of ROWS) {
    const stress = (count: number) =>
      perCase(count, [...DICAST, "stress", ...args, "--jobs", "2", "--cases", String(count)]);
    const generator = gen === "gen.py" ? [python, gen] : ["./gen"];
    const [loopCases, ojCases] = gen === "gen.py" ? [120, 300] : [300, 1000];
    const hack = ["oj", "generate-input", "-j", "2", "-t", "2", "--hack-expected", "./brute", "--hack", "./sum"];
    const rivals = [
      {
        name: "bash loop",
        target: targets.loop,
        time: perCase(loopCases, ["bash", "-c", LOOP, "loop", String(loopCases), ...generator]),
      },
      ...(onPath("oj")
        ? [{ name: "oj", target: targets.oj, time: () => ojPerCase([...hack, generator.join(" ")], ojCases, cwd) }]
        : []),
    ];
    await stress(1)();
    const [ours, ...theirs] = await race(5, stress(cases), ...rivals.map(({ time }) => time));
    for (const [at, { name, target }] of rivals.entries()) {
      report({
        work: `Stress: ${work}`,
        ours,
        unit: "ms a case",
        peer: { name, value: theirs[at] },
        ratioAtLeast: target,
      });
    }
  }
};

/** oj hacks until it succeeds, so it is stopped once it has logged this many attempts. */
async function ojPerCase([file, ...args]: readonly string[], cases: number, cwd: string): Promise<number> {
  const start = performance.now();
  const oj = execa(file, args, {
    cwd,
    all: true,
    buffer: false,
    reject: false,
    timeout: 60_000,
    killSignal: "SIGKILL",
  });
  let judged = 0;
  for await (const line of oj.iterable({ from: "all" })) {
    if (line.endsWith("hack...") && ++judged === cases) {
      const ms = performance.now() - start;
      oj.kill();
      return ms / cases;
    }
  }
  throw new Error(`oj stopped after ${judged} cases`);
}
