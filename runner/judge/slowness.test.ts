// Real runs, with the clock replaced: each input states the time that it takes alone, and neighbours make that longer.
import { expect, test } from "vitest";
import { lacks } from "../testing/fixtures.ts";
import { gradeText, sandbox } from "../testing/judging.ts";
import { Slowness } from "./slowness.ts";

const LIMIT_MS = 60_000;
const CONTENTION = 1.8;

/** `costs` are in limits. A pair also gives the input's length. */
async function gradeUnderContention(costs, scoring = "sum") {
  const runsAlone = [];
  const timed = (alone) => (work) =>
    sandbox[alone ? "alone" : "slot"]((slot) =>
      work({
        async run(request) {
          const facts = await slot.run(request);
          const [index, cost] = Buffer.from(request.stdin).toString().split(" ").map(Number);
          if (alone && !facts.stop) runsAlone.push(index);
          const cpuMs = Math.min(cost * LIMIT_MS * (alone ? 1 : CONTENTION), request.limits.cpuMs + 20);
          const stop = facts.stop ?? (cpuMs === request.limits.cpuMs + 20 ? "cpu" : null);
          return { ...facts, cpuMs, wallMs: cpuMs, stop, shared: !alone };
        },
      }),
    );
  // One lane, so that the order of the runs is known.
  const on = {
    jobs: 1,
    confined: true,
    hide() {},
    run: (request) => sandbox.run(request),
    slot: timed(false),
    alone: timed(true),
  };
  const names = costs.map((_, index) => String(index));
  const files = costs.flatMap((each, index) => {
    const [cost, length = 100] = [each].flat();
    return [
      [`${index}.in`, `${index} ${cost} `.padEnd(length)],
      [`${index}.ans`, "3"],
    ];
  });
  const { tests } = await gradeText("a.c", '#include <stdio.h>\nint main() { puts("3"); }', {
    on,
    tests: Object.fromEntries(files),
    limits: { timeMs: LIMIT_MS },
    problem: { subtasks: [{ name: "tests", points: 100, scoring, tests: names }] },
  });
  expect(Math.max(...tests.map(({ cpuMs }) => cpuMs))).toBeLessThanOrEqual(LIMIT_MS + 20);
  return { verdicts: tests.map(({ verdict }) => verdict).join(" "), runsAlone };
}

test.skipIf(lacks("gcc")).each([
  ["that is inside the limit alone", [0.9, 0.1, 0.7], "AC AC AC"],
  ["that is just too slow on one test", [1.1, 0.9, 0.7, 1.5, 0.9], "TLE AC AC TLE AC"],
  ["that is hopeless on a large test", [[9, 1000], 0.9, 9], "TLE AC TLE"],
  ["that is hopeless on one test, after coming near the limit", [0.4, 9, 0.9], "AC TLE AC"],
])("neighbours do not change the verdicts of a program %s", async (_, costs, verdicts) => {
  expect((await gradeUnderContention(costs)).verdicts).toBe(verdicts);
});

test.skipIf(lacks("gcc"))("a brute force holds up the other slots once", async () => {
  expect(await gradeUnderContention([0.1, 9, 9, [90, 1000], 9])).toEqual({
    verdicts: "AC TLE TLE TLE TLE",
    runsAlone: [1],
  });
});

test("being hopeless under one time limit says nothing of a test with another", () => {
  const slowness = new Slowness([{ name: "all", points: 100, scoring: "sum", tests: ["1", "2", "3"] }], false);
  const caseOf = (name, timeMs) => ({ name, input: new Uint8Array(9), limits: { timeMs } });
  slowness.recordHopeless(caseOf("1", 200), "cpu");
  expect([caseOf("2", 200), caseOf("3", 1000)].map((each) => slowness.isHopeless(each, "cpu"))).toEqual([true, false]);
});

test.skipIf(lacks("gcc"))("a subtask that ends at a failure needs no longer run", async () => {
  expect(await gradeUnderContention([0.9, 1.5, 9], "all")).toEqual({ verdicts: "AC TLE SKIPPED", runsAlone: [0, 1] });
});
