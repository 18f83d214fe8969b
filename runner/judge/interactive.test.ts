import { availableParallelism } from "node:os";
import { afterAll, describe, expect, test } from "vitest";
import { allowedCores, claimCore } from "../sandbox/cores.ts";
import { openSandbox } from "../sandbox/index.ts";
import { lacks } from "../testing/fixtures.ts";
import { HEAD, workspaceWith } from "../testing/sum-problem.ts";
import { Judge, openProblem } from "./judge.ts";

// More slots than cores keep the machine busy, which is when the order of two endings could go either way.
const JOBS = 6;
const REPEATS = Number(process.env.DICAST_TEST_REPEATS ?? JOBS);

const sandbox = await openSandbox({ jobs: JOBS });
const judges = [];
afterAll(async () => {
  await Promise.all(judges.map((judge) => judge.close()));
  await sandbox.close();
});

async function judgeWith(files, settings = "") {
  const workspace = workspaceWith({
    "problem.yaml": `${HEAD.replace("1s", "100ms")}${settings}`,
    "testdata/kept/one.in": "1\n0\n",
    "solutions/reference.ts": undefined,
    ...files,
  });
  judges.push(new Judge(sandbox, await openProblem(sandbox, workspace.folder)));
  return judges.at(-1);
}

async function results(judge, body, { mode = 0, repeats = REPEATS } = {}) {
  const code = `#include <stdio.h>\n#include <stdlib.h>\nint main(void) { int x; ${body} }`;
  const build = await judge.build({ name: "solution.c", bytes: Buffer.from(code) });
  expect(build.ok, build.log).toBe(true);
  const tested = { name: "one", input: Buffer.from(`1\n${mode}\n`) };
  const runs = Array.from({ length: repeats }, () => judge.run(build.program, [tested], { confirm: false }));
  return (await Promise.all(runs)).flat();
}

const verdicts = (all) => [...new Set(all.map(({ verdict }) => verdict))];
const SAY = (text) => `puts("${text}"); fflush(stdout);`;

// Each sends 21 and wants 42. Mode 1 first sends far more than a pipe holds; mode 2 reads slowly and without end.
const INTERACTORS = {
  module: [
    {
      "interactor.ts": `import { accepted, wrong } from "dicast/kit";
export function interact({ input: { a: [mode] }, solution }) {
  for (let line = 0; mode === 1 && line < 100000; line++) solution.send(line);
  while (mode === 2) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, solution.int());
  solution.send(21);
  return solution.int() === 42 ? accepted() : wrong("not 42");
}`,
    },
  ],
  program: [
    {
      "interactor.c": `#include <stdio.h>
#include <unistd.h>
int main(int count, char **args) {
  int n, mode, said;
  fscanf(fopen(args[1], "r"), "%d %d", &n, &mode);
  for (int line = 0; mode == 1 && line < 100000; line++) printf("%d\\n", line);
  while (mode == 2 && scanf("%d", &said) == 1) usleep(1000 * said);
  puts("21");
  fflush(stdout);
  return scanf("%d", &said) == 1 && said == 42 ? 42 : 43;
}`,
    },
    "interactor: { use: interactor.c, protocol: kattis }",
  ],
};

describe.skipIf(lacks("gcc")).each(Object.keys(INTERACTORS))("with an interactor that is a %s", (kind) => {
  const judge = judgeWith(...INTERACTORS[kind]);

  test.each([
    ["a right reply", `scanf("%d", &x); ${SAY(42)}`, 0, "AC"],
    ["rejected, then crashing", `${SAY(1)} while (scanf("%d", &x) == 1); abort();`, 0, "WA"],
    ["rejected, then spinning", `${SAY(1)} for (;;) scanf("%d", &x);`, 0, "WA"],
    ["crashing first", 'scanf("%d", &x); abort();', 0, "RE"],
    ["running out of time first", "for (volatile int i = 0; ; ) i++;", 0, "TLE"],
    ["accepted, then crashing", `${SAY(42)} abort();`, 0, "RE"],
    ["exiting at once while the interactor writes", "", 1, "WA"],
  ])("%s", async (_, body, mode, verdict) => {
    expect(verdicts(await results(await judge, body, { mode }))).toEqual([verdict]);
  });

  test("both waiting is TLE, with a hint about flushing", async () => {
    const all = await results(await judge, 'scanf("%d", &x); puts("42"); scanf("%d", &x);');
    expect(verdicts(all)).toEqual(["TLE"]);
    expect(all.every(({ message }) => message.includes("flushed"))).toBe(true);
  });

  test("one deadline ends a flood and the slow interactor", async () => {
    const all = await results(await judge, 'for (;;) puts("50");', { mode: 2 });
    expect(verdicts(all)).toEqual(["TLE"]);
  });
});

describe.skipIf(lacks("gcc"))("a TypeScript interactor", () => {
  test("gives a two-way transcript, and makes malformed output WA", async () => {
    const [result] = await results(await judgeWith(INTERACTORS.module[0]), SAY("4x2"), { repeats: 1 });
    expect(result).toMatchObject({
      verdict: "WA",
      message: expect.stringContaining('expected an integer, found "4x2"'),
    });
    expect(result.evidence.transcript).toEqual([
      { from: "jury", text: "21" },
      { from: "solution", text: "4x2" },
    ]);
  });

  test.each([
    ["throws", "null.x;"],
    ["loops", "for (;;);"],
  ])("that %s is JE, with its line", async (_, code) => {
    const judge = await judgeWith({ "interactor.ts": `export function interact() {\n  ${code}\n}` });
    const [result] = await results(judge, 'scanf("%d", &x);', { repeats: 1 });
    expect(result).toMatchObject({
      verdict: "JE",
      message: expect.stringContaining("interactor.ts:2: the interactor"),
    });
  });
});

describe.skipIf(lacks("gcc"))("the two sides share a core", () => {
  const CORES = "unsigned long cores[16] = {0}; sched_getaffinity(0, sizeof cores, cores);";
  const pinsHere = () => {
    using claim = claimCore();
    return claim.core !== undefined;
  };
  const DECLARE = "int sched_getaffinity(int, unsigned long, void *);";

  test("with a program", async () => {
    const interactor = `#include <stdio.h>\n${DECLARE}
int main(void) {
  ${CORES}
  int count = 0;
  for (int word = 0; word < 16; word++) {
    unsigned long theirs;
    if (scanf("%lu", &theirs) != 1 || theirs != cores[word]) return 43;
    count += __builtin_popcountl(theirs);
  }
  return count == ${pinsHere() ? 1 : availableParallelism()} ? 42 : 43;
}`;
    const judge = await judgeWith({ "interactor.c": interactor }, INTERACTORS.program[1]);
    const body = `${DECLARE} ${CORES} for (x = 0; x < 16; x++) printf("%lu\\n", cores[x]);`;
    expect(verdicts(await results(judge, body, { repeats: 1 }))).toEqual(["AC"]);
  });

  test("with a TypeScript interactor, which is freed after", async () => {
    const judge = await judgeWith({
      "interactor.ts": `import { wrong } from "dicast/kit";
export function interact({ solution }) {
  solution.int();
  const { availableParallelism } = process.getBuiltinModule("node:os");
  return wrong(process.pid + " " + availableParallelism());
}`,
    });
    const [{ message }] = await results(judge, SAY(1), { repeats: 1 });
    const [pid, cores] = message.split(" ");
    expect(Number(cores)).toBe(pinsHere() ? 1 : availableParallelism());
    await expect.poll(() => allowedCores(pid), { timeout: 30_000 }).toEqual(allowedCores("self"));
  });
});
