import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith } from "../runner/testing/fixtures.ts";
import { WINDOW_BYTES } from "./cursor.ts";
import { compare, describeComparison, parseComparison } from "./index.ts";

const NUMBER = /^([-+]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([-+]?\d+))?$/i;
const SCALE = 400;

/** The number times 10^SCALE. */
function scaled(text) {
  const [, sign, whole, fraction, exponent = 0] = NUMBER.exec(text);
  return BigInt(sign + whole + fraction) * 10n ** BigInt(SCALE + Number(exponent) - fraction.length);
}

function sameToken({ ignoreCase, absolute, relative }, expected, found) {
  if ((absolute ?? relative) !== undefined && NUMBER.test(expected) && NUMBER.test(found)) {
    const size = (value) => (value < 0n ? -value : value);
    const error = size(scaled(expected) - scaled(found));
    const share = (scaled(String(relative ?? 0)) * size(scaled(expected))) / 10n ** BigInt(SCALE);
    return error <= scaled(String(absolute ?? 0)) || error <= share;
  }
  const fold = (token) => (ignoreCase ? token.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : token);
  return fold(expected) === fold(found);
}

/** Each rule as one would write it with no thought for memory or speed. Texts are Latin-1, a character to a byte. */
function twin(rule, answer, output) {
  const tokens = (text) => text.match(/[^ \t-\r]+/g) ?? [];
  const same = (cut, equal = (left, right) => left === right) => {
    const [left, right] = [answer, output].map((text) => cut(text.replace(/^\xef\xbb\xbf/, "")));
    return left.length === right.length && left.every((item, index) => equal(item, right[index]));
  };
  const trimmed = (text) =>
    text.split("\n").map((line) => line.replace(rule.keepTrailingBlanks ? /\r+$/ : /[ \t\r]+$/, ""));
  if (rule.kind === "exact") return answer === output;
  if (rule.kind === "lines") return same((text) => [trimmed(text).join("\n").replace(/\n+$/, "")]);
  if (rule.kind === "unordered-tokens") return same((text) => tokens(text).sort());
  if (rule.kind === "unordered-lines") return same((text) => trimmed(text).filter(Boolean).sort());
  const lineNumbers = (text) => text.split("\n").flatMap((line, index) => tokens(line).map(() => index));
  if (rule.sameSpace && !same((text) => text.split(/[^ \t-\r]+/))) return false;
  if (rule.sameLines && !same(lineNumbers)) return false;
  return same(tokens, (expected, found) => sameToken(rule, expected, found));
}

const tolerance = fc.constantFrom(undefined, undefined, 0, 0.1, 0.5, 1e-6);
const tokenRule = fc.record({
  kind: fc.constant("tokens"),
  ignoreCase: fc.boolean(),
  sameLines: fc.boolean(),
  sameSpace: fc.boolean(),
  absolute: tolerance,
  relative: tolerance,
});
const rule = fc.oneof(
  { arbitrary: tokenRule, weight: 3 },
  fc.record({ kind: fc.constant("lines"), keepTrailingBlanks: fc.boolean() }),
  fc.record({ kind: fc.constantFrom("exact", "unordered-tokens", "unordered-lines") }),
);

const SPACES = ["", " ", "  ", "\t", "\n", "\n\n", "\r\n", " \n", "\r", "\v"];
const WORDS = ["a", "A", "b", "1", "1.0", "1.1", "+1.", "0", "-0", ".9", "1e0 ", "1E-1 ", "-", "\xff", "\xef\xbb\xbf"];

/** Two texts that mostly agree, since unrelated ones differ in the first byte and test nothing. */
const nearPair = fc
  .array(
    fc
      .constantFrom(SPACES, WORDS)
      .chain((pieces) => fc.tuple(fc.constantFrom(...pieces), fc.option(fc.constantFrom(...pieces), { freq: 2 }))),
    { maxLength: 7 },
  )
  .map((parts) => [parts.map(([piece]) => piece).join(""), parts.map(([piece, other]) => other ?? piece).join("")]);

const latin1 = (text) => Buffer.from(text, "latin1");

test("every rule agrees with its naive twin, and explains a rejection in valid text", () => {
  let acceptedThoughDifferent = 0;
  fc.assert(
    fc.property(rule, nearPair, (comparison, [answer, output]) => {
      const { verdict, message, difference } = compare(comparison, latin1(answer), latin1(output));
      expect(verdict).toBe(twin(comparison, answer, output) ? "AC" : "WA");
      if (verdict === "AC" && answer !== output) acceptedThoughDifferent++;
      const shown = [message, ...(difference?.expected.lines ?? []), ...(difference?.actual.lines ?? [])];
      expect(shown.join("")).not.toMatch(/[\p{C}\ufffd]/u);
    }),
    { seed: 1, numRuns: 20_000 },
  );
  expect(acceptedThoughDifferent).toBeGreaterThan(1000);
});

test("numbers at and around the boundary agree with exact arithmetic", () => {
  const nudge = fc.tuple(fc.integer({ min: -1, max: 1 }), fc.nat(40));
  const units = fc.bigInt({ min: -(10n ** 20n), max: 10n ** 20n });
  const spell = (value, power) => `${value}e${power}`;
  fc.assert(
    fc.property(
      units,
      fc.integer({ min: -30, max: 30 }),
      fc.constantFrom("absolute", "relative"),
      fc.constantFrom(1n, -1n),
      nudge,
      (value, power, kind, side, [by, place]) => {
        const expected = value * 10n ** BigInt(power + 50);
        const edge = expected + side * (kind === "absolute" ? 10n ** 44n : expected / 10n ** 6n);
        const [answer, output] = [spell(value, power), spell(edge + BigInt(by) * 10n ** BigInt(place), -50)];
        const comparison = { kind: "tokens", [kind]: 1e-6 };
        expect(compare(comparison, latin1(answer), latin1(output)).verdict).toBe(
          twin(comparison, answer, output) ? "AC" : "WA",
        );
      },
    ),
    { seed: 2, numRuns: 5000 },
  );
});

test("many lines of decimals, padded and rounded in different ways, agree with the twin", () => {
  const lineEnd = fc.constantFrom("\n", "\n", "\r\n", " \n", " ");
  const tail = fc.stringMatching(/^[0159]{0,8}$/);
  const head = fc.constantFrom("0.", "-12.5", "3.00", "7.123456", "x1.25", "1.2.3", "--1.5", ".5", "1e1.5", "40");
  const line = fc.tuple(head, tail, fc.option(tail, { freq: 2 }), lineEnd, fc.option(lineEnd, { freq: 2 }));
  fc.assert(
    fc.property(rule, fc.array(line, { maxLength: 5 }), (comparison, drawn) => {
      // The shortcuts keep away from both ends of a text.
      const filler = ["0 ".repeat(20), "", null, "\n", null];
      const lines = [filler, ...drawn, filler];
      const answer = lines.map(([shared, digits, , end]) => shared + digits + end).join("");
      const output = lines
        .map(([shared, digits, other, end, otherEnd]) => shared + (other ?? digits) + (otherEnd ?? end))
        .join("");
      expect(compare(comparison, latin1(answer), latin1(output)).verdict).toBe(
        twin(comparison, answer, output) ? "AC" : "WA",
      );
    }),
    { seed: 6, numRuns: 20_000 },
  );
});

test("a file gives the same result as its bytes, wherever the window's edge falls", () => {
  const folder = folderWith();
  const file = (name, content) => {
    writeFileSync(join(folder, name), content);
    return { path: join(folder, name) };
  };
  const padding = fc.tuple(fc.constantFrom("", "\xef\xbb\xbf"), fc.constantFrom("1234 67\n", "12345678"), fc.nat(16));
  fc.assert(
    fc.property(rule, nearPair, padding, (comparison, pair, [mark, filler, shift]) => {
      const lead = mark + filler.repeat(WINDOW_BYTES / filler.length).slice(shift);
      const [answer, output] = pair.map((text) => latin1(lead + text));
      expect(compare(comparison, file("ans", answer), file("out", output))).toEqual(
        compare(comparison, answer, output),
      );
    }),
    { seed: 3, numRuns: 100 },
  );
});

test("a description parses back to the same comparison, and any other text is parsed or refused with a message", () => {
  const withoutDefaults = (comparison) =>
    Object.fromEntries(Object.entries(comparison).filter(([, value]) => value !== false));
  fc.assert(
    fc.property(rule, (comparison) => {
      expect(parseComparison(describeComparison(comparison))).toEqual(withoutDefaults(comparison));
    }),
    { seed: 4 },
  );
  const part = fc.oneof(
    fc.constantFrom("float", "lines", ":", ",", "abs=", "1e", "-", "6", "."),
    fc.string({ maxLength: 2 }),
  );
  fc.assert(
    fc.property(fc.array(part), (parts) => {
      try {
        parseComparison(parts.join(""));
      } catch (error) {
        expect(error.constructor).toBe(Error);
      }
    }),
    { seed: 5, numRuns: 2000 },
  );
});
