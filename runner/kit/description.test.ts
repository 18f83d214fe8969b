import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  array,
  bigint,
  choice,
  generator,
  index,
  input,
  int,
  isInputError,
  parents,
  permutation,
  Random,
  real,
  string,
} from "./index.ts";

const sums = input.line({ n: int(1, 5), k: int(1, "n") }).line({ a: array("n", int(-9, 9)) });

const everything = input
  .line({ n: int(2, 12), m: int(0, 30), x: real(-1, 1, 3), big: bigint("-2^100", "2^100"), side: choice("L", "R") })
  .line({ s: string([0, 6], "a-c") })
  .line({ sentence: string([1, 9], "a b") })
  .line({ p: permutation("n"), last: int(0, 1) })
  .line({ up: parents("n") })
  .line({ rising: array("n", bigint(0, 1e18), { sorted: true, distinct: true }) })
  .grid("cells", "n", 2, int(0, 1))
  .rows("words", "n-1", string("n", ".#"))
  .tree("tree", "n", { w: int(1, 9) })
  .graph("graph", "n", "m", { connected: true })
  .repeat("queries", 3, (query) => query.variant("op", { 1: { l: index("n"), r: int("l", "n") }, ask: {} }))
  .repeat("cases", "n", (one) => one.line({ k: int(1, 20) }).line({ b: array("k", int(1, "k")) }), { sum: { k: 25 } })
  .where("the first cell is free", ({ cells }) => cells[0][0] === 0);

function complaint(description, text) {
  try {
    description.validate(text);
  } catch (error) {
    if (isInputError(error)) return error.message;
    throw error;
  }
}

describe("validate", () => {
  test("returns the typed value", () => {
    expect(sums.validate("3 2\n-9 0 9\n")).toEqual({ n: 3, k: 2, a: [-9, 0, 9] });
  });

  test.each([
    ["6 1\n", "line 1, column 1: n is 6, but must be at most 5"],
    ["2 3\n", "line 1, column 3: k is 3, but must be at most n = 2"],
    ["2 1\n1 -10\n", "line 2, column 3: a is -10, but must be at least -9"],
    ["2 1\n1\n", "line 2, column 2: expected a space and then a, found the end of the line"],
    ["2 1\n1 2 3\n", "line 2, column 4: expected the end of the line, found a space"],
    ["2  1\n", "line 1, column 3: expected k, found a space"],
    ["1 1\r\n1\r\n", "line 1, column 4: expected the end of the line, found a carriage return"],
    ["1 1\n1", "line 2, column 2: expected the end of the line, found the end of the input"],
    ["1 1\n1\n\n", "line 3, column 1: expected the end of the input, found the end of the line"],
    ["1 1\n01\n", 'line 2, column 1: expected a with no leading zero, found "01"'],
    ["1 1\n-0\n", 'line 2, column 1: expected a with no leading zero, found "-0"'],
    ["1 1\n+1\n", 'line 2, column 1: expected an integer for a, found "+1"'],
    ["1 1\n1.0\n", 'line 2, column 1: expected an integer for a, found "1.0"'],
    ["\ufeff1 1\n1\n", 'line 1, column 1: expected an integer for n, found "\\ufeff1"'],
  ])("%j", (text, message) => expect(complaint(sums, text)).toBe(message));

  test.each([
    [{ x: bigint(0, "2^63-1") }, "9223372036854775807", "9223372036854775808"],
    [{ x: bigint(0, 1e18) }, "1000000000000000000", "1000000000000000001"],
    [{ x: int(0, 2 ** 53 - 1) }, "9007199254740991", "9007199254740993"],
    [{ x: real(0, 1, 2) }, "0.25", "0.255"],
    [{ x: real(-1, 1) }, "-0.5", "-0.0"],
    [{ x: real(0, 1) }, "1", "1e0"],
    [{ x: string(2, "a-c") }, "ac", "ad"],
    [{ x: string([1, 2]) }, "zz", "zzz"],
    [{ x: choice(1, 5) }, "5", "3"],
    [{ x: permutation(3) }, "3 1 2", "3 1 1"],
    [{ x: array(3, int(0, 9), { sorted: true }) }, "1 1 2", "1 2 1"],
    [{ x: parents(3) }, "1 2", "2 1"],
  ])("holds field %# to its rule", (fields, good, bad) => {
    expect(complaint(input.line(fields), `${good}\n`)).toBeUndefined();
    expect(complaint(input.line(fields), `${bad}\n`)).toMatch(/^line 1, column \d+: /);
  });

  test.each([
    [{}, "1 2\n2 3\n2 1\n", "line 3, column 1: the edge 2 1 repeats an earlier one"],
    [{}, "1 2\n3 3\n2 3\n", "line 2, column 1: the edge 3 3 is a loop"],
    [{ acyclic: true }, "1 2\n2 3\n3 1\n", "line 3, column 1: the edge 3 1 closes a cycle"],
    [{ bipartite: true }, "1 2\n2 3\n3 1\n", "line 3, column 1: the edge 3 1 closes a cycle of odd length"],
    [{ connected: true }, "1 2\n2 3\n3 1\n", "line 1, column 1: vertex 4 is not connected to vertex 1"],
    [{ acyclic: true, directed: true }, "1 2\n2 3\n3 1\n", "line 1, column 1: the graph has a cycle"],
    [{ acyclic: true, directed: true }, "1 2\n2 3\n1 3\n", undefined],
    [{ loops: true, parallel: true }, "1 1\n1 2\n1 2\n", undefined],
  ])("holds a graph to %j", (shape, text, message) => {
    expect(complaint(input.graph("edges", 4, 3, shape), text)).toBe(message);
  });

  test("holds repeated blocks to their conditions and sums, and to tighter bounds", () => {
    const cases = input
      .line({ t: int(1, 9) })
      .repeat("cases", "t", (one) => one.line({ n: int(1, 9) }).where("n is not t", ({ n, t }) => n !== t), {
        sum: { n: 10 },
      });
    expect(complaint(cases, "2\n1\n2\n")).toBe("line 3, column 1: this must hold: n is not t");
    expect(complaint(cases, "3\n5\n6\n1\n")).toBe("line 3, column 1: the sum of n reaches 11, but must be at most 10");
    expect(complaint(cases, "2\n5\n5\n")).toBeUndefined();
    expect(complaint(cases.narrow({ n: 4 }), "2\n5\n5\n")).toMatch("n is 5, but must be at most 4");
    expect(complaint(cases.narrow({ n: [6, undefined] }), "2\n5\n5\n")).toMatch("at least 6");
    expect(complaint(cases.narrow({ sum_n: 9 }), "2\n5\n5\n")).toMatch("must be at most 9");
    expect(() => cases.narrow({ q: 1 })).toThrow("named q");
  });

  test("refuses a damaged input with an InputError, or else reads what is there", () => {
    const damage = fc.record({
      seed: fc.nat(),
      at: fc.nat(),
      cut: fc.nat(3),
      put: fc.stringMatching(/^[0-9 \n.a-]{0,12}$/),
    });
    const property = fc.property(damage, ({ seed, at, cut, put }) => {
      const text = everything.print(everything.sample(new Random(seed), 3));
      const damaged = text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut);
      if (complaint(everything, damaged) === undefined)
        expect(everything.validate(damaged)).toEqual(everything.parse(damaged));
    });
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });
});

test("parse takes an input as people save it", () => {
  expect(sums.parse("\ufeff2  1 \r\n\r\n 7\n 80")).toEqual({ n: 2, k: 1, a: [7, 80] });
});

test("a mistake in a description is reported where it is made", () => {
  expect(() => input.line({ k: int(1, "n"), n: int(1, 9) })).toThrow("mentions n");
  expect(() => sums.line({ n: int(1, 2) })).toThrow("n is already in use");
  expect(() => input.line({ v: int(1, 9) }).tree("edges", "v")).toThrow("v is already in use");
  expect(() => int(1, 1e18)).toThrow("use bigint()");
  expect(() => bigint(1, 2 ** 63 - 1)).toThrow("not exact");
  expect(() => int(2, 1)).toThrow("is empty");
  expect(() => int(1, "n +")).toThrow('in the bound "n +"');
});

describe("random inputs", () => {
  test("are valid, and survive printing and parsing", () => {
    const property = fc.property(fc.nat(), fc.nat(20), fc.boolean(), (seed, size, smallValues) => {
      const random = new Random(seed);
      const value = size === 0 ? everything.random(random) : everything.sample(random, size, { smallValues });
      expect(everything.validate(everything.print(value))).toEqual(value);
      expect(everything.parse(everything.print(value))).toEqual(value);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test("take the values that are given", () => {
    expect(sums.random(new Random(1), { n: 4 }).a).toHaveLength(4);
    expect(() => sums.random(new Random(1), { nn: 4 })).toThrow("nothing named nn");
  });

  test("spend the whole of a bounded sum when told to be large", () => {
    const cases = input.repeat("cases", 1000, { n: int(1, 1e5) }, { sum: { n: 2e5 } });
    const total = cases.random(new Random(1)).cases.reduce((sum, { n }) => sum + n, 0);
    expect(total).toBeGreaterThan(1.9e5);
  });

  test("give up on a condition that cannot hold, and name it", () => {
    const hopeless = input.repeat("rows", 5, (row) => row.line({ x: int(1, 9) }).where("x is 0", ({ x }) => x === 0));
    expect(() => hopeless.random(new Random(1))).toThrow("x is 0");
  });

  test("can hold a million numbers", () => {
    const large = input.line({ n: int(1, 1e6) }).line({ a: array("n", int(-1e9, 1e9)) });
    expect(large.validate(large.print(large.random(new Random(1), { n: 1e6 }))).a).toHaveLength(1e6);
  });
});

test("the bounds that an input reaches", () => {
  expect(sums.bounds()).toEqual(["n = 1", "n = 5", "k = 1", "k = n", "a = -9", "a = 9"]);
  expect(sums.reached({ n: 2, k: 2, a: [9, 0] })).toEqual(["k = n", "a = 9"]);
  expect(sums.narrow({ n: 2 }).reached({ n: 2, k: 1, a: [0, 0] })).toEqual(["n = 2", "k = 1"]);
});

test("a generator fills in and checks its parameters", () => {
  const echo = generator({ n: [1, 30], walls: [0, 100, 5], kind: ["open", "maze"] }, (_, values) => values);
  const random = new Random(1);
  expect(echo.generate(random)).toEqual({ n: 30, walls: 5, kind: "open" });
  expect(echo.generate(random, { n: "1e1", kind: "maze" })).toEqual({ n: 10, walls: 5, kind: "maze" });
  expect(() => echo.generate(random, { n: 31 })).toThrow("from 1 to 30");
  expect(() => echo.generate(random, { m: 1 })).toThrow("no parameter m");
  expect(echo.sampleParameters(random, 3).n).toBeLessThanOrEqual(3);
});
