import { expect, test } from "vitest";
import { readerOf } from "../runner/kit/token-reader.ts";
import { check } from "./seal/checker.ts";
import seal from "./seal/input.ts";

const input = seal.parse("2 5\n..~.#\n.....\n2 1 2 3\n");

function judge(output, answer = "EE") {
  const readers = {
    output: readerOf(Buffer.from(output), "the output", "WA"),
    answer: readerOf(Buffer.from(answer), "the answer", "JE"),
  };
  try {
    return `credit ${check({ input, pass: 1, ...readers }).credit}`;
  } catch ({ verdict, message }) {
    return `${verdict}: ${message}`;
  }
}

test.each([
  ["EE", "credit 1"],
  ["EWEE", "credit 0.5"],
  ["-1", "WA: the output is -1, but there is a route"],
  ["Ee", "WA: roll 2 is not one of N, E, S and W"],
  ["W", "WA: roll 1 leaves the hall"],
  ["EEEEN", "WA: roll 5 hits the pillar at (1, 5)"],
  ["ENEWSE", "WA: roll 3 stains the carpet at (1, 3)"],
  ["E", "WA: the route ends at (2, 2), not on the decree"],
  ["NESE", "WA: the route ends on the decree, but not with the inked face down"],
])("%s gets %s", (output, result) => {
  expect(judge(output)).toBe(result);
});

test.each(["EWEE", "-1"])("a route that beats the answer %s is the jury's fault", (answer) => {
  expect(judge("EE", answer)).toMatch(/^JE: .*better route/);
});
