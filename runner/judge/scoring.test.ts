import fc from "fast-check";
import { expect, test } from "vitest";
import { Relevance, scoreSubtasks } from "./scoring.ts";

const OUTCOMES = {
  A: { verdict: "AC", credit: 1 },
  W: { verdict: "WA", credit: 0 },
  P: { verdict: "PA", credit: 0.5 },
  S: { verdict: "SKIPPED", credit: 0 },
};
const subtask = (name, points, scoring, tests, more) => ({ name, points, scoring, tests: [...tests], ...more });
const scores = (subtasks, letters) =>
  scoreSubtasks(subtasks, (name) => OUTCOMES[letters[name]]).map(({ score }) => score);

/** The letters that remain when the results arrive in this order. */
function afterSkipping(subtasks, letters, order = [...letters].map((_, index) => index)) {
  const relevance = new Relevance(
    [...letters].map((_, index) => ({ name: `${index}` })),
    subtasks,
  );
  for (const index of order) if (relevance.matters(index)) relevance.record(index, OUTCOMES[letters[index]]);
  return [...letters].map((letter, index) => (relevance.matters(index) ? letter : "S")).join("");
}

test.each([
  ["all", "AAA", 60],
  ["all", "APA", 0],
  ["min", "APA", 30],
  ["max", "WPW", 30],
  ["sum", "AWP", 30],
])("%s of %s is %i", (scoring, letters, score) => {
  expect(scores([subtask("a", 60, scoring, "012")], letters)).toEqual([score]);
});

test("weights, and stopping at a failure", () => {
  expect(scores([subtask("a", 10, "sum", "012", { weights: [1, 2, 7] })], "AWA")).toEqual([8]);
  expect(scores([subtask("a", 10, "sum", "012", { weights: [1, 2, 7], stopAtFailure: true })], "AWA")).toEqual([1]);
});

test("a test in two subtasks that is skipped in the first still runs for the second", () => {
  const subtasks = [subtask("a", 40, "all", "012"), subtask("b", 60, "all", "23")];
  expect(afterSkipping(subtasks, "WAAA")).toBe("WSAA");
  expect(scores(subtasks, "WSAA")).toEqual([0, 60]);
});

test("dependencies follow verdicts, not points, and are transitive", () => {
  const subtasks = [
    subtask("samples", 0, "all", "0"),
    subtask("a", 50, "sum", "1", { requires: ["samples"] }),
    subtask("b", 50, "sum", "2", { requires: ["a"] }),
  ];
  expect(scores(subtasks, "WAA")).toEqual([0, 0, 0]);
  expect(afterSkipping(subtasks, "WAA")).toBe("WSS");
});

test("skipping never changes a score or the first failure, and does not depend on the order of results", () => {
  const indices = [0, 1, 2, 3, 4, 5, 6, 7];
  const shape = fc.record({
    scoring: fc.constantFrom("all", "min", "max", "sum"),
    tests: fc.subarray(indices.map(String), { minLength: 1 }),
    stopAtFailure: fc.boolean(),
    requires: fc.subarray(["0", "1", "2"]),
  });
  const letters = fc.array(fc.constantFrom(..."AAAAWP"), { minLength: 8, maxLength: 8 }).map((list) => list.join(""));
  const order = fc.shuffledSubarray(indices, { minLength: 8 });
  fc.assert(
    fc.property(fc.array(shape, { minLength: 1, maxLength: 4 }), letters, order, (shapes, full, arrival) => {
      const subtasks = shapes.map((one, index) => ({
        ...one,
        name: `${index}`,
        points: 8,
        requires: one.requires.filter((name) => name < index),
      }));
      const kept = afterSkipping(subtasks, full);
      expect(afterSkipping(subtasks, full, arrival)).toBe(kept);
      expect(scores(subtasks, kept)).toEqual(scores(subtasks, full));
      expect(kept.search(/[WP]/)).toBe(full.search(/[WP]/));
    }),
    { seed: 2, numRuns: 3000 },
  );
});
