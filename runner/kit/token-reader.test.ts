import fc from "fast-check";
import { expect, test } from "vitest";
import { isClose } from "./judging.ts";
import { Reader, Rejection, readerOf } from "./token-reader.ts";

const output = (text) => readerOf(Buffer.from(text), "the output", "WA");

function inPieces(text, sizes) {
  const bytes = Buffer.from(text);
  let [at, turn] = [0, 0];
  const next = () => {
    const start = at;
    at += sizes[turn++ % sizes.length];
    return bytes.subarray(start, at);
  };
  return new Reader(next, "the output", "WA");
}

test("tokens are the same however the bytes are cut and spaced", () => {
  const token = fc.oneof(fc.maxSafeInteger(), fc.bigInt(), fc.stringMatching(/^[a-zé路]{1,30}$/));
  const blanks = fc.constantFrom(" ", "\n", "\r\n", "\t ", "\n\n");
  const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });
  const property = fc.property(fc.array(fc.tuple(token, blanks)), sizes, fc.boolean(), (tokens, sizes, marked) => {
    const reader = inPieces((marked ? "\ufeff" : "") + tokens.flat().join(""), sizes);
    for (const [value] of tokens) {
      expect(
        { number: () => reader.int(), bigint: () => reader.bigint(), string: () => reader.word() }[typeof value](),
      ).toBe(value);
    }
    expect(reader.atEnd()).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("any bytes give a value or a rejection", () => {
  const method = fc.constantFrom("int", "bigint", "real", "word", "line", "end");
  const property = fc.property(fc.uint8Array(), fc.array(method), (bytes, methods) => {
    const reader = readerOf(bytes, "the output", "WA");
    try {
      for (const name of methods) expect(reader[name]()).not.toBeNaN();
    } catch (error) {
      expect(error).toBeInstanceOf(Rejection);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 2000 });
});

test.each(["+1", "01", "-0", "-", "1.0", "1e3", "0x1", "９", "9007199254740993", "9".repeat(400)])(
  "%s is no int",
  (text) => {
    expect(() => output(text).int(-Infinity, Infinity)).toThrow(Rejection);
  },
);

test.each(["nan", "inf", "Infinity", "1e999", "0x10", "1,5", "."])("%s is no real", (text) => {
  expect(() => output(text).real()).toThrow(/expected a number/);
});

test("a fault names the line, the value and what was found", () => {
  const reader = output("1\n\n12\n");
  reader.int();
  expect(() => reader.int(1, 9, "a row")).toThrow('line 3 of the output: expected a row in 1..9, found "12"');
  expect(() => reader.int(1, 9, "a row")).toThrow("the output ended where a row was expected");
});

test("a fault in the answer is the jury's", () => {
  expect(() => readerOf(Buffer.from("x"), "the answer", "JE").int()).toThrow(
    expect.objectContaining({ verdict: "JE" }),
  );
});

test("lines and choices", () => {
  const reader = inPieces("yes\n  two words \r\nlast", [3]);
  expect([reader.oneOf(["YES", "NO"], { ignoreCase: true }), reader.line(), reader.line()]).toEqual([
    "YES",
    "two words",
    "last",
  ]);
});

test("the boundary of a tolerance is inside", () => {
  expect([isClose(0.100001, 0.1, 1e-6), isClose(0.1000011, 0.1, 1e-6), isClose(Number.NaN, 0, 1)]).toEqual([
    true,
    false,
    false,
  ]);
});
