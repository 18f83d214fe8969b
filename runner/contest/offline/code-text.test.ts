import fc from "fast-check";
import { expect, test } from "vitest";
import { activeText, openingsIn } from "./code-text.ts";

const opened = (text, family = "cpp") =>
  openingsIn(activeText(text, family, false)).map(
    ({ direction, name, muddled }) => `${direction} ${name}${muddled ? "!" : ""}`,
  );

test.each([
  ['freopen ( "a.in" , "r" , stdin ); /* freopen("a.out","w",stdout); */', ["input a.in"]],
  ['freopen("a.in","w",stdin); freopen("a.out","w",stdin);', ["input a.in!", "output a.out!"]],
  ['freopen("a.in","w",stdout); freopen("log.txt","w",stderr);', ["output a.in"]],
  ['#ifdef LOCAL\nfreopen("1.in","r",stdin);\n#else\nfreopen("a.in","r",stdin);\n#endif', ["input a.in"]],
  ['#define LOCAL\n#if defined(LOCAL)\nfreopen("1.in","r",stdin);\n#endif', ["input 1.in"]],
  ['#define F(x) freopen(#x".in","r",stdin)', ["input undefined"]],
  ['ifstream in("data"); ofstream out("D:\\\\a.txt"); puts("// not a comment");', ["input data", "output D:\\\\a.txt"]],
  ['FILE *f = fopen("a", "rb"), *g = fopen("b", "w");', ["input a", "output b"]],
  [`char c = '"'; ifstream in("a.in");`, ["input a.in"]],
])("the files that %s opens", (text, expected) => {
  expect(opened(text)).toEqual(expected);
});

test("Pascal's comments and Python's are its own", () => {
  expect(opened("{ assign(input,'x') } assign(output, 'a.ou'); (* 'b.in' *)", "pascal")).toEqual(["output a.ou"]);
  expect(opened("n = a // 2; f = open('a.in') # open('b.in')", "python")).toEqual(["input a.in"]);
});

test("blanking keeps every offset, whatever the text", () => {
  const piece = fc.constantFrom(
    ..."\"'\\/*{}(),\n #a".split(""),
    "#if 0",
    "#else",
    "#endif",
    "freopen(",
    ".in",
    "\xd5",
  );
  const property = fc.property(
    fc.array(piece, { maxLength: 60, size: "max" }),
    fc.constantFrom("c", "pascal", "python"),
    (pieces, family) => {
      const text = pieces.join("");
      const code = activeText(text, family, false);
      expect([...code].every((character, at) => character === " " || character === text[at])).toBe(true);
      expect(code).toHaveLength(text.length);
      expect(openingsIn(code).every(({ start, end }) => start < end && end <= text.length)).toBe(true);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
