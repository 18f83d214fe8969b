import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith } from "../runner/testing/fixtures.ts";
import { cleanText, compare, describeComparison, parseComparison } from "./index.ts";

const check = (checker, answer, output) => compare(parseComparison(checker), Buffer.from(answer), Buffer.from(output));
const clean = (bytes) => Buffer.concat([...(cleanText(bytes) ?? [bytes])]);
const bytes = (text) => Buffer.from(text, "latin1");

describe("verdicts", () => {
  test.each(["1 2\r\n3\r\n", "1 2 \t\n3  \n\n", "1 2\n3", "\ufeff1 2\n3\n"])(
    "%j is as good as the clean text",
    (output) => {
      for (const checker of ["tokens", "tokens:same-lines", "lines", "float", "unordered-tokens", "unordered-lines"]) {
        expect(check(checker, "1 2\n3\n", output).verdict, checker).toBe("AC");
      }
      expect(check("exact", "1 2\n3\n", output).verdict).toBe("WA");
    },
  );

  test.each([
    ["tokens", "1 2\n3\n", "1\n2 3\n", "AC"],
    ["tokens", "12", "1 2", "WA"],
    ["tokens", "", " \n", "AC"],
    ["tokens", "1", "1\0", "WA"],
    ["tokens", "1 2", "1\u00a02", "WA"],
    ["tokens:ignore-case", "Yes [", "yES [", "AC"],
    ["tokens:ignore-case", "[", "{", "WA"],
    ["tokens:same-lines", "1 2\n3\n", " 1  2\n3", "AC"],
    ["tokens:same-lines", "1\n2\n", "1\n\n2\n", "WA"],
    ["tokens:same-space", "1 2\n", "1 2", "WA"],
    ["lines", "1 2\n", "1  2\n", "WA"],
    ["lines", "1\n", " 1\n", "WA"],
    ["lines", "1\n", "\n1\n", "WA"],
    ["lines:keep-trailing-blanks", "1\n", "1\r\n\r\n", "AC"],
    ["lines:keep-trailing-blanks", "1\n", "1 \n", "WA"],
    ["yesno", "YES\nNO\n", "yes No", "AC"],
    ["yesno", "YES\n", "Y", "WA"],
    ["yesno", "YES\n3\n", "YES\n3\n", "JE"],
    ["unordered-tokens", "1 2 2", "2\n1\n2", "AC"],
    ["unordered-tokens", "1 2 2", "1 1 2", "WA"],
    ["unordered-lines", "1 2\n3\n", "3 \n\n1 2", "AC"],
    ["unordered-lines", "1 2\n3\n", "3\n2 1\n", "WA"],
  ])("%s: %j and %j give %s", (checker, answer, output, verdict) => {
    expect(check(checker, answer, output)).toMatchObject({ verdict, credit: verdict === "AC" ? 1 : 0 });
  });

  test.each([
    ["0.5", "nan"],
    ["0.5", "inf"],
    ["0.5", "-Infinity"],
    ["0.5", "1e999"],
    ["-1.5", "1.5"],
    ["16", "0x10"],
    ["0.5", "0,5"],
    ["0", "."],
    ["0", "-"],
    ["1", "1e"],
    ["nan", "0"],
  ])("%s is never %s, whatever the tolerance", (answer, output) => {
    for (const checker of ["float:1e-9", "float:0.9"]) expect(check(checker, answer, output).verdict).toBe("WA");
  });

  test.each([
    ["float:1e-6", "0.1", "0.100001", "AC"],
    ["float:1e-6", "0.1", "0.099999", "AC"],
    ["float:1e-6", "0.1", `0.100001${"0".repeat(200)}1`, "WA"],
    ["float:1e-6", "0", "-0.00", "AC"],
    ["float:1e-6", "0.333333", `0.${"3".repeat(200)}`, "AC"],
    ["float:1e-6", "1e199", `1${"0".repeat(198)}7`, "AC"],
    ["float:1e-6", "3000000", "3000003", "AC"],
    ["float:1e-6", "3000000", "3000003.0000000000001", "WA"],
    ["float:abs=1e-6", "3000000", "3000000.001", "WA"],
    ["float:rel=1e-6", "0", "1e-999999999", "WA"],
    ["float:abs=1e-6", "1e-6", "-1e-999999999", "WA"],
    ["float:abs=1e-6", "1e-6", "1e-999999999", "AC"],
    ["float:1e-6", "1e999999999", "1.000001e999999999", "AC"],
    ["float:1e-6", "1e999999999", "2e999999999", "WA"],
    ["float:abs=0.5", "9007199254740992", "9007199254740993", "WA"],
    ["float:0", "Case 1: 12", "Case 1: +.12E2", "AC"],
    ["float:1e-6", "inf nan", "inf nan", "AC"],
  ])("%s: %s and %s give %s", (checker, answer, output, verdict) => {
    expect(check(checker, answer, output).verdict).toBe(verdict);
  });

  test("tokens, gaps and lines may be longer than any buffer", () => {
    const long = "x".repeat(3_000_000);
    const gap = " ".repeat(3_000_000);
    const folder = folderWith({ ans: `${long}\n1\n`, spaced: `${long}${gap}\n1${gap}`, wrong: `${long}y\n1\n` });
    const file = (name) => ({ path: join(folder, name) });
    for (const checker of ["tokens", "lines", "float", "unordered-tokens", "unordered-lines"]) {
      expect(compare(parseComparison(checker), file("ans"), file("spaced")).verdict, checker).toBe("AC");
      const { verdict, message } = compare(parseComparison(checker), file("ans"), file("wrong"));
      expect(verdict, checker).toBe("WA");
      expect(message.length).toBeLessThan(150);
    }
    expect(compare({ kind: "tokens" }, file("ans"), file("wrong")).difference).toMatchObject({ column: 3_000_001 });
  });

  test("one changed item among a million unordered ones is found", () => {
    const items = Array.from({ length: 1_000_000 }, (_, index) => index % 999_983);
    const changed = items.with(123_456, 123_457).reverse();
    expect(check("unordered-lines", items.join("\n"), items.toReversed().join("\n")).verdict).toBe("AC");
    expect(check("unordered-lines", items.join("\n"), changed.join("\n")).message).toMatch(/^"12345[67]", on line/);
  });
});

describe("explanations", () => {
  test.each([
    ["tokens", "1\n22 33\n", "1\n22 34\n", 'line 2, column 4: expected "33", found "34"'],
    ["tokens", "1\n", "", 'the output is empty: expected "1"'],
    ["tokens", "1\n2\n", "1\n", 'line 2, column 1: expected "2", found the end of the output'],
    ["tokens", "1\n", "1\n\n2", 'line 3, column 1: expected the end of the output, found "2"'],
    ["tokens", "12\n", "123\n", 'line 1, column 1: expected "12", found "123"'],
    ["tokens", "你 好", "你 妈", 'line 1, column 3: expected "好", found "妈"'],
    ["tokens", "Yes", "YES", 'line 1, column 1: expected "Yes", found "YES"; the words differ only in case'],
    [
      "tokens",
      "0",
      "-0.0",
      'line 1, column 1: expected "0", found "-0.0"; the numbers are equal, but written differently',
    ],
    ["tokens", "ab", "a\u200bb\0", 'line 1, column 1: expected "ab", found "a\\u{200B}b\\x00"'],
    [
      "lines",
      "1 2\n3\n",
      "1\n2 3\n",
      "line 1, column 2: expected a space, found the end of the line; only the layout differs",
    ],
    [
      "exact",
      "1\n",
      "1\r\n",
      "line 1, column 2: expected the end of the line, found a carriage return; only the layout differs",
    ],
    ["float", "200", "201", 'line 1, column 1: expected "200", found "201" (off by 1.00, relative 5.00e-3)'],
    ["yesno", "no maybe", "", 'the checker is yesno, but the answer holds "maybe"'],
    ["unordered-tokens", "1 2", "2\n3", '"3", on line 2 of the output, is not in the answer'],
    [
      "unordered-tokens",
      "1 2",
      "2 1 2",
      '"2", on line 1 of the output, is in the output 2 times and in the answer once',
    ],
    ["unordered-lines", "a b\nc\n", "c\n", '"a b", on line 1 of the answer, is missing from the output'],
  ])("%s: %j and %j", (checker, answer, output, message) => {
    expect(check(checker, answer, output).message).toBe(message);
  });

  test("shows two lines on each side of the place", () => {
    expect(check("tokens", "1\n2\n3\n4 5\n6\n7\n8\n", "1\r\n2\r\n3\r\n4\r\n").difference).toEqual({
      line: 5,
      column: 1,
      expected: { firstLine: 2, lines: ["2", "3", "4 5", "6", "7"], mark: { line: 2, start: 2, end: 3 } },
      actual: { firstLine: 3, lines: ["3", "4"] },
    });
  });

  test("a byte that is not text is a wrong answer, and is spelled out", () => {
    const { verdict, message, difference } = check("tokens", "ab\n", bytes("a\xff\xe4\xbd\n"));
    expect(verdict).toBe("WA");
    expect(message).toContain('found "a\\xFF\\xE4\\xBD"');
    expect(difference.actual.lines).toEqual(["a\\xFF\\xE4\\xBD"]);
  });

  test("a preview never cuts a character", () => {
    for (let shift = 0; shift < 12; shift++) {
      const side = `${"a".repeat(shift)}${"汉😀".repeat(100)}`;
      const { message, difference } = check("lines", `${side}\n${side}好${side}`, `${side}\n${side}妈${side}`);
      const { lines, mark } = difference.actual;
      expect([message, ...lines].join("")).not.toMatch(/\\x|\ufffd|\p{Cs}/u);
      expect(lines[1].slice(mark.start, mark.end)).toMatch(/^妈/);
      expect(difference.column).toBe(shift + 201);
    }
  });
});

describe("cleanText", () => {
  const text = "3 汉😀\n\nend\n";
  const windows = text.replaceAll("\n", "\r\n");

  test.each([
    ["CRLF", Buffer.from(windows)],
    ["CRLF written twice", Buffer.from(text.replaceAll("\n", "\r\r\n"))],
    ["CR", Buffer.from(text.replaceAll("\n", "\r"))],
    ["a byte-order mark", Buffer.from(`\ufeff${text}`)],
    ["UTF-16 from PowerShell", Buffer.from(`\ufeff${windows}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\ufeff${windows}`, "utf16le").swap16()],
  ])("%s gives the clean file", (_, saved) => {
    expect(clean(saved).toString()).toBe(text);
  });

  test("leaves clean text alone, and keeps bytes that are not UTF-8", () => {
    expect(cleanText(Buffer.from(text))).toBeUndefined();
    expect(cleanText(new Uint8Array())).toBeUndefined();
    expect(clean(bytes("\xc4\xe3\r\n"))).toEqual(bytes("\xc4\xe3\n"));
  });

  test("pieces stay small in a file of nothing but CRs", () => {
    const pieces = [...cleanText(Buffer.alloc(3_000_000, "\r"))];
    expect(Math.max(...pieces.map((piece) => piece.length))).toBeLessThan(1_000_000);
    expect(Buffer.concat(pieces).equals(Buffer.alloc(3_000_000, "\n"))).toBe(true);
  });

  test.each(["utf8", "utf16le"])("line ends and characters may straddle the pieces of a %s file", (encoding) => {
    const long = `${"-".repeat(600_000)}${"😀a\r\n".repeat(700_000)}`;
    const path = join(
      folderWith({ test: Buffer.from(encoding === "utf8" ? long : `\ufeff${long}`, encoding) }),
      "test",
    );
    expect(clean({ path }).equals(Buffer.from(long.replaceAll("\r", "")))).toBe(true);
  });
});

describe("spellings", () => {
  test.each([
    ["tokens", { kind: "tokens" }],
    ["tokens:ignore-case,same-space", { kind: "tokens", ignoreCase: true, sameSpace: true }],
    ["float:1e-9", { kind: "tokens", absolute: 1e-9, relative: 1e-9 }],
    ["float:abs=0.5,same-lines", { kind: "tokens", absolute: 0.5, sameLines: true }],
    ["float:abs=2,rel=1.5e-5", { kind: "tokens", absolute: 2, relative: 1.5e-5 }],
    ["lines:keep-trailing-blanks", { kind: "lines", keepTrailingBlanks: true }],
    ["unordered-lines", { kind: "unordered-lines" }],
  ])("%s", (text, comparison) => {
    expect(parseComparison(text)).toEqual(comparison);
    expect(describeComparison(comparison)).toBe(text);
  });

  test.each([
    ["float:1e6", "Did you mean 1e-6?"],
    ["float:abs=1E+9", "Did you mean 1e-9?"],
    ["float:4", "Did you mean 1e-4?"],
    ["float:-1e-6", "is not a tolerance"],
    ["float:abs=", "is not a tolerance"],
    ["float:0,001", "decimal point"],
    ["token", 'Did you mean "tokens"?'],
    ["tokens:ignorecase", 'Did you mean "ignore-case"?'],
    ["tokens:1e-6", 'Did you mean "float:1e-6"?'],
    ["exact:constructor", "It has none."],
    ["", "The built-in ones are"],
  ])("%j is refused", (text, message) => {
    expect(() => parseComparison(text)).toThrow(message);
  });
});
