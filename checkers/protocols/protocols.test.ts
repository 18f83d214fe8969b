import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PROTOCOLS } from "./index.ts";

const PATHS = { input: "IN", output: "OUT", answer: "ANS" };

function read(protocol, outcome, fullScore = undefined) {
  return PROTOCOLS[protocol].read({ status: 0, stdout: "", stderr: "", files: {}, ...outcome }, fullScore);
}

test.each([
  ["testlib", { args: ["IN", "OUT", "ANS"] }],
  ["kattis", { args: ["IN", "ANS", "./"], stdin: "output" }],
  ["cms", { args: ["IN", "ANS", "OUT"] }],
  ["lemon", { args: ["IN", "OUT", "ANS", "5", "score", "message"] }],
  ["hustoj", { args: ["IN", "ANS", "OUT"] }],
  ["qduoj", { args: ["IN", "OUT"] }],
  ["oj", { args: ["IN", "OUT", "ANS"] }],
  ["syzoj", { args: [] }],
])("%s gets its files in its own order", (protocol, call) => {
  expect(PROTOCOLS[protocol].check(PATHS, 5)).toEqual(call);
});

describe.each([
  [
    "testlib",
    [
      [{ stderr: "ok 3 numbers" }, "AC", 1, "3 numbers"],
      [{}, "AC", 1, ""],
      [{ status: 1, stderr: "debug\nwrong answer 1 != 2" }, "WA", 0, "1 != 2"],
      [{ status: 2, stderr: "wrong output format Expected integer" }, "WA", 0, "wrong output format Expected integer"],
      [{ status: 3, stderr: "FAIL bad answer" }, "JE", 0, "failed: bad answer"],
      [{ status: 7, stderr: "points 0.25 a quarter" }, "PA", 0.25, "a quarter"],
      [{ status: 7, stderr: "points 1.5" }, "JE", 0, "awarded 1.5 out of 1"],
      [{ status: 7, stderr: "points points_info=x" }, "JE", 0, "not a number"],
      [{ status: 3, stderr: "partially correct (3) low" }, "PA", 0.03, "low"],
      [{ status: 0, stderr: "partially correct (0) nothing" }, "WA", 0, "nothing"],
      [{ status: 1, stderr: "wrong answer found '\rpartially correct (100)'" }, "WA", 0, "found"],
      [{ status: 1, stderr: "Traceback (most recent call last):\nKeyError" }, "JE", 0, "crashed"],
      [{ stdout: "0.0\n", stderr: "translate:wrong" }, "JE", 0, "cms protocol"],
      [{ status: 42 }, "JE", 0, "status 42"],
    ],
  ],
  ["testlib-percent", [[{ status: 7, stderr: "points 40" }, "PA", 0.4, ""]]],
  ["testlib-points", [[{ status: 7, stderr: "points 4" }, "PA", 0.4, ""]]],
  [
    "testlib-hydro",
    [
      [{ status: 7, stderr: "points 0.4" }, "PA", 0.4, ""],
      [{ status: 7, stderr: "points 40" }, "PA", 0.4, ""],
      [{ status: 1, stderr: "partially correct (1) all" }, "AC", 1, "all"],
    ],
  ],
  [
    "kattis",
    [
      [{ status: 42 }, "AC", 1, ""],
      [{ status: 43, files: { "judgemessage.txt": "too short\n" } }, "WA", 0, "too short"],
      [{ status: 0 }, "JE", 0, "not 42 or 43"],
      [{ status: 42, files: { "score.txt": "2.5\n" } }, "PA", 0.25, ""],
      [{ status: 42, files: { "score.txt": "0" } }, "PA", 0, "0 points"],
      [{ status: 42, files: { "score_multiplier.txt": "0.5" } }, "PA", 0.5, ""],
      [{ status: 42, files: { "score.txt": "11" } }, "JE", 0, "11 out of 10"],
      [{ status: 42, files: { "score.txt": "1", "score_multiplier.txt": "1" } }, "JE", 0, "both"],
      [{ status: 43, files: { "score.txt": "1" } }, "JE", 0, "wrote score.txt"],
      [{ status: 43, files: { "nextpass.in": "" } }, "JE", 0, "wrote nextpass.in"],
    ],
  ],
  ["kattis-score", [[{ status: 42 }, "JE", 0, "wrote no score.txt"]]],
  [
    "cms",
    [
      [{ stdout: "1.0\n", stderr: "translate:success\n" }, "AC", 1, "success"],
      [{ stdout: "0.5\n" }, "PA", 0.5, ""],
      [{ stdout: "0\n" }, "WA", 0, ""],
      [{ stdout: "nan\n" }, "JE", 0, "not a number"],
      [{ stdout: "" }, "JE", 0, "not a number"],
      [{ status: 1, stdout: "1.0" }, "JE", 0, "status 1"],
    ],
  ],
  [
    "lemon",
    [
      [{ files: { score: "10", message: "fine" } }, "AC", 1, "fine"],
      [{ files: { score: "3\r\n" } }, "PA", 0.3, ""],
      [{ files: { score: "0" } }, "WA", 0, ""],
      [{ files: { score: "-1" } }, "JE", 0, "-1 out of 10"],
      [{ files: { score: "11" } }, "JE", 0, "11 out of 10"],
      [{}, "JE", 0, "wrote no score"],
    ],
  ],
  ["syzoj", [[{ stdout: "70" }, "PA", 0.7, ""]]],
  ["hustoj", [[{ status: 1, stdout: "no" }, "WA", 0, "no"]]],
])("%s, on a test of 10 points", (protocol, rows) => {
  test.each(rows)("%j is %s", (outcome, verdict, credit, message) => {
    expect(read(protocol, outcome, 10)).toEqual({ verdict, credit, message: expect.stringContaining(message) });
  });
});

test("a Kattis score is a fault on a pass-fail test, and means nothing on a sample", () => {
  const outcome = { status: 42, files: { "score.txt": "3" } };
  expect([read("kattis", outcome).verdict, read("kattis", outcome, 0).verdict]).toEqual(["JE", "AC"]);
});

test("whatever a program leaves behind, the credit fits the verdict", () => {
  const number = fc.oneof(fc.double().map(String), fc.integer({ min: -5, max: 120 }).map(String), fc.string());
  const prefix = fc.constantFrom("", "ok ", "points ", "partially correct (", "FAIL ", "wrong answer ");
  const text = fc.tuple(prefix, number, fc.constantFrom("", ") x", "\n")).map((parts) => parts.join(""));
  const names = fc.constantFrom("score", "score.txt", "score_multiplier.txt", "nextpass.in");
  const outcome = fc.record({
    status: fc.constantFrom(0, 1, 2, 3, 7, 42, 43, 50, 255),
    stdout: text,
    stderr: text,
    files: fc.dictionary(names, number),
  });
  const fits = { AC: (credit) => credit === 1, PA: (credit) => credit >= 0 && credit < 1 };
  const property = fc.property(
    fc.constantFrom(...Object.keys(PROTOCOLS)),
    outcome,
    fc.option(fc.nat(100), { nil: undefined }),
    (...args) => {
      const { verdict, credit } = read(...args);
      return fits[verdict]?.(credit) ?? credit === 0;
    },
  );
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
