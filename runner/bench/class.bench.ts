// A class's folder, beside the loop that a coach would write. DICAST_BENCH_STUDENTS sets the size (default 50).
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { type Benchmark, DICAST, timeCommand, writeFiles } from "./measure.ts";

const STUDENTS = Number(process.env.DICAST_BENCH_STUDENTS ?? 50);
const TESTS = 20;
const LARGEST_TEST = 20_000;

/** Each problem reads a list. `code` works out `answer` from the vector `a`. */
const PROBLEMS: Record<string, { code: string; solve: (list: number[]) => number }> = {
  total: {
    code: "answer = accumulate(a.begin(), a.end(), 0LL);",
    solve: (list) => list.reduce((sum, x) => sum + x, 0),
  },
  median: {
    code: "sort(a.begin(), a.end()); answer = a[n / 2];",
    solve: (list) => list.toSorted((x, y) => x - y)[list.length >> 1],
  },
  kinds: { code: "answer = set<int>(a.begin(), a.end()).size();", solve: (list) => new Set(list).size },
  evens: {
    code: "map<int, int> seen; for (int x : a) seen[x % 2]++; answer = seen[0];",
    solve: (list) => list.filter((x) => x % 2 === 0).length,
  },
};

const LOOP = `
grade() {
  work=$(mktemp -d) problem=$(basename "$1" .cpp) passed=0
  g++ -O2 -std=gnu++14 -o "$work/main" "$1" || return
  for input in "$PWD/data/$problem"/*.in; do
    cp "$input" "$work/$problem.in"
    (cd "$work" && timeout 2 ./main) && diff -qZ "$work/$problem.out" "\${input%.in}.ans" >/dev/null && passed=$((passed + 1))
  done
  rm -r "$work"
  echo $passed
}
export -f grade
ls source/*/*/*.cpp | xargs -P ${availableParallelism()} -n 1 bash -c 'grade "$0"' > passed.txt`;

/** No two are alike, so that no cache helps. One in five is wrong on the larger tests. */
function solution(problem: string, student: number): string {
  return `#include <bits/stdc++.h>
using namespace std;
int student${student};
int main() {
  freopen("${problem}.in", "r", stdin);
  freopen("${problem}.out", "w", stdout);
  int n;
  cin >> n;
  vector<int> a(n);
  for (int &x : a) cin >> x;
  long long answer;
  ${PROBLEMS[problem].code}
  cout << answer + (${student % 5 === 4} && n > 1000) << endl;
}
`;
}

export const run: Benchmark = async (report, folder) => {
  for (const [problem, { solve }] of Object.entries(PROBLEMS)) {
    for (let test = 1; test <= TESTS; test++) {
      const list = Array.from(
        { length: Math.ceil(LARGEST_TEST ** (test / TESTS)) },
        (_, at) => (at * at * 7919 + test) % 1_000_003,
      );
      const stem = `data/${problem}/${problem}${test}`;
      writeFiles(folder, {
        [`${stem}.in`]: `${list.length}\n${list.join(" ")}\n`,
        [`${stem}.ans`]: `${solve(list)}\n`,
      });
    }
    for (let student = 0; student < STUDENTS; student++) {
      writeFiles(folder, { [`source/s${student}/${problem}/${problem}.cpp`]: solution(problem, student) });
    }
  }
  // An empty cache: building the precompiled header is part of the time.
  const options = { cwd: folder, env: { XDG_CACHE_HOME: join(folder, "cache") } };
  const grade = [...DICAST, "contest", "grade", ".", "--json"];
  const ours = await timeCommand(grade, { ...options, stdout: { file: join(folder, "ours.json") } });
  const loop = await timeCommand(["bash", "-c", LOOP], options);
  const sumOf = (file: string, value: (line: string) => number): number =>
    readFileSync(join(folder, file), "utf8")
      .trim()
      .split("\n")
      .reduce((sum, line) => sum + value(line), 0);
  if (sumOf("ours.json", (line) => JSON.parse(line).score) !== (sumOf("passed.txt", Number) * 100) / TESTS) {
    throw new Error("dicast and the loop disagree on the scores");
  }
  const work = `${STUDENTS} students, 4 C++ problems of ${TESTS} tests`;
  report({
    work,
    ours: ours / 1000,
    unit: "s",
    peer: { name: "g++ and bash loop, all cores", value: loop / 1000 },
    ratioAtLeast: 2,
  });
  report({ work: "the same again, with nothing changed", ours: (await timeCommand(grade, options)) / 1000, unit: "s" });
};
