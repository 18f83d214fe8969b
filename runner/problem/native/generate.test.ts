import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { cacheRoot } from "../../base/cache.ts";
import { openSandbox } from "../../sandbox/index.ts";
import { lacks } from "../../testing/fixtures.ts";
import { HEAD, workspaceWith } from "../../testing/sum-problem.ts";
import { generateTests } from "./generate.ts";
import { keepTest } from "./keep.ts";
import { readNativeProblem } from "./read.ts";

const sandbox = await openSandbox({});
afterAll(() => sandbox.close());

const generate = ({ folder }) => generateTests(sandbox, folder, {});
const members = ({ subtasks }) => Object.fromEntries(subtasks.map(({ name, tests }) => [name, tests]));
const SUBTASKS = `${HEAD}subtasks:
  - { name: small, points: 30, bounds: { n: ..3 }, tests: [random] }
  - { name: large, points: 70, includes: [small], requires: [small], tests: [fixed n=50] }
`;

test("tests are the same in any folder, and a seed gives what it always has", async () => {
  const [first, second] = [workspaceWith(), workspaceWith()];
  await Promise.all([generate(first), generate(second)]);
  expect(first.read("testdata/generated/random-2.in")).toBe(second.read("testdata/generated/random-2.in"));
  expect(first.read("testdata/generated/random-1.in")).toMatchInlineSnapshot(`
    "18
    11 74 260 879 512 242 7 756 929 571 727 551 192 812 985 938 137 836
    "
  `);
  expect(first.read("testdata/generated/fixed-2.ans")).toBe("50000\n");
});

test("only what changed is made again", async () => {
  const workspace = workspaceWith();
  await generate(workspace);
  const made = async () => (await generate(workspace)).made.toSorted();
  expect(await made()).toEqual([]);
  workspace.edit("generators.ts", "export", "// A comment.\nexport");
  expect(await made()).toEqual([]);
  workspace.edit("problem.yaml", "count: 2", "count: 3");
  expect(await made()).toEqual(["random-3.ans", "random-3.in"]);
  workspace.edit("generators.ts", "() => value", "() => Math.min(value, 7)");
  expect(await made()).toEqual(["fixed-1.in", "fixed-2.ans", "fixed-2.in"]);
  workspace.edit("problem.yaml", "count: 3", "count: 2");
  workspace.edit("solutions/reference.ts", ", 0)", ", 1)");
  expect(await made()).toEqual(["fixed-1.ans", "fixed-2.ans", "random-1.ans", "random-2.ans"]);
  expect(existsSync(workspace.path("testdata/generated/random-3.in"))).toBe(false);
});

test("a failure changes no file", async () => {
  const workspace = workspaceWith();
  await generate(workspace);
  const state = () =>
    readdirSync(workspace.path("testdata/generated")).map((name) => workspace.read(`testdata/generated/${name}`));
  const before = state();
  workspace.edit("solutions/reference.ts", "return", "if (a.length === 50) throw new Error('no');\nreturn 1 +");
  await expect(generate(workspace)).rejects.toThrow(/reference threw Error: no, on test fixed-2 \(fixed n=50\)/);
  expect(state()).toEqual(before);
});

test("what was written by hand is never lost", async () => {
  const workspace = workspaceWith({
    "testdata/samples/1.in": "\ufeff2\r\n3 4\r\n",
    "testdata/kept/edge.in": "1\n9\n",
    "testdata/kept/edge.ans": "mine\n",
    "testdata/generated/notes.in": "not generated",
    "testdata/generated/fixed-1.in": "in the way",
  });
  await generate(workspace);
  writeFileSync(workspace.path("testdata/generated/fixed-2.in"), "edited");
  await generate(workspace);
  const aside = readdirSync(workspace.path("testdata/set-aside")).map((name) =>
    workspace.read(`testdata/set-aside/${name}`),
  );
  expect(aside.toSorted()).toEqual(["edited", "in the way"]);
  const files = [
    "samples/1.in",
    "kept/edge.ans",
    "generated/notes.in",
    "generated/sample-1.ans",
    "generated/fixed-1.in",
  ];
  expect(files.map((file) => workspace.read(`testdata/${file}`))).toEqual([
    "\ufeff2\r\n3 4\r\n",
    "mine\n",
    "not generated",
    "7\n",
    "1\n0\n",
  ]);
});

test.each(["2\n3 4", "2 \r\n3 4\t\r\n\r\n \r\n"])("the hand-written test %j is tidied in a copy", async (text) => {
  const workspace = workspaceWith({ "testdata/samples/1.in": text });
  const { tests } = await readNativeProblem(sandbox, workspace.folder);
  expect(readFileSync(tests[0].input.path, "utf8")).toBe("2\n3 4\n");
  expect(workspace.read("testdata/samples/1.in")).toBe(text);
});

test("a kept test joins the subtasks whose bounds it meets", async () => {
  const workspace = workspaceWith({
    "problem.yaml": SUBTASKS,
    "testdata/samples/1.in": "1\n1\n",
    "testdata/kept/short.in": "1\n2\n",
  });
  const kept = keepTest(await readNativeProblem(sandbox, workspace.folder), Buffer.from("4\n1 1 1 1\n"));
  const name = `kept-${/(\w+)\.in$/.exec(kept)[1]}`;
  expect(members(await readNativeProblem(sandbox, workspace.folder))).toEqual({
    samples: ["sample-1"],
    small: ["kept-short", "small-random-1"],
    large: [name, "kept-short", "small-random-1", "large-fixed-1"],
  });
});

test("the lock tells a change of sources from a change of data alone", async () => {
  const workspace = workspaceWith();
  const first = await generate(workspace);
  first.lock.update();
  expect([first.lock.state, (await generate(workspace)).lock.state]).toEqual(["absent", "intact"]);
  workspace.edit("problem.yaml", "value=0", "value=1");
  const second = await generate(workspace);
  expect(second.lock).toMatchObject({ state: "outdated", differing: ["fixed-1.ans", "fixed-1.in"] });
  second.lock.update();
  workspace.edit("testdata/lock.json", /("random-1.in": ")../, "$1zz");
  expect((await generate(workspace)).lock).toMatchObject({ state: "broken", differing: ["random-1.in"] });
  workspace.edit("testdata/lock.json", '"version": 1', '"version": 2');
  await expect(generate(workspace)).rejects.toThrow(/newer than this dicast/);
});

describe("reading", () => {
  test("starts nothing while nothing has changed, and is never stale", async () => {
    const workspace = workspaceWith();
    const cold = await readNativeProblem(sandbox, workspace.folder);
    expect(await readNativeProblem({ hide() {} }, workspace.folder)).toEqual(cold);
    rmSync(workspace.path("testdata/generated/fixed-2.ans"));
    await readNativeProblem(sandbox, workspace.folder);
    expect(workspace.read("testdata/generated/fixed-2.ans")).toBe("50000\n");
    workspace.edit("solutions/reference.ts", ", 0)", ", 1)");
    await readNativeProblem(sandbox, workspace.folder);
    expect(workspace.read("testdata/generated/fixed-2.ans")).toBe("50001\n");
  });

  test("a read-only problem is generated in the cache", async () => {
    const workspace = workspaceWith({ "testdata/samples/1.in": "1\n5\n" });
    chmodSync(workspace.path("testdata/"), 0o555);
    const { tests } = await readNativeProblem(sandbox, workspace.folder).finally(() =>
      chmodSync(workspace.path("testdata/"), 0o755),
    );
    expect(readdirSync(workspace.path("testdata/"))).toEqual(["samples"]);
    expect(tests[0].answer.path.startsWith(cacheRoot())).toBe(true);
    expect(readFileSync(tests[0].answer.path, "utf8")).toBe("5\n");
  });

  test.each([
    [`${HEAD}timelimit: 2s`, /problem.yaml:5:1: unknown key "timelimit". Did you mean "timeLimit"/],
    [`${HEAD}tests: [{ use: random, cuont: 2 }]`, /problem.yaml:5:24: .*Did you mean "count"/],
    [`${HEAD}tests: [random]\nsolutions: { a.cpp: WRONG }`, /expected one of AC, PA, WA/],
    [`${HEAD}tests: [random]\nsolutions: { a.cpp: WA }`, /there is no .*solutions\/a.cpp/],
    ["version: 2\nnovelty: true", /reads only version 1. Upgrade/],
    [HEAD, /tests: there are none/],
    [`${HEAD}tests: [fixd]`, /the generator fixd does not exist. Did you mean "fixed"/],
    [`${HEAD}tests: [fixed 5]`, /"5" in "fixed 5" is not of the form name=value/],
    [`${HEAD}tests: [fixed size=5]`, /no parameter size/],
    [`${HEAD}tests: [random m=5]`, /named m/],
    [`${HEAD}tests: [random]\nchecker: token`, /checker: .*token/],
    [`${HEAD}tests: [random]\nchecker: ../../../../etc/ld.so.conf`, /leads outside|there is no/],
    [`${HEAD}tests: [{ use: random, count: 60000 }, { use: fixed, count: 60000 }]`, /more than 100000/],
    [SUBTASKS.replace("requires: [small]", "requires: [smal]"), /"smal" is not an earlier subtask/],
    [
      SUBTASKS.replace("[random]", "[fixed n=4]"),
      /test small-fixed-1 \(fixed n=4\) is invalid in subtask small: line 1, column 1/,
    ],
  ])("refuses %j", async (text, message) => {
    await expect(readNativeProblem(sandbox, workspaceWith({ "problem.yaml": text }).folder)).rejects.toThrow(message);
  });

  test("refuses a test with no answer", async () => {
    const { folder } = workspaceWith({ "solutions/reference.ts": undefined });
    await expect(readNativeProblem(sandbox, folder)).rejects.toThrow("test fixed-1 of sum has no answer");
  });
});

describe.each([
  ["throws", "null.x;", /threw TypeError/],
  ["loops", "for (;;);", /was still running after 400 ms/],
  ["eats memory", "for (const all = []; ; ) all.push(new Array(1e5).fill(0.5));", /used more than 200 MB/],
  ["eats buffers", "for (const all = []; ; ) all.push(Buffer.alloc(1e6, 1));", /used more than 200 MB/],
  ["exits", "process.exit(0);", /process.exit was called/],
])("code that %s is named with its line", (kind, code, message) => {
  test.each([
    ["generators.ts", 3, "the generator fixed"],
    ["solutions/reference.ts", 2, "the reference"],
  ])("in %s", async (file, line, who) => {
    const limits = kind === "loops" ? "juryTimeLimit: 400ms" : "juryMemoryLimit: 200MB";
    const workspace = workspaceWith({ "problem.yaml": `${HEAD}${limits}\ntests: [{ use: fixed n=5, count: 50 }]` });
    workspace.edit(file, "  return", `  ${code}\n  return`);
    const error = await generate(workspace).catch((error) => error);
    expect(error.message).toContain(`${file}:${line}: ${who} `);
    expect(error.message).toMatch(message);
    expect(error.faults).toHaveLength(1);
  });
});

test.skipIf(lacks("g++", "python3"))("generators, validators and the reference may be programs", async () => {
  const workspace = workspaceWith({
    "input.ts": undefined,
    "generators.ts": undefined,
    "solutions/reference.ts": undefined,
    "gen.py": "import random, sys\nrandom.seed(sys.argv[2])\nprint(random.randint(1, 10**6) * int(sys.argv[1]))\n",
    "valid.py": "import sys\nassert int(input()) <= int(sys.argv[1]), 'too large'\n",
    "solutions/reference.cpp": '#include <cstdio>\nint main() { long n; scanf("%ld", &n); printf("%ld\\n", -n); }',
    "problem.yaml": `${HEAD}validators: [valid.py]
subtasks: [{ name: one, points: 1, validatorArgs: [1000000], tests: [{ use: "gen.py 1 {seed}", count: 2 }] }]`,
  });
  await generate(workspace);
  const [first, second] = [1, 2].map((index) => workspace.read(`testdata/generated/one-gen-${index}.in`));
  expect(first).not.toBe(second);
  expect(workspace.read("testdata/generated/one-gen-1.ans")).toBe(`-${first}`);
  workspace.edit("problem.yaml", "gen.py 1", "gen.py 9999999");
  await expect(generate(workspace)).rejects.toThrow(/is invalid.*valid.py.*too large/s);
  workspace.edit("problem.yaml", "gen.py 9999999", "gen.py x");
  await expect(generate(workspace)).rejects.toThrow(/gen.py: the generator exited with status 1.*line 3/s);
});
