import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { afterAll, describe, expect, test } from "vitest";
import { openProblem } from "../../judge/judge.ts";
import { openSandbox } from "../../sandbox/index.ts";
import { folderWith } from "../../testing/fixtures.ts";
import { bareGrading } from "./job.ts";
import { openJudgeQueue } from "./open.ts";
import { JudgeQueue } from "./queue.ts";

describe("turns", () => {
  /** An engine whose jobs end when the test says so. */
  function steered(slots) {
    const [started, running] = [[], new Map()];
    const queue = new JudgeQueue({
      slots: () => slots,
      status: () => ({ workers: [], warnings: [] }),
      close: async () => {},
      run: ({ source }, signal) =>
        new Promise((resolve, reject) => {
          started.push(source.name);
          running.set(source.name, () => resolve(bareGrading(source, "AC", "")));
          signal.addEventListener("abort", () => reject(signal.reason));
        }),
    });
    queue.setProblem({ id: "p" });
    const add = (name, more = {}) =>
      queue.add({ team: name[0], problem: "p", task: { kind: "grade" }, source: () => ({ name }), ...more });
    const finish = async (name) => {
      running.get(name)();
      await setImmediate();
    };
    return { queue, add, finish, started };
  }

  test("another team's job starts at once, however long a flood is", async () => {
    const { add, finish, started } = steered(2);
    for (let count = 0; count < 1000; count++) add(`f${count}`);
    expect(started).toEqual(["f0", "f1"]);
    for (const name of ["a0", "b0", "c0"]) add(name);
    await finish("f0");
    await finish("f1");
    await finish("a0");
    expect(started).toEqual(["f0", "f1", "a0", "b0", "c0", "f2"]);
  });

  test("submissions go before trials, and both before a rejudge, whose sources stay unread", async () => {
    const { add, finish, started, queue } = steered(1);
    for (const name of ["a0", "b0"]) add(name);
    let read = 0;
    for (let id = 0; id < 50_000; id++) add("r", { id, rejudge: true, source: () => ({ name: `r${read++}` }) });
    add("c0", { task: { kind: "samples" } });
    add("d0");
    for (const name of ["a0", "b0", "d0", "c0"]) await finish(name);
    expect(started).toEqual(["a0", "b0", "d0", "c0", "r0"]);
    expect(queue.status()).toMatchObject({ waiting: 49_999, running: [{ id: 0 }] });
  });

  test("a cancelled job has no result and frees its place; a fault is a JE", async () => {
    const { add, queue, started } = steered(1);
    const jobs = ["a0", "b0", "c0", "d0"].map((name, id) => add(name, { id }));
    queue.cancel([0, 2]);
    expect(await Promise.all([jobs[0], jobs[2]])).toEqual([undefined, undefined]);
    await setImmediate();
    expect(started).toEqual(["a0", "b0", "d0"]);
    queue.cancel([1]);
    expect(await add("e0", { problem: "gone" })).toMatchObject({
      verdict: "JE",
      message: expect.stringMatching("gone"),
    });
    await queue.close();
    expect(await Promise.all([jobs[3], add("g0")])).toEqual([undefined, undefined]);
  });
});

describe("the embedded engine", async () => {
  const sandbox = await openSandbox({ jobs: 2 });
  const queue = await openJudgeQueue({ sandbox, folder: folderWith() });
  afterAll(() => queue.close().then(() => sandbox.close()));
  const folder = folderWith({ "1.in": "1\n", "1.out": "2\n", "2.in": "21\n", "2.out": "42\n" });
  const load = async () => {
    const problem = await openProblem(sandbox, folder);
    queue.setProblem({ ...problem, tests: problem.tests.map((test, at) => ({ ...test, sample: at === 0 })) }, "p");
  };
  const judge = (task, code = "print(2 * int(input()))") =>
    queue.add({ team: "a", problem: "p", task, source: () => ({ name: "a.py", bytes: Buffer.from(code) }) });

  test("runs trials on samples or own input alone", async () => {
    await load();
    expect((await judge({ kind: "samples" })).tests).toMatchObject([
      { verdict: "AC", evidence: { output: { text: "2\n" } } },
    ]);
    const own = await judge({ kind: "input", input: Buffer.from("50\n") });
    expect(own).toMatchObject({ verdict: "AC", score: 0, tests: [{ evidence: { output: { text: "100\n" } } }] });
    expect(await judge({ kind: "samples" }, "print(")).toMatchObject({ verdict: "CE", tests: [] });
  });

  test("judges by a problem's new tests once it is replaced", async () => {
    await load();
    expect((await judge({ kind: "grade" })).verdict).toBe("AC");
    writeFileSync(join(folder, "2.out"), "43\n");
    await load();
    expect((await judge({ kind: "grade" })).verdict).toBe("WA");
  });
});
