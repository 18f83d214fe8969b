import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packageRoot } from "../base/installation.ts";
import { stress } from "../library/stress.ts";
import { dicast, folderWith, lacks } from "../testing/fixtures.ts";
import { workspaceWith } from "../testing/sum-problem.ts";

/** Adds up an array. `step` runs for each value `x`, the i-th. */
const summing = (step = "", type = "long long") => `#include <stdio.h>
#include <stdlib.h>
int main() {
  int n, x, seen[5];
  ${type} sum = 0;
  scanf("%d", &n);
  for (int i = 0; i < n && scanf("%d", &x); i++) {
    ${step}
    sum += x;
  }
  printf("%lld\\n", (long long)sum);
}
`;
const BRUTE = "input()\nprint(sum(map(int, input().split())))\n";
const generating = (seed) => `import random, sys
random.seed(${seed})
n = random.randint(3, 40)
print(n)
print(*[random.randint(1, 99) for _ in range(n)])
`;
const ARRAY = "n:1..1e5; a[n]:-1e9..1e9";

const cwd = folderWith({
  "right.c": summing(),
  "narrow.c": summing("", "int"),
  "seven.c": summing("if (x == 7) continue;"),
  "index.c": summing("seen[i % 6] = x; if (i == 5) abort(); x = seen[i % 6];"),
  "loop.c": summing("for (volatile int left = x; left != 0 && i == 2 && x > 0; left -= 2) left &= 15;"),
  "broken.c": "int main() {",
  "brute.py": BRUTE,
  "gen.py": generating("int(sys.argv[1])"),
  "stuck.py": generating("1"),
  "unseeded.py": generating(""),
});

async function run(args, folder = cwd) {
  const { stdout, stderr, exitCode } = await dicast(["stress", ...args, "--json"], { cwd: folder });
  const results = stdout ? stdout.split("\n").map((line) => JSON.parse(line)) : [];
  return { ...results[0], results, stderr, exitCode };
}

const quickly = ["--seed", "1", "--no-sanitize"];

describe.skipIf(lacks("gcc", "python3"))("loose programs", () => {
  const against = ["--against", "brute.py"];

  test("an overflow is shrunk, explained, saved and replayed, and grading runs it first", async () => {
    const { stdout, exitCode } = await dicast(["stress", "narrow.c", ...against, "--input", ARRAY], { cwd });
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/Input\n {2}3\n/);
    expect(stdout).toMatch(/Sanitizer narrow.c:9: signed integer overflow/);
    const seed = /dicast stress narrow.c --against brute.py --input 'n:.*' --seed (\d+)/.exec(stdout)[1];
    const again = await run(["narrow.c", ...against, "--input", ARRAY, "--seed", seed, "--jobs", "1", "--no-sanitize"]);
    expect(again.input).toBe(readFileSync(join(cwd, "narrow.c.stress/1.in"), "utf8"));
    expect(readdirSync(join(cwd, "narrow.c.stress"))).toEqual(["1.ans", "1.in"]);
    const graded = await dicast(["grade", "narrow.c", "--json"], { cwd });
    expect(JSON.parse(graded.stdout).tests).toMatchObject([{ name: "narrow.c.stress/1", verdict: "WA" }]);
  });

  test("a seed gives the same finding with any number of slots", async () => {
    const args = ["seven.c", ...against, "--input", "n:1..9; a[n]:-200..200", "--seed", "5", "--no-sanitize"];
    const [one, three] = [await run([...args, "-j", "1"]), await run([...args, "-j", "3"])];
    expect(one).toMatchObject({ found: true, verdict: "WA", input: "1\n7\n", expected: "7\n", output: "0\n" });
    expect(three).toMatchObject({ cases: one.cases, distinct: one.distinct, input: one.input, origin: one.origin });
  });

  test("with no brute force, crashes and endless loops are still found and shrunk", async () => {
    const { results } = await run([
      "index.c",
      "loop.c",
      "seven.c",
      "broken.c",
      "--input",
      "n:1..99; a[n]:0..9",
      "-n",
      "200",
      "-t",
      "200ms",
    ]);
    expect(results).toMatchObject([
      {
        verdict: "RE",
        input: "6\n0 0 0 0 0 0\n",
        expected: null,
        sanitizer: expect.stringMatching(/^index.c:8: index 5 out/),
      },
      { verdict: "TLE", input: "3\n0 0 1\n" },
      { found: false, cases: 200, notes: [expect.stringContaining("only crashes and limits")] },
      { found: false, verdict: "CE" },
    ]);
  });

  test("a generator's failure is shrunk only through a description", async () => {
    const args = ["seven.c", ...against, "--gen", "gen.py", ...quickly];
    expect((await run([...args, "--input", "n:3..40; a[n]:1..99"])).input).toMatch(/^3\n(7 1 1|1 7 1|1 1 7)\n$/);
    const plain = await run(args);
    expect(plain.notes).toEqual([expect.stringContaining("shortest failure")]);
    expect(plain.input.length).toBeLessThan(plain.originalBytes);
    expect(plain.input.split(/\s/).filter((token) => token === "1").length).toBeLessThan(2);
  });

  test.each(["stuck.py", "unseeded.py"])("%s is said to ignore its seed", async (generator) => {
    const result = await run(["right.c", ...against, "--gen", `${generator} {seed}`, "-n", "30"]);
    expect(result).toMatchObject({ exitCode: 0, cases: 30, notes: [expect.stringMatching(/ignores? its seed/)] });
    expect(result.distinct).toBe(generator === "stuck.py" ? 1 : 30);
  });

  test.each([
    [
      "--gen",
      `${generating("int(sys.argv[1])")}assert sys.argv[1] != "9"\n`,
      /the generator .*faulty.py failed .*AssertionError.* with the arguments 9/,
    ],
    ["--against", `${BRUTE}1 / 0\n`, /the brute force .*faulty.py failed .*ZeroDivisionError.* on this input/],
    ["--against", "def", /the brute force .*faulty.py does not compile/],
  ])("a faulty %s is named, and the solution is not blamed", async (option, code, message) => {
    const faulty = join(folderWith({ "faulty.py": code }), "faulty.py");
    const result = await run(["right.c", "--gen", "gen.py", ...against, option, faulty, ...quickly]);
    expect(result).toMatchObject({ exitCode: 2, results: [], stderr: expect.stringMatching(message) });
  });

  test.each([
    ["sizes", "n = int(input())\nfor _ in range(2 ** n): pass\nprint(sum(map(int, input().split())))\n"],
    ["values", "input()\nprint(sum(sum(1 for _ in range(int(x))) for x in input().split()))\n"],
  ])("a brute force that is too slow for large %s is backed away from", async (_, code) => {
    const slow = join(folderWith({ "slow.py": code }), "slow.py");
    const { results } = await run([
      "right.c",
      "seven.c",
      "--against",
      slow,
      "--input",
      "n:1..1000; a[n]:0..1e9",
      "-n",
      "200",
      ...quickly,
    ]);
    expect(results).toMatchObject([
      { found: false, cases: 200, notes: [expect.stringContaining("too slow")] },
      { input: "1\n7\n" },
    ]);
  });

  test.each([
    [
      "a thread",
      `import threading, time\ndef main():\n    time.sleep(0.01)\n    ${BRUTE.replace("\n", "; ")}threading.Thread(target=main).start()\n`,
    ],
    ["an unclosed file", "out = open(1, 'w')\nout.write(str(sum(map(int, open(0).read().split()[1:]))))\n"],
    [
      "an exit hook",
      "import atexit, sys\ninput()\natexit.register(print, sum(map(int, input().split())))\nsys.exit()\n",
    ],
    ["the way it was started", `import sys\nif "json" in sys.modules: print("warm")\n${BRUTE}`],
  ])("a warm brute force whose output depends on %s gives no false finding", async (_, code) => {
    const brute = join(folderWith({ "odd.py": code }), "odd.py");
    expect(await run(["right.c", "--against", brute, "--gen", "gen.py", "-n", "12"])).toMatchObject({
      exitCode: 0,
      cases: 12,
      notes: [],
    });
  });

  test.skipIf(lacks("g++"))("a bad index into a vector is traced to the source's own line", async () => {
    const code =
      "#include <vector>\nint main() {\n  std::vector<int> a(3);\n  volatile int at = 3, x = a[at];\n  return 1;\n}\n";
    const result = await run(["我 的.cpp", "--input", "n:1"], folderWith({ "我 的.cpp": code }));
    expect(result.sanitizer).toBe("我 的.cpp:4: index out of range");
  });

  test("a fault in --input is pointed at", async () => {
    const { stderr } = await run(["right.c", "--input", "n:1..9; a[m]:1..9"]);
    expect(stderr).toBe(
      "error: --input, character 11: m is not a number that comes before this\n  n:1..9; a[m]:1..9\n            ^",
    );
  });

  test("the library reports progress, and stops when told to", async () => {
    const stop = new AbortController();
    const onEvent = (event) => event.cases > 50 && stop.abort(new Error("enough"));
    const endless = { sources: [join(cwd, "right.c")], input: "n:1..9; a[n]:1..9", durationMs: 3_600_000 };
    await expect(stress({ ...endless, signal: stop.signal, onEvent })).rejects.toThrow("enough");
  });
});

describe.skipIf(lacks("gcc"))("on a problem", () => {
  test("--keep adds one case that fails several sources, and nothing is added without it", async () => {
    const { root, path } = workspaceWith({
      "a.c": summing("if (x > 7) continue;"),
      "b.c": summing("if (x > 900) continue;"),
    });
    const args = ["sum", path("a.c"), path("b.c"), ...quickly];
    expect((await run(args, root)).results).toMatchObject([{ input: "1\n8\n" }, { input: "1\n901\n" }]);
    expect(readdirSync(root)).toEqual(["problems"]);
    await run([...args, "--keep"], root);
    const kept = readdirSync(path("testdata/kept")).map((name) => readFileSync(path(`testdata/kept/${name}`), "utf8"));
    expect(kept).toEqual(["1\n901\n"]);
    const graded = JSON.parse((await dicast(["grade", "sum", path("a.c"), "--json"], { cwd: root })).stdout);
    expect(graded.tests[0]).toMatchObject({ name: "a.c.stress/sum/1", verdict: "WA" });
  });

  test("a generator that throws or makes invalid input is named", async () => {
    const { root, edit } = workspaceWith();
    const right = join(cwd, "right.c");
    const invalid = join(folderWith({ "gen.c": '#include <stdio.h>\nint main() { puts("1\\n-5"); }' }), "gen.c");
    expect((await run(["sum", right, "--gen", invalid], root)).stderr).toMatch(
      /gen.c made an invalid input .* a is -5/,
    );
    edit("generators.ts", "return {", "throw new Error('oops');\n  return {");
    expect((await run(["sum", right], root)).stderr).toMatch(/generators.ts:3: generator fixed threw Error: oops/);
  });

  test("in another judge's format, takes answers from an accepted solution and obeys its validator", async () => {
    const icpc = folderWith({
      "problem.yaml": "name: Sum\n",
      "data/secret/1.in": "1\n1\n",
      "data/secret/1.ans": "1\n",
      "submissions/accepted/a.hs": "",
      "submissions/accepted/right.c": summing(),
      "input_validators/two.c": '#include <stdio.h>\nint main() { int n; scanf("%d", &n); return n > 1 ? 42 : 43; }',
    });
    const on = (input) => run([icpc, "seven.c", "--input", input, "-t", "1s", ...quickly]);
    expect(await on("n:2..9; a[n]:7..8")).toMatchObject({ verdict: "WA", input: "2\n7 7\n", expected: "14\n" });
    // The validator refuses the shortest input, which this seed does not come upon until it shrinks.
    expect(await on("n:1..9; a[n]:7")).toMatchObject({ verdict: "WA", input: "2\n7 7\n" });
    expect((await on("n:1; a[n]:7")).stderr).toMatch(/--input gave an input that .* does not allow: two.c/);
  });

  test("--slow climbs to an input that no generator makes", async () => {
    const dawdling =
      "static int ups, last; ups += x > last; last = x; if (i == n - 1) for (volatile long k = 0; k < (ups > 44 ? 1e12 : ups * 4e4); k++);";
    const { root, path } = workspaceWith({
      "slow.c": summing(dawdling),
      "input.ts":
        'import { input, int } from "dicast/kit";\nexport default input.line({ n: int(1, 50) }).rows("a", "n", int(0, 1000));',
    });
    const result = await run(["sum", path("slow.c"), "--slow", "-t", "200ms", "-d", "50s", ...quickly], root);
    expect(result).toMatchObject({ found: true, verdict: "TLE", exitCode: 1 });
  });

  test.each([
    ["checker", "reference.ts", "same-position.ts"],
    ["interactive", "reference.ts", "one-by-one.ts"],
    ["multi-pass", "reference.ts", "decimal.ts"],
    ["function", "linear.cpp", "narrow-sum.cpp"],
  ])("of the kind %s, tells right from wrong", async (kind, right, wrong) => {
    const root = folderWith();
    await dicast(["new", "task", "--kind", kind], { cwd: root });
    const on = (source, cases) => run(["task", `problems/task/solutions/${source}`, "-n", cases, ...quickly], root);
    expect(await on(right, "8")).toMatchObject({ exitCode: 0, cases: 8, notes: [] });
    expect(await on(`wrong/${wrong}`, "300")).toMatchObject({ exitCode: 1, found: true });
  });
});

describe.skipIf(lacks("g++"))("the shipped wrong solutions", () => {
  async function findings(problem, names) {
    const sources = names.map((name) => join(packageRoot, "problems", problem, "solutions/wrong", `${name}.cpp`));
    const results = await stress({ problem, sources, seed: 1, cases: 5000, save: false, sanitize: false });
    return results.map(({ input }) => input.split("\n")[0].split(" ").map(Number));
  }

  test("of robot shrink to a few squares", async () => {
    const floors = await findings("robot", ["jumps", "four-steps", "one-square", "off-by-one"]);
    expect(floors.map(([n, m]) => n * m)).toEqual([10, 12, 6, 100]);
  });

  test("of puzzle shrink to the fewest queries", async () => {
    const boards = await findings("puzzle", ["first-arrival", "stale-distances"]);
    expect(boards.map(([, , queries]) => queries)).toEqual([1, 2]);
  });
});
