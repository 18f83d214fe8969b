import { chmodSync, copyFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { DOUBLE, ICPC, lemonContest, POLYGON, pairs, polygonXml } from "../problem/formats/fixtures/packages.ts";
import { buildJuryProgram } from "../problem/jury-program.ts";
import { looseProblem } from "../problem/loose.ts";
import { pairTests } from "../problem/pairs.ts";
import { openSandbox } from "../sandbox/index.ts";
import { folderWith } from "../testing/fixtures.ts";
import { Judge, openProblem } from "./judge.ts";

const sandbox = await openSandbox({ jobs: 2 });
afterAll(() => sandbox.close());

async function grade(problem, code) {
  await using judge = new Judge(sandbox, typeof problem === "string" ? await openProblem(sandbox, problem) : problem);
  return await judge.grade({ name: "a.py", bytes: Buffer.from(code) }, { all: true });
}

const verdicts = ({ tests }) => tests.map(({ verdict }) => verdict).join(" ");

/** Two tests, of 1 and 20, judged by this Python program. */
function judgedBy(role, protocol, code, program = {}) {
  const folder = folderWith({
    ...pairs({ 1: 1, 2: 20 }),
    "jury/judge.py": `import sys, os, time\nargs = sys.argv[1:]\n${code}\n`,
  });
  const judge = { kind: "program", protocol, program: { path: join(folder, "jury/judge.py"), ...program } };
  return { ...looseProblem(folder, pairTests(folder)), checker: undefined, [role]: judge };
}

describe("a checker", () => {
  const number = (path) => `int(open(${path}).read())`;

  test("may make, rename and delete files and folders, and finds none of them on the next test", async () => {
    const code = 'os.mkdir("work"); open("a", "x").close(); os.rename("a", "b"); os.remove("b"); exit(42)';
    expect(verdicts(await grade(judgedBy("checker", "kattis", code), "print(0)"))).toBe("AC AC");
    const solution = 'import os\ntry: os.mkdir("work")\nexcept OSError: exit(0)\nexit(1)';
    expect(verdicts(await grade(judgedBy("checker", "kattis", code), solution))).toBe("AC AC");
  });

  test.each([
    [
      "testlib",
      `exit(0 if ${number("args[1]")} == ${number("args[2]")} == 2 * ${number("args[0]")} else 1)`,
      "AC WA",
      50,
    ],
    ["kattis", `exit(42 if int(input()) == ${number("args[1]")} == 2 * ${number("args[0]")} else 43)`, "AC WA", 50],
    ["cms", `print(1 if ${number("args[2]")} == 2 * ${number("args[0]")} else 0.5)`, "AC PA", 75],
    [
      "lemon",
      `open(args[4], "w").write(args[3] if ${number("args[1]")} == 2 * ${number("args[0]")} else "20")`,
      "AC PA",
      60,
    ],
    [
      "syzoj",
      `print(100 * (${number('"user_out"')} == ${number('"answer"')} == 2 * ${number('"input"')}))`,
      "AC WA",
      50,
    ],
  ])("for %s gets its files and is understood", async (protocol, code, expected, score) => {
    const grading = await grade(judgedBy("checker", protocol, code), DOUBLE.small);
    expect([verdicts(grading), grading.score]).toEqual([expected, score]);
  });

  test.each([
    ["crashes", "testlib", "os.abort()", "crashed with SIGABRT"],
    ["throws", "testlib", "raise KeyError(5)", "KeyError"],
    ["spins", "testlib", "while True: pass", "still running after 500 ms"],
    ["sleeps", "testlib", "time.sleep(999)", "still waiting"],
    ["awards more than the maximum", "cms", "print(1.5)", "awarded 1.5 out of 1"],
    ["leaves a link for its report", "lemon", "os.symlink(args[2], args[4])", "judge.py"],
  ])("that %s gives JE", async (_, protocol, code, message) => {
    const grading = await grade(judgedBy("checker", protocol, code, { timeMs: 500 }), DOUBLE.right);
    expect([verdicts(grading), grading.score, grading.message]).toEqual(["JE JE", 0, expect.stringContaining(message)]);
  });

  test("can read its own test and no other, and can change nothing", async () => {
    const code = `def can(path, mode):
  try: open(path, mode); return True
  except OSError: return False
print([can(args[3] + "/2.ans", "r"), can(args[3] + "/2.ans", "a")], file=sys.stderr)`;
    const problem = judgedBy("checker", "testlib", code);
    const checker = { ...problem.checker, program: { ...problem.checker.program, args: [problem.folder] } };
    const { tests } = await grade({ ...problem, checker }, DOUBLE.right);
    expect(tests[0].message).toBe("[False, False]");
    expect(tests[1].message).toMatch(/, False]$/);
  });

  test("sees the whole of a large output", async () => {
    const problem = judgedBy("checker", "testlib", "exit(int(os.path.getsize(args[1]) != 20_000_001))");
    expect(verdicts(await grade(problem, 'print("x" * 20_000_000)'))).toBe("AC AC");
  });

  test("may be a ready-made executable, even one that has lost its permissions", async () => {
    const folder = folderWith({
      ...lemonContest({ comparisonMode: 4, specialJudge: "double/spj" }),
      "elsewhere/spj.c": '#include <stdio.h>\nint main(int n, char **v) { fputs("10", fopen(v[5], "w")); }\n',
    });
    const built = await buildJuryProgram(sandbox, { path: join(folder, "elsewhere/spj.c") });
    copyFileSync(join(built.folder, "main"), join(folder, "data/double/spj"));
    chmodSync(join(folder, "data/double/spj"), 0o644);
    expect((await grade(folder, DOUBLE.right)).score).toBe(20);
  });

  test("may come with build and run scripts, and all of a legacy package's must accept", async () => {
    const folder = folderWith({
      ...ICPC,
      "problem.yaml": "validation: custom\nvalidator_flags: 43\n",
      "output_validators/a.py": "exit(42)\n",
      "output_validators/b/build": "#!/bin/sh\ncc -o status status.c\n",
      "output_validators/b/status.c": "#include <stdlib.h>\nint main(int n, char **v) { return atoi(v[1]); }\n",
      "output_validators/b/run":
        'cmp -s - "$2" && exit 42\necho differs > "$3judgemessage.txt"\n"$(dirname "$0")/status" "$4"\n',
    });
    const grading = await grade(folder, DOUBLE.small);
    expect([verdicts(grading), grading.message]).toEqual(["AC WA AC", "differs"]);
  });

  test.each([
    [{ "c.cpp": "int main() { return x; }\n" }, "c.cpp", "does not compile"],
    [{ "c.cpp": '#include "testlib.h"\n' }, "c.cpp", "needs testlib.h"],
    [{ "c/build": "exit 1\n" }, "c", "build failed"],
    [{ "c/build": "true\n" }, "c", "no regular file named run"],
  ])("%j is named as the fault", async (files, path, message) => {
    await expect(buildJuryProgram(sandbox, { path: join(folderWith(files), path) })).rejects.toThrow(message);
  });
});

describe("an interactor", () => {
  const ASK = "n = int(open(args[0]).read())\nprint(n, flush=True)\nsaid = sys.stdin.readline().strip()\n";

  test.each([
    [DOUBLE.small, "AC WA"],
    ["input()\nprint(0, flush=True)\nwhile True: pass", "WA WA"],
    ["raise SystemExit(1)", "RE RE"],
    ["", "WA WA"],
  ])("for Kattis judges %j", async (code, expected) => {
    const problem = judgedBy("interactor", "kattis", `${ASK}exit(42 if said == str(2 * n) else 43)`);
    expect(verdicts(await grade(problem, code || "pass"))).toBe(expected);
  });

  test("for CMS talks through named pipes", async () => {
    const code = `n = int(input())
heard, told = open(args[0]), open(args[1], "w")
print(n, file=told, flush=True)
print(int(heard.readline().strip() == str(2 * n)))`;
    expect(verdicts(await grade(judgedBy("interactor", "cms", code), DOUBLE.small))).toBe("AC WA");
  });

  test("for testlib hands what it wrote to the checker", async () => {
    const assets = '<checker name="std::wcmp.cpp"/><interactor><source path="files/talk.py"/></interactor>';
    const talk = `import sys\nargs = sys.argv[1:]\n${ASK}open(args[1], "w").write(said)\n`;
    const folder = folderWith({ ...POLYGON, "problem.xml": polygonXml({ assets }), "files/talk.py": talk });
    expect(verdicts(await grade(folder, DOUBLE.small))).toBe("AC WA");
  });

  test("that leaves the solution waiting is at fault, unless the solution floods it", async () => {
    const { tests, subtasks, ...problem } = judgedBy("interactor", "kattis", "time.sleep(999)");
    const limits = { ...problem.limits, timeMs: 300 };
    const short = { ...problem, limits, tests: tests.slice(0, 1), subtasks: [{ ...subtasks[0], tests: ["1"] }] };
    const gradings = await Promise.all(["input()", "while True: print(1)"].map((code) => grade(short, code)));
    expect(gradings.map(verdicts)).toEqual(["JE", "TLE"]);
  });

  test("that hangs gives JE", async () => {
    const problem = judgedBy("interactor", "kattis", `${ASK}while True: pass`, { timeMs: 500 });
    expect(verdicts(await grade(problem, DOUBLE.right))).toBe("JE JE");
  });
});

describe("a multi-pass validator", () => {
  const files = (passes) => ({
    ...pairs({ "data/secret/1": 1, "data/secret/2": 6 }),
    "problem.yaml": `problem_format_version: 2025-09\ntype: multi-pass\nlimits: {time_limit: 2, validation_passes: ${passes}}\n`,
    "output_validator/check.py": `import os, sys
given, _, feedback = sys.argv[1:]
said = int(input())
if said != 2 * int(open(given).read()): exit(43)
open(feedback + "count", "a").write("x")
if os.path.getsize(feedback + "count") < 3: open(feedback + "nextpass.in", "w").write(f"{said}\\n")
exit(42)
`,
  });

  test("keeps its own files between passes, and gives each pass its input", async () => {
    expect(verdicts(await grade(folderWith(files(3)), DOUBLE.right))).toBe("AC AC");
    expect(verdicts(await grade(folderWith(files(3)), DOUBLE.small))).toBe("AC WA");
  });

  test("that asks for too many passes gives JE", async () => {
    expect(verdicts(await grade(folderWith(files(2)), DOUBLE.right))).toBe("JE JE");
  });
});

test("a Polygon package without its tests has them generated", async () => {
  const tests =
    '<test method="manual"/><test cmd="gen &quot;4 0&quot;" method="generated"/><test cmd="gen 7" from-file="3"/>';
  const executables = '<executable><source path="files/gen.py" type="python.3"/></executable>';
  const files = {
    "problem.xml": polygonXml({ tests, executables }),
    "tests/01": "1\n",
    "files/gen.py": 'import sys\nprint(sys.argv[1].replace(" ", ""))\nopen("3", "w").write("3")\n',
    "solutions/right.py": DOUBLE.right,
    "solutions/small.py": DOUBLE.small,
  };
  const grading = await grade(folderWith(files), DOUBLE.small);
  expect([verdicts(grading), grading.message]).toEqual(["AC WA AC", expect.stringContaining('"80"')]);
  await expect(grade(folderWith({ ...files, "files/gen.py": "exit(5)\n" }), "")).rejects.toThrow(
    /gen\.py, making test \d, exited with status 5/,
  );
});
