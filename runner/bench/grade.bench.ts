// Grading, whole command against whole command: a bash loop always, and oj and isolate when they are on the PATH.
import { appendFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { execa } from "execa";
import { type Benchmark, DICAST, onPath, peakMegabytes, type Row, race, timeCommand, writeFiles } from "./measure.ts";

const SUM_CPP =
  '#include <cstdio>\nint main() { long long a, b; scanf("%lld %lld", &a, &b); printf("%lld\\n", a + b); }\n';
const SORT_CPP = `#include <bits/stdc++.h>
using namespace std;
int main() {
  vector<long long> values;
  for (long long value; cin >> value;) values.push_back(value);
  sort(values.begin(), values.end());
  cout << accumulate(values.begin(), values.end(), 0LL) << endl;
}
`;
const SUM_PY = "print(sum(map(int, input().split())))\n";

/** The first argument is the folder of tests, and the rest the command. */
const LOOP = `for input in "$1"/*.in; do
  timeout 2 "\${@:2}" < "$input" > out.txt && diff -q out.txt "\${input%.in}.out" || exit 1
done`;
const ISOLATE_LOOP = `box=$(isolate --init)/box && cp sum "$box" && trap 'isolate --cleanup' EXIT
for input in "$1"/*.in; do
  isolate --silent --time=2 --mem=262144 --run -- sum < "$input" > out.txt && diff -q out.txt "\${input%.in}.out" || exit 1
done`;

interface Rival {
  readonly name: string;
  readonly time: () => Promise<number>;
  readonly ratioAtLeast?: number;
  /** The tool that it needs. */
  readonly needs?: string;
}

function sumTests(folder: string, count: number): Record<string, string> {
  const pairs = Array.from({ length: count }, (_, index) => [
    [`${folder}/${index}.in`, `${index} ${index * 7919}\n`],
    [`${folder}/${index}.out`, `${index * 7920}\n`],
  ]);
  return Object.fromEntries(pairs.flat());
}

export const run: Benchmark = async (report, cwd) => {
  const [manyTests, mostTests] = [3000, 10_000];
  writeFiles(cwd, { "sum.cpp": SUM_CPP, "sort.cpp": SORT_CPP, "sum.py": SUM_PY });
  writeFiles(cwd, {
    ...sumTests("one", 1),
    ...sumTests("twenty", 20),
    ...sumTests("many", manyTests),
    ...sumTests("most", mostTests),
  });
  const time =
    (...argv: string[]) =>
    (): Promise<number> =>
      timeCommand(argv, { cwd });
  const grade = (...args: string[]): (() => Promise<number>) => time(...DICAST, "grade", "--jobs", "2", ...args);
  const loop = (...args: string[]): (() => Promise<number>) => time("bash", "-c", LOOP, "loop", ...args);
  const oj = (tests: string, command: string, jobs = ["-j", "2"]): (() => Promise<number>) =>
    time("oj", "test", "-d", tests, "-c", command, "-t", "2", ...jobs);

  async function contest(
    row: Pick<Row, "work" | "unit">,
    per: number,
    rounds: number,
    ours: () => Promise<number>,
    all: readonly Rival[],
  ): Promise<void> {
    const rivals = all.filter(({ needs }) => needs === undefined || onPath(needs));
    await ours();
    const [mine, ...theirs] = (await race(rounds, ours, ...rivals.map((rival) => rival.time))).map((ms) => ms / per);
    for (const [index, { name, ratioAtLeast }] of rivals.entries())
      report({ ...row, ours: mine, peer: { name, value: theirs[index] }, ratioAtLeast });
  }

  await execa("g++", ["-O2", "-o", "sum", "sum.cpp"], { cwd });
  await contest(
    { work: `Per test: ${manyTests} tiny tests, compiled C++`, unit: "ms" },
    manyTests,
    3,
    grade("many", "sum.cpp"),
    [
      { name: "bash loop", time: loop("many", "./sum"), ratioAtLeast: 4 },
      { name: "isolate", time: time("bash", "-c", ISOLATE_LOOP, "loop", "many"), ratioAtLeast: 7, needs: "isolate" },
      { name: "oj -j 2", time: oj("many", "./sum"), needs: "oj" },
    ],
  );

  let edits = 0;
  const edited = (measure: () => Promise<number>) => (): Promise<number> => {
    appendFileSync(join(cwd, "sort.cpp"), `// ${cwd} ${edits++}\n`);
    return measure();
  };
  const compile = time("g++", "-std=gnu++20", "-O2", "-o", "sort", "sort.cpp");
  await contest(
    { work: "New C++ source with bits/stdc++.h, 20 tests", unit: "ms" },
    1,
    7,
    edited(grade("twenty", "sort.cpp")),
    [
      {
        name: "g++ and bash loop",
        time: async () => (await compile()) + (await loop("twenty", "./sort")()),
        ratioAtLeast: 2,
      },
      { name: "g++ and oj -j 2", time: async () => (await compile()) + (await oj("twenty", "./sort")()), needs: "oj" },
    ],
  );

  // The interpreter itself for everyone, since a version manager's shim would slow only the rivals.
  const { stdout: installed } = await execa("python3", ["-c", "import sys; print(sys.executable)"]);
  await execa(installed, ["-m", "venv", "--without-pip", "venv"], { cwd });
  // Packages can hook into every start of the interpreter. dicast spares a plain solution that, and its rivals do not.
  const interpreters = [
    { name: "with no packages", python: join(cwd, "venv/bin/python3") },
    { name: "as installed", python: installed },
  ];
  for (const { name, python } of interpreters) {
    const env = { PATH: `${dirname(python)}${delimiter}${process.env.PATH}` };
    const ours = () => timeCommand([...DICAST, "grade", "--jobs", "2", "twenty", "sum.py"], { cwd, env });
    await contest({ work: `Python ${name}, 20 tests`, unit: "ms" }, 1, 15, ours, [
      { name: "bash loop", time: loop("twenty", python, "sum.py"), ratioAtLeast: 1.5 },
      { name: "oj", time: oj("twenty", `${python} sum.py`, []), ratioAtLeast: 3, needs: "oj" },
      { name: "oj -j 2", time: oj("twenty", `${python} sum.py`), needs: "oj" },
    ]);
  }

  const [oneTest, bareNode] = await race(41, grade("one", "sum.cpp"), time(process.execPath, "-e", "0"));
  report({
    work: `One-test command, beyond a bare node start of ${Math.round(bareNode)} ms`,
    ours: oneTest - bareNode,
    unit: "ms",
    atMost: 70,
  });
  await contest({ work: "One-test command", unit: "ms" }, 1, 7, grade("one", "sum.cpp"), [
    { name: "oj", time: oj("one", "./sum", []), needs: "oj" },
  ]);

  report({
    work: `Peak memory of dicast on ${mostTests} tests`,
    ours: await peakMegabytes(["grade", "most", "sum.cpp"], { cwd }),
    unit: "MB",
    atMost: 200,
  });
};
