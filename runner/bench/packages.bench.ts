// Verifying an ICPC package, beside problemtools. DICAST_BENCH_PACKAGE names a real one in place of ours.
// Both tools have to accept it: problemtools rejects one with no input validator.
import { appendFileSync, cpSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join, resolve } from "node:path";
import { Random } from "../kit/random.ts";
import { filesBelow } from "../problem/formats/files.ts";
import { type Benchmark, DICAST, onPath, race, timeCommand, writeFiles } from "./measure.ts";

const ROUNDS = Number(process.env.DICAST_BENCH_ROUNDS ?? 3);
const TESTS = 40;
const SOURCE = /\.(c|cc|cpp|py|java|js|rs|go)$/;

const cpp = (body: string): string =>
  `#include <bits/stdc++.h>\nusing namespace std;\nint main() {\n  int n; cin >> n;\n  vector<int> a(n);\n  for (int &x : a) cin >> x;\n  ${body}\n}\n`;

/** Count the different numbers in a list. It has the usual mix: five right solutions, two wrong and a slow one. */
function ownPackage(): Record<string, string> {
  const random = new Random("packages");
  const tests = Array.from({ length: TESTS }, (_, index) => {
    const numbers = random.ints(index < TESTS - 4 ? 5 + index * 20 : 200_000, 0, index % 2 ? 1e9 : 100);
    const stem = index === 0 ? "data/sample/1" : `data/secret/${String(index).padStart(2, "0")}`;
    return [
      [`${stem}.in`, `${numbers.length}\n${numbers.join(" ")}\n`],
      [`${stem}.ans`, `${new Set(numbers).size}\n`],
    ];
  });
  return {
    "problem.yaml": "name: Different numbers\n",
    ...Object.fromEntries(tests.flat()),
    "input_validators/bounds.cpp": cpp("return cin && n >= 1 && *min_element(a.begin(), a.end()) >= 0 ? 42 : 43;"),
    "submissions/accepted/tree.cpp": cpp("cout << set<int>(a.begin(), a.end()).size();"),
    "submissions/accepted/hash.cpp": cpp("cout << unordered_set<int>(a.begin(), a.end()).size();"),
    "submissions/accepted/sort.cpp": cpp("sort(a.begin(), a.end()); cout << unique(a.begin(), a.end()) - a.begin();"),
    "submissions/accepted/short.py": "input()\nprint(len(set(input().split())))\n",
    "submissions/accepted/heap.cpp": cpp(
      "partial_sort(a.begin(), a.end(), a.end()); cout << unique(a.begin(), a.end()) - a.begin();",
    ),
    "submissions/wrong_answer/unsorted.cpp": cpp("cout << unique(a.begin(), a.end()) - a.begin();"),
    "submissions/wrong_answer/narrow.cpp": cpp("cout << set<short>(a.begin(), a.end()).size();"),
    "submissions/time_limit_exceeded/pairs.cpp": cpp(
      "int k = 0; for (int i = 0; i < n; i++) { volatile int seen = 0; for (int j = 0; j < i; j++) seen = seen | (a[i] == a[j]); k += !seen; } cout << k;",
    ),
  };
}

export const run: Benchmark = async (report, folder) => {
  const given = process.env.DICAST_BENCH_PACKAGE;
  const name = given ? basename(resolve(given)) : "distinct";
  const path = join(folder, name);
  if (given) cpSync(given, path, { recursive: true, dereference: true });
  else writeFiles(path, ownPackage());

  const env = { XDG_CACHE_HOME: join(folder, "cache") };
  const ours = (): Promise<number> => timeCommand([...DICAST, "verify", path], { env });
  /** With every program changed, nothing that was compiled or timed before is of use. */
  const oursAfresh = (): Promise<number> => {
    for (const file of filesBelow(path)) if (SOURCE.test(file)) appendFileSync(file, "\n");
    return ours();
  };
  // It gets every core too, and is spared the statement and the metadata, which dicast does not check.
  const problemtools = (): Promise<number> =>
    timeCommand(["verifyproblem", path, "-j", String(availableParallelism()), "-p", "data", "submissions"]);

  // The first run also pays for what is set up once on a machine, such as the precompiled header.
  report({ work: `verify ${name}, with an empty cache`, ours: (await ours()) / 1000, unit: "s" });
  const [fresh, again, theirs] = await race(
    ROUNDS,
    oursAfresh,
    ours,
    ...(onPath("verifyproblem") ? [problemtools] : []),
  );
  const against = theirs === undefined ? {} : { peer: { name: "problemtools", value: theirs / 1000 }, ratioAtLeast: 2 };
  report({ work: `verify ${name}, every program new`, ours: fresh / 1000, unit: "s", ...against });
  report({ work: `verify ${name} again`, ours: again / 1000, unit: "s", ...against });
};
