import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DicastError } from "../../base/errors.ts";
import { MiB } from "../../base/units.ts";
import { folderWith } from "../../testing/fixtures.ts";
import { detectFormat } from "./detect.ts";
import * as packages from "./fixtures/packages.ts";
import { readWith } from "./fixtures/read.ts";
import { readLemonContest } from "./lemon.ts";
import { readPackage } from "./read.ts";

const { HYDRO, LUOGU, POLYGON, lemonCase, lemonContest, pairs, polygonXml } = packages;
const PAIRS = pairs({ 1: 1, 2: 2 }, "out");

test.each([
  [packages.ICPC, "icpc"],
  [pairs({ "data/secret/1": 1 }), "icpc"],
  [POLYGON, "polygon"],
  [HYDRO, "hydro"],
  [{ ...PAIRS, "config.yaml": "\uFEFFtime: 1s\n" }, "hydro"],
  [LUOGU, "luogu"],
  [{ ...PAIRS, "checker.cpp": '#include "testlib.h"\n' }, "luogu"],
  [lemonContest({}), "lemon"],
  [PAIRS, undefined],
  [pairs({ "data/1": 1 }), undefined],
  [{ ...PAIRS, "config.yml": "theme: minimal\n" }, undefined],
  [{ ...PAIRS, "tests.yaml": "version: 1\n", "checker.cpp": '#include "testlib.h"\n' }, undefined],
  [
    { "problem.yaml": "version: 1\n", "statement.md": "", "testdata/samples/1.in": "", "checker.cpp": "testlib.h" },
    undefined,
  ],
])("%#: the format is recognised", (files, format) => {
  expect(detectFormat(folderWith(files))).toBe(format);
});

describe("Polygon", () => {
  test("a standard checker becomes a built-in one", async () => {
    expect(await readWith(POLYGON)).toMatchObject({
      id: "double",
      title: "Double & more",
      limits: { timeMs: 1500, memoryBytes: 256 * MiB },
      checker: { kind: "builtin", comparison: { kind: "tokens" } },
      tests: [{ name: "1", sample: true }, { name: "2" }],
      subtasks: [{ points: 100, scoring: "all" }],
      solutions: [{ role: "reference" }, { name: "solutions/small.py", expected: [{ required: ["WA", "PA"] }] }],
    });
  });

  test("groups come after those that they depend on, however indirectly", async () => {
    const tests =
      '<test group="c" points="12.5"/><test group="c" points="37.5"/><test group="b" points="0"/><test group="b" points="50"/><test group="a"/>';
    const group = (name, policy, on) =>
      `<group name="${name}" points-policy="${policy}"><dependencies><dependency group="${on}"/></dependencies></group>`;
    const groups = group("c", "each-test", "b") + group("b", "complete-group", "a");
    expect((await readWith(POLYGON, { "problem.xml": polygonXml({ tests, groups }) })).subtasks).toEqual([
      { name: "a", points: 0, scoring: "sum", tests: ["5"] },
      { name: "b", points: 50, scoring: "all", tests: ["3", "4"], requires: ["a"] },
      { name: "c", points: 50, scoring: "sum", tests: ["1", "2"], weights: [12.5, 37.5], requires: ["a", "b"] },
    ]);
  });
});

describe("Hydro", () => {
  test("limits fall back, and points are shared out", async () => {
    const problem = await readWith(HYDRO);
    expect(problem).toMatchObject({
      id: "P1",
      title: "翻倍",
      statements: [{ language: "zh" }],
      limits: { timeMs: 1500, memoryBytes: 128 * MiB },
    });
    expect(problem.tests.map(({ limits }) => limits)).toEqual([undefined, undefined, { timeMs: 500 }, { timeMs: 500 }]);
    expect(problem.subtasks).toEqual([
      { name: "1", points: 40, scoring: "min", tests: ["a", "b"] },
      { name: "2", points: 60, scoring: "sum", tests: ["c", "d"], weights: [10, 50], requires: ["1"] },
    ]);
  });

  test("with no cases listed, the names make the subtasks, and the last get the odd points", async () => {
    const config = { "config.yaml": "time: 1000\nmemory: 64\nfilename: a\nchecker_type: testlib\nchecker: rcmp6\n" };
    const grouped = await readWith(pairs({ "a1-1": 1, "a1-2": 1, "a2-1": 1, "a10-1": 1 }), config);
    expect(grouped.subtasks.map(({ name, points, scoring }) => `${name} ${points} ${scoring}`)).toEqual([
      "1 33 min",
      "2 33 min",
      "10 34 min",
    ]);
    expect(grouped).toMatchObject({
      io: { input: "a.in", output: "a.out" },
      checker: { comparison: { absolute: 1e-6, relative: 1e-6 } },
    });
    expect((await readWith(pairs({ a1: 1, a2: 1, a10: 1 }), config)).subtasks).toMatchObject([
      { tests: ["a1", "a2", "a10"], weights: [33, 33, 34] },
    ]);
  });
});

describe("Luogu", () => {
  test("a test is configured under the name of either of its files", async () => {
    const { tests, limits, subtasks, checker } = await readWith(LUOGU);
    expect([limits.timeMs, limits.memoryBytes, tests[0].limits]).toEqual([2000, 256 * MiB, { timeMs: 1000 }]);
    expect([subtasks[0].weights, checker.comparison]).toEqual([[30, 70], { kind: "lines" }]);
  });

  test("subtasks are bundled when only that makes 100, and the guess is stated", async () => {
    const config =
      "1.in: {score: 40, subtaskId: 0}\n2.in: {score: 40, subtaskId: 0}\n3.in: {score: 60, subtaskId: 1}\n";
    const { subtasks, notes } = await readWith(pairs({ 1: 1, 2: 2, 3: 3 }, "out"), { "config.yml": config });
    expect(subtasks).toMatchObject([
      { points: 40, scoring: "min" },
      { points: 60, scoring: "min" },
    ]);
    expect(notes).toEqual([expect.stringContaining("worst test")]);
  });
});

describe("LemonLime", () => {
  const second = {
    problemTitle: "Other",
    sourceFileName: "other",
    subFolderCheck: true,
    standardInputCheck: false,
    comparisonMode: 3,
  };

  test("a contest has its contestants and a problem for each task", () => {
    const testCases = [lemonCase(30, ["1", "2"]), lemonCase(70, ["3"], 1)];
    const { title, contestants, tasks } = readLemonContest(
      join(folderWith(lemonContest({}, { ...second, testCases })), "mock.cdf"),
    );
    expect([title, contestants]).toEqual(["Mock", ["张三"]]);
    expect(tasks[0].problem).toMatchObject({
      checker: { comparison: { sameLines: true } },
      subtasks: [{ scoring: "sum", weights: [40, 60] }],
    });
    expect(tasks[1]).toMatchObject({ sourceName: "other", subFolder: true });
    expect(tasks[1].problem).toMatchObject({
      io: { input: "double.in" },
      checker: { comparison: { absolute: 0.001 } },
    });
    expect(tasks[1].problem.subtasks.map(({ tests }) => tests)).toEqual([
      ["1", "2"],
      ["1", "2", "3"],
    ]);
  });

  test("a task's folder stands for the task", async () => {
    const testCases = [{ ...lemonCase(100, []), inputFiles: ["other\\1.in"], outputFiles: ["other\\1.out"] }];
    const folder = folderWith({
      ...lemonContest({}, { ...second, testCases }),
      ...pairs({ "data/other/1": 1 }, "out"),
    });
    expect((await readPackage(undefined, join(folder, "data/other"))).title).toBe("Other");
    await expect(readPackage(undefined, folder)).rejects.toThrow("2 tasks: double, other");
  });

  test("a checker for Windows is built from the source beside it", async () => {
    const { checker } = await readWith(lemonContest({ comparisonMode: 4, specialJudge: "double/spj.exe" }), {
      "data/double/spj.cpp": "",
    });
    expect([checker.protocol, basename(checker.program.path)]).toEqual(["lemon", "spj.cpp"]);
  });
});

const hydro = (config) => ({ ...HYDRO, "testdata/config.yaml": config });
const polygon = (xml) => ({ ...POLYGON, "problem.xml": xml });
const SELF = '<group name="a"><dependencies><dependency group="a"/></dependencies></group>';

test.each([
  [polygon(polygonXml({ judging: 'run-count="2"' })), "run twice"],
  [polygon(polygonXml({}).replace("tests/%02d<", "../%02d<")), "outside the package"],
  [polygon(polygonXml({}).replace("1500", "soon")), "time-limit"],
  [polygon(polygonXml({ tests: '<test group="a" points="1"/>', groups: SELF })), "depends on itself"],
  [polygon("<a>".repeat(100_000)), "is not XML"],
  [polygon('<!DOCTYPE a [<!ENTITY b "c">]><problem>&b;</problem>'), "is not XML"],
  [hydro("type: objective\n"), 'type "objective"'],
  [hydro("time_limit_rate: {java: 2}\n"), "time_limit_rate"],
  [hydro("user_extra_files: [compile.sh]\n"), "compile.sh"],
  [hydro("checker_type: testlib\nchecker: caseicmp\n"), '"caseicmp"'],
  [hydro("checkr_type: strict\n"), 'unknown key "checkr_type"'],
  [hydro("time: 1 minute\n"), "config.yaml:1:1: time"],
  [hydro("cases: [{input: ../problem.yaml, output: a.out}]\n"), "outside the package"],
  [hydro("cases: [{input: a.in}]\n"), "no output file"],
  [hydro("filename: ../a\n"), "not a plain file name"],
  [{ ...LUOGU, "config.yml": "p3.in: {score: 1}\n" }, '"p3.in"'],
  [{ ...LUOGU, "config.yml": "p1.in:\n  score:\n" }, "score: expected a number"],
  [{ ...LUOGU, "config.yml": Buffer.from("\uFEFFp1.in: {score: 1}\n", "utf16le") }, "not UTF-8"],
  [lemonContest({ taskType: 3 }), "communication tasks"],
  [lemonContest({ comparisonMode: 2, diffArguments: "-b" }), "diff -b"],
  [lemonContest({ comparisonMode: 4, specialJudge: "double/spj.exe" }), "Windows program"],
  [lemonContest({ testCases: [lemonCase(1, ["9"])] }), "there is no file"],
  [lemonContest({ testCases: [lemonCase(1, ["1"], 1)] }), "not an earlier one"],
  [{ ...lemonContest({}), "mock.cdf": Buffer.from("2011112700", "hex") }, "old Lemon"],
])("%#: what cannot be honoured is refused by name", async (files, message) => {
  await expect(readWith(files)).rejects.toMatchObject({
    name: "DicastError",
    message: expect.stringContaining(message),
  });
});

const ODD_WORDS = [
  ...[
    "",
    "0",
    "-1",
    "1e999",
    ".nan",
    "0.0001",
    "null",
    "true",
    "[]",
    "{}",
    "[[1]]",
    '""',
    "*a",
    "&a",
    "~",
    "\0",
    "..",
    "/",
  ],
  ...[
    "__proto__",
    "constructor",
    "toString",
    "sample",
    "secret",
    "min",
    "max",
    "avg",
    "break",
    "unbounded",
    "\n",
    "  ",
    "x".repeat(300),
  ],
];

function expectSound({ tests, subtasks, limits, checker, interactor }) {
  const names = tests.map(({ name }) => name);
  expect(new Set(names).size).toBe(names.length);
  expect(new Set(subtasks.flatMap((subtask) => subtask.tests))).toEqual(new Set(names));
  expect(names.length > 0 && Boolean(checker ?? interactor)).toBe(true);
  for (const limit of Object.values(limits)) expect(Number.isSafeInteger(limit) && limit > 0).toBe(true);
  for (const [index, { name, points, requires = [] }] of subtasks.entries()) {
    const earlier = subtasks.slice(0, index).map((subtask) => subtask.name);
    expect(Number.isFinite(points) && points >= 0 && !earlier.includes(name)).toBe(true);
    expect(earlier).toEqual(expect.arrayContaining(requires));
  }
}

test.each([
  ["icpc", packages.ICPC],
  ["scored icpc", packages.ICPC_LEGACY_SCORED],
  ["icpc 2025", packages.ICPC_2025],
  [
    "polygon",
    polygon(
      polygonXml({
        tests: '<test group="a" points="1"/><test group="b" points="2"/>',
        groups: SELF.replace('"a"', '"b"'),
      }),
    ),
  ],
  ["hydro", HYDRO],
  ["luogu", LUOGU],
  ["lemon", lemonContest({ testCases: [lemonCase(30, ["1"]), lemonCase(70, ["2"], 1)] })],
])("a damaged %s package gives a sound problem or a clear error", async (_, files) => {
  const folder = folderWith(files);
  const manifests = Object.keys(files).filter((name) => /\.(ya?ml|xml|cdf|ini|timelimit)$/.test(name));
  const words = manifests.flatMap((name) => files[name].match(/[\w./-]+/g));
  const word = fc.oneof(fc.constantFrom(...ODD_WORDS), fc.constantFrom(...words));
  const edits = fc.array(fc.tuple(fc.nat(), word), { minLength: 1, maxLength: 2 });
  const property = fc.asyncProperty(fc.constantFrom(...manifests), edits, async (name, changes) => {
    const pieces = files[name].split(/([\w./-]+)/);
    for (const [at, replacement] of changes) pieces[(at % pieces.length) | (at % 5 === 0 ? 0 : 1)] = replacement;
    writeFileSync(join(folder, name), pieces.join(""));
    await readPackage(undefined, folder, { tests: false })
      .then(expectSound, (error) => expect(error).toBeInstanceOf(DicastError))
      .finally(() => writeFileSync(join(folder, name), files[name]));
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.DICAST_FUZZ ?? 150) });
});
