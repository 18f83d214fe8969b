import { afterAll, describe, expect, test } from "vitest";
import { DOUBLE, ICPC } from "../problem/formats/fixtures/packages.ts";
import { generateTests } from "../problem/native/generate.ts";
import { openSandbox } from "../sandbox/index.ts";
import { folderWith, lacks } from "../testing/fixtures.ts";
import { HEAD, workspaceWith } from "../testing/sum-problem.ts";
import { suggestLimit } from "./time-margin.ts";
import { verifyProblem } from "./verify.ts";

const sandbox = await openSandbox({});
afterAll(() => sandbox.close());

const TESTS = "tests: [fixed n=1 value=0, fixed n=50]\n";
const plan = (rest, head = HEAD) => `${head}${TESTS}${rest}`;
const solving = (expression) => `export function solve({ n, a }) {
  const sum = a.reduce((total, value) => total + value, 0);
  return ${expression};
}`;
const checking = (body) => `import { accepted, wrong } from "dicast/kit";
export function check({ output, answer }) { ${body} }`;
/** Burns CPU time on the large test, so that it takes as long on any machine. */
const burning = (ms) => `#include <stdio.h>
#include <time.h>
int main(void) {
  int n, value, sum = 0;
  scanf("%d", &n);
  while (n == 50 && clock() < ${ms} * (CLOCKS_PER_SEC / 1000));
  while (scanf("%d", &value) == 1) sum += value;
  printf("%d\\n", sum);
}`;

async function complaints(folder) {
  const { findings, ok } = await verifyProblem(sandbox, folder);
  expect(ok).toBe(findings.every(({ level }) => level !== "error"));
  return findings.filter(({ level }) => level !== "note").map(({ level, message }) => `${level}: ${message}`);
}

const brokenBy = (changes) => complaints(workspaceWith({ "problem.yaml": plan(""), ...changes }).folder);

test("a sound problem has nothing to answer for", async () => {
  const changes = {
    "problem.yaml": plan("solutions: { short.ts: { verdict: WA, score: 0 } }"),
    "solutions/brute.ts": solving("sum"),
    "solutions/short.ts": solving("sum % 1000"),
    "checker.ts": checking('return output.int() === answer.int() ? accepted() : wrong("no");'),
  };
  expect(await brokenBy(changes)).toEqual([]);
});

test.each([
  ["an invalid test", { "testdata/kept/big.in": "1\n1001\n" }, /^error: test kept-big .* is invalid: line 2, column 1/],
  ["duplicate tests", { "testdata/kept/again.in": "1\r\n0\r\n" }, /^warning: duplicate tests: kept-again, fixed-1/],
  [
    "a bound that no test reaches",
    { "problem.yaml": `${HEAD}tests: [fixed n=1 value=0, fixed n=49]` },
    /^warning: no test reaches n = 50$/,
  ],
  [
    "a subtask's bound that none of its tests reaches",
    {
      "problem.yaml": `${HEAD}subtasks:
  - { name: small, points: 1, bounds: { n: ..10 }, tests: [fixed n=1 value=0] }
  - { name: large, points: 1, tests: [fixed n=50] }`,
    },
    /^warning: no test of subtask small reaches n = 10$/,
  ],
  [
    "a wrong solution that nothing kills",
    { "problem.yaml": plan("solutions: { odd.ts: WA }"), "solutions/odd.ts": solving("n === 7 ? -1 : sum") },
    /^error: solutions\/odd.ts is declared to get WA, but no test kills it/,
  ],
  [
    "a solution that fails in another way",
    { "problem.yaml": plan("solutions: { odd.ts: WA }"), "solutions/odd.ts": solving("null.x") },
    /^error: solutions\/odd.ts is declared to get WA, but gets RE on test fixed-1/,
  ],
  [
    "an undeclared solution that fails",
    { "solutions/odd.ts": solving("0") },
    /^error: .* to get AC, but gets WA on test fixed-2/,
  ],
  [
    "a solution that does not compile",
    { "solutions/odd.ts": "export function (" },
    /^error: solutions\/odd.ts does not compile/,
  ],
  [
    "another score",
    {
      "problem.yaml": plan("scoring: sum\nsolutions: { odd.ts: { score: 10..40 } }"),
      "solutions/odd.ts": solving("0"),
    },
    /^error: solutions\/odd.ts is declared to score 10 to 40, but scores 50/,
  ],
  [
    "a sample whose answer the reference does not give",
    { "testdata/samples/1.in": "1\n5\n", "testdata/samples/1.ans": "6\n" },
    /^error: solutions\/reference.ts is declared to get AC, but gets WA on test sample-1/,
  ],
  [
    "a generator that is not deterministic",
    {
      "generators.ts": `import { generator } from "dicast/kit";
export const fixed = generator({ n: [1, 50], value: [0, 1000] }, (random, { n, value }) =>
  ({ n, a: random.array(n, (at) => (at === 0 ? value : Math.floor(Math.random() * 1000))) }));`,
    },
    /^error: the generator fixed is not deterministic: run again, it gave other data for fixed-2/,
  ],
  [
    "a generator program that is seeded by the clock",
    {
      "problem.yaml": plan("").replace("]", ", clock.js]"),
      "clock.js": 'console.log("2\\n1 " + (Math.floor(Date.now() / 1000) % 1000));',
    },
    /^error: the generator clock.js is not deterministic/,
  ],
  [
    "a brute force that disagrees only on small cases",
    { "solutions/brute.ts": solving("n === 3 ? sum + 1 : sum") },
    /^error: the reference and the brute force disagree on a small random case.*\ninput:\n {2}3\n/s,
  ],
  [
    "a checker that accepts empty output",
    { "checker.ts": checking('return output.atEnd() || output.int() === answer.int() ? accepted() : wrong("no");') },
    /^error: the checker accepts empty output/,
  ],
  [
    "a checker that accepts nan",
    {
      "checker.ts": checking('return Math.abs(Number(output.word()) - answer.int()) > 0.5 ? wrong("no") : accepted();'),
    },
    /^error: the checker accepts garbage \(nan\)/,
  ],
  [
    "a description that gives the reference away",
    {
      "input.ts": `import { array, input, int } from "dicast/kit";
import { solve } from "./solutions/reference.ts";
export default input.line({ n: int(1, 50) }).line({ a: array("n", int(0, 1000)) }).where("", (v) => solve(v) >= 0);`,
    },
    /^error: .*input.ts imports .*reference.ts, which a contestant's TypeScript could then read/,
  ],
])("finds %s", async (_, changes, finding) => {
  const found = await brokenBy(changes);
  expect(found.length).toBeGreaterThan(0);
  for (const message of found) expect(message).toMatch(finding);
});

test("finds an interactor that accepts anything", async () => {
  const changes = {
    "interactor.ts": 'import { accepted } from "dicast/kit";\nexport const interact = () => accepted();',
    "solutions/reference.ts": "export function solve() {}",
  };
  expect((await brokenBy(changes))[0]).toMatch(/^error: the interactor accepts empty output/);
});

test("finds data that has left its lock", async () => {
  const workspace = workspaceWith({ "problem.yaml": plan("") });
  (await generateTests(sandbox, workspace.folder, {})).lock.update();
  workspace.edit("testdata/lock.json", /("fixed-1.in": ")../, "$1zz");
  expect(await complaints(workspace.folder)).toEqual([
    expect.stringMatching(/^error: the data differs .*\(fixed-1.in\)/),
  ]);
});

describe.skipIf(lacks("gcc"))("the time limit", () => {
  const timed = (name, ms, declared) => ({
    "problem.yaml": plan(`solutions: { ${name}: ${declared} }`, HEAD.replace("1s", "500ms")),
    "solutions/reference.ts": undefined,
    "solutions/reference.c": burning(0),
    [`solutions/${name}`]: burning(ms),
  });

  test("is too tight", async () => {
    const { findings, suggestedTimeLimitMs } = await verifyProblem(
      sandbox,
      workspaceWith(timed("fair.c", 300, "AC")).folder,
    );
    expect(findings[0].message).toMatch(/^the time limit of 500 ms is too tight: solutions\/fair.c takes 3\d\d ms/);
    expect(suggestedTimeLimitMs).toBe(750);
  });

  test("is measured beyond, for a solution that has to pass and does not", async () => {
    const { ok, suggestedTimeLimitMs } = await verifyProblem(sandbox, workspaceWith(timed("fair.c", 600, "AC")).folder);
    expect({ ok, suggestedTimeLimitMs }).toEqual({ ok: false, suggestedTimeLimitMs: 1500 });
  });

  test("is too loose", async () => {
    const { findings, suggestedTimeLimitMs } = await verifyProblem(
      sandbox,
      workspaceWith(timed("slow.c", 600, "TLE")).folder,
    );
    expect(findings[0].message).toMatch(/^the time limit of 500 ms is too loose: solutions\/slow.c takes 6\d\d ms/);
    expect(suggestedTimeLimitMs).toBe(300);
  });
});

test.each([
  [1000, 100, Infinity, 1000],
  [1000, 1700, Infinity, 4000],
  [2000, 100, 2100, 1000],
  [1000, 600, 1200, 980],
])("for a limit of %i, passing in %i and failing in %d, it suggests %i", (limit, passing, failing, suggested) => {
  expect(suggestLimit(limit, passing, failing)).toBe(suggested);
});

test.skipIf(lacks("python3"))("holds another judge's package to its validators and folders", async () => {
  const folder = folderWith({
    "problem.yaml": "name: Double\n",
    ".timelimit": "5\n",
    "data/secret/1.in": "1\n",
    "data/secret/1.ans": "2\n",
    "data/secret/2.in": "-5\n",
    "data/secret/2.ans": "-10\n",
    "input_validators/positive.py": "import sys\nsys.exit(42 if int(input()) > 0 else 43)\n",
    "submissions/accepted/right.py": "print(2 * int(input()))\n",
    "submissions/accepted/exotic.hs": "main = return ()\n",
    "submissions/wrong_answer/lucky.py": "print(int(input()) * 2)\n",
  });
  expect(await complaints(folder)).toEqual([
    expect.stringMatching(/^error: test secret\/2 is invalid: positive.py/),
    expect.stringMatching(/^error: submissions\/wrong_answer\/lucky.py is declared to get WA.*, but no test kills it/),
    expect.stringMatching(/^warning: submissions\/accepted\/exotic.hs was not tried/),
  ]);
});

test("verify holds a solution to the score in its comment", async () => {
  const scored = (points) => `# @EXPECTED_SCORE@: ${points}\n${DOUBLE.right}`;
  const files = { ...ICPC, "submissions/other/right.py": scored(100), "submissions/other/wrong.py": scored(60) };
  const { findings } = await verifyProblem(sandbox, folderWith(files));
  expect(findings.filter(({ topic, message }) => topic === "solutions" && message.includes("other/"))).toMatchObject([
    { level: "error", message: expect.stringContaining("wrong.py") },
  ]);
});
