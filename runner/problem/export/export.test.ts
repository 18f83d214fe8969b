import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, describe, expect, test } from "vitest";
import { builtFile } from "../../base/installation.ts";
import { Judge, openProblem } from "../../judge/judge.ts";
import { openSandbox } from "../../sandbox/index.ts";
import { dicast, folderWith, lacks } from "../../testing/fixtures.ts";
import { verifyProblem } from "../../verify/verify.ts";
import * as packages from "../formats/fixtures/packages.ts";
import { jurySource } from "../jury-program.ts";
import { exportProblem } from "./index.ts";

const { DOUBLE, POLYGON, pairs, polygonXml } = packages;
const sandbox = await openSandbox({ jobs: 2 });
afterAll(() => sandbox.close());

const python = (code) => ({ source: { name: "a.py", bytes: Buffer.from(code) } });

async function results(problem, solutions) {
  await using judge = new Judge(sandbox, problem);
  const gradings = await Promise.all(solutions.map(({ source, build }) => judge.grade(source, { build })));
  return gradings.map(({ verdict, score }) => ({ verdict, score }));
}

async function exported(problem, format, name = "out") {
  const target = join(folderWith(), name);
  const losses = await exportProblem(sandbox, problem, format, target);
  return { target, losses: losses.join("\n"), again: await openProblem(sandbox, target) };
}

const TESTLIB_LIKE = {
  ...POLYGON,
  "problem.xml": polygonXml({ assets: '<checker><source path="files/check.cpp"/></checker>' }),
  "files/check.cpp": '#include "lib/read.h"\nint main(int, char **v) { return number(v[2]) != 2 * number(v[1]); }\n',
  "files/lib/read.h":
    '#include <stdio.h>\nint number(char *path) { int n = -1; fscanf(fopen(path, "r"), "%d", &n); return n; }\n',
};
const LOOSE = { ...pairs({ 1: 1, 2: 2, 3: 30 }), "tests.yaml": "version: 1\nchecker: unordered-tokens\n" };

describe.each(["icpc", "hydro", "plain"])("read back from %s", (format) => {
  test.each([
    ["legacy ICPC", packages.ICPC],
    ["scored ICPC", packages.ICPC_LEGACY_SCORED],
    ["Polygon with a checker", TESTLIB_LIKE],
    ["Hydro", packages.HYDRO],
    ["Luogu", packages.LUOGU],
    ["a folder with a checker that others lack", LOOSE],
  ])("%s gives the same verdicts, scores and limits", async (_, files) => {
    const problem = await openProblem(sandbox, folderWith(files));
    const { again, losses } = await exported(problem, format, format === "hydro" ? "out.zip" : "out");
    const solutions = [DOUBLE.right, DOUBLE.small].map(python);
    const [before, after] = [await results(problem, solutions), await results(again, solutions)];
    expect(before.map(({ verdict }) => verdict)).toEqual(["AC", "WA"]);
    const comparable = ({ verdict, score }) => (losses.includes("points are lost") ? verdict : [verdict, score]);
    expect(after.map(comparable)).toEqual(before.map(comparable));
    expect([again.limits.timeMs, again.limits.memoryBytes]).toEqual([
      problem.limits.timeMs,
      problem.limits.memoryBytes,
    ]);
  });
});

async function fromTemplate(kind) {
  const folder = join(folderWith(), "made");
  cpSync(builtFile("templates", kind), folder, { recursive: true });
  return openProblem(sandbox, folder);
}

test.each([
  ["checker", "icpc"],
  ["checker", "hydro"],
  ["checker", "plain"],
  ["interactive", "icpc"],
  ["interactive", "hydro"],
  ["multi-pass", "icpc"],
])("a TypeScript %s problem works by itself in %s", async (kind, format) => {
  const problem = await fromTemplate(kind);
  const { target, again } = await exported(problem, format);
  const { again: withSolutions } = format === "icpc" ? { again } : await exported(problem, "icpc");
  const solutions = [...withSolutions.solutions.map(jurySource), python("print(0)")];
  const before = await results(problem, solutions);
  expect(before.map(({ verdict }) => verdict)).toEqual(expect.arrayContaining(["AC", "WA"]));
  const comparable = ({ verdict, score }) => (format === "plain" ? verdict : [verdict, score]);
  expect((await results(again, solutions)).map(comparable)).toEqual(before.map(comparable));
  for (const script of readdirSync(target, { recursive: true }).filter((name) => name.endsWith(".js"))) {
    expect(readFileSync(join(target, script), "utf8")).not.toMatch(/dicast-test-|sourceMappingURL=data/);
  }
});

test("the exported input validator accepts the tests and nothing else", async () => {
  const { target, again } = await exported(await fromTemplate("standard"), "icpc");
  const validate = async (input) =>
    (await execa("node", [join(target, "input_validators/input.js")], { input, reject: false })).exitCode;
  const input = readFileSync(again.tests[0].input.path, "utf8");
  expect([await validate(input), await validate(`${input}7\n`)]).toEqual([42, 43]);
  expect((await verifyProblem(sandbox, target)).findings.filter(({ level }) => level === "error")).toEqual([]);
});

test("what would change the problem is refused, and nothing is left behind", async () => {
  const parent = folderWith();
  await expect(exportProblem(sandbox, await fromTemplate("interactive"), "plain", join(parent, "a/b"))).rejects.toThrow(
    "interactive",
  );
  await expect(
    exportProblem(sandbox, await fromTemplate("multi-pass"), "hydro", join(parent, "c.zip")),
  ).rejects.toThrow("several times");
  expect(readdirSync(parent)).toEqual([]);
});

test("the command says what is lost, and replaces nothing", async () => {
  const [cwd, hydro] = [folderWith(), folderWith(packages.HYDRO)];
  const first = await dicast(["export", hydro, "--format", "icpc"], { cwd });
  expect(first.stdout).toMatch(/4 tests written to icpc\/P1[\s\S]*Subtask 2 no longer depends on 1[\s\S]*same limits/);
  expect(existsSync(join(cwd, "icpc/P1/data/secret/1/1-a.in"))).toBe(true);
  const second = await dicast(["export", hydro, "--format", "icpc"], { cwd });
  expect([second.exitCode, second.stderr]).toEqual([2, expect.stringContaining("already exists")]);
});

test("attachments go along, and plain pairs say that they cannot", async () => {
  const problem = await openProblem(sandbox, folderWith({ ...packages.LUOGU, "attachments/tools/try.py": "print(1)" }));
  for (const [format, folder] of Object.entries({ icpc: "attachments", hydro: "additional_file" })) {
    const { target } = await exported(problem, format);
    expect(readFileSync(join(target, folder, "tools/try.py"), "utf8")).toBe("print(1)");
  }
  expect((await exported(problem, "plain")).losses).toContain("attachments");
});

test.skipIf(lacks("g++") || lacks("python3")).each(["function", "standard"])(
  "an exported %s problem verifies with no warning",
  async (kind) => {
    const cwd = folderWith();
    await dicast(["new", "made", "--kind", kind], { cwd });
    const { target } = await exported(await openProblem(sandbox, join(cwd, "problems/made")), "icpc");
    const { findings } = await verifyProblem(sandbox, target);
    expect(findings.filter(({ level, topic }) => level !== "note" && topic !== "time")).toEqual([]);
  },
);

test("a checker that lacks testlib.h is pointed out", async () => {
  const problem = await openProblem(
    sandbox,
    folderWith({ ...TESTLIB_LIKE, "files/check.cpp": '#include "testlib.h"\n' }),
  );
  expect((await exported(problem, "icpc")).losses).toContain("will not build until testlib.h");
});
