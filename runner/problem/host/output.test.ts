import { expect, test } from "vitest";
import { outputBytes } from "./output.ts";

test.each([
  [5, "5\n"],
  [2n ** 64n, "18446744073709551616\n"],
  [-0, "0\n"],
  [1e21, "1000000000000000000000\n"],
  [2 ** -24, "0.000000059604644775390625\n"],
  [["YES", [1, 2], new Int32Array([3, 4])], "YES\n1 2\n3 4\n"],
  [[0, []], "0\n\n"],
  [[], ""],
  ["a\nb\n", "a\nb\n"],
])("%s is printed as %j", (value, text) => {
  expect(Buffer.from(outputBytes(value)).toString()).toBe(text);
});

test.each([undefined, Number.NaN, Infinity, [[null]], {}, true])("%s is refused", (value) => {
  expect(() => outputBytes(value)).toThrow(/where text, a number or an array of them was expected/);
});
