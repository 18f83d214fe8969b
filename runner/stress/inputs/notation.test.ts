import fc from "fast-check";
import { expect, test } from "vitest";
import { NotationError } from "../../kit/errors.ts";
import { isInputError, Random } from "../../kit/index.ts";
import { parseNotation } from "./notation.ts";

const EXAMPLES = [
  ["n:1..100, k:1..n; a[n]:-1e9..1e9", "2 2\n-1000000000 7\n", "2 3\n1 7\n"],
  ["n:1..50; s[n]:a..c", "3\nabc\n", "3\nabd\n"],
  ["n:1..9, m:1..9; g[n][m]:0..1", "2 1\n0\n1\n", "2 1\n0 1\n"],
  ["n:2..50, q:1..20; tree(n); q*(u:1..n, v:1..n)", "3 1\n1 2\n3 2\n3 3\n", "3 1\n1 2\n2 1\n3 3\n"],
  ["n:1..9; perm(n); parents(n)", "3\n2 3 1\n1 1\n", "3\n2 3 3\n1 1\n"],
  ["n:1..9, m:0..20; graph(n, m, connected, w:1..5)", "2 1\n1 2 5\n", "2 0\n"],
  ["n:1..9, m:1..9; g[n][m]:'.#'; d:{N,E,S,W}", "1 2\n.#\nE\n", "1 2\n.#\nX\n"],
  ["n:1..1e18, k:1..n", "1000000000000000000 999999999999999999\n", "999999999999999998 999999999999999999\n"],
  ["x:0..1.00, y:-2^3..min(5, 2*3)", "0.25 -8\n", "0.25 6\n"],
  ["s[1..5]:a..z; w[2][1..2]:A..B", "hello\nA\nBB\n", "hellos\nA\nBB\n"],
  ["n:1..9; a[n]:1..20 distinct sorted; (n-1)*(x:1..n)", "2\n1 5\n2\n", "2\n5 5\n2\n"],
  ["t:1..5; t*(n:1..9; a[n]:0..n) sum(n)<=5", "2\n1\n0\n1\n1\n", "2\n3\n0 0 0\n3\n0 0 0\n"],
  ["n:2..9; 2*(add, x:1..n | 2, l:1..n, r:l..n | pop)", "3\nadd 1\n2 2 3\n", "3\npop\n2 3 2\n"],
  ["a:1..9, b:1..9, a!=b; c:a..b+9", "1 2\n11\n", "2 2\n5\n"],
  ["l:1..5, r:l..9\nx:l..r;\n", "2 3\n3\n", "2 3\nm\n"],
  [`d:{"L",'R'}; 1*("?", x:1..2 | '!')`, "L\n? 1\n", '"L"\n!\n'],
  ["t:1; a[3]:7", "1\n7 7 7\n", "2\n7 7 7\n"],
];

test.each(EXAMPLES)("%s", (text, valid, invalid) => {
  const description = parseNotation(text);
  expect(description.print(description.validate(valid))).toBe(valid);
  expect(() => description.validate(invalid)).toThrow(/^line \d/);
  for (let seed = 0; seed < 50; seed++)
    description.validate(description.print(description.sample(new Random(seed), 5)));
});

// The mark stands before the character at fault.
test.each([
  ["n:1..9; a[¦m]:1..9", "m is not a number"],
  ["n:1..9; a[n¦:1..9", 'expected "]"'],
  ["n:¦9..1", "is empty"],
  ["n:1..¦", "expected a number or a name"],
  ["n¦", 'expected ":"'],
  ["n:1..9 ¦m:1..9", 'expected "," or ";"'],
  ["n:1..9, ¦n:1..9", "already in use"],
  ["n:1..9; r:¦l..n", "l is not a number"],
  ["n:1..9; a[n]:1..9; b[¦a]:1..9", "a is not a number"],
  ["n:1..9, ¦g[n][n]:0..1", "lines of its own"],
  ["n:1..9; n*(x:1..9¦", 'expected ",", ";" or ")"'],
  ["n:1..9; graph(n, n, ¦conected)", "expected connected"],
  ["a[¦1e9]:1..9", "a length is"],
  ["s[3]:¦'ab", "never closed"],
  ["x:1..¦9^9^9", "too large"],
  ["¦", "expected an item"],
])("%s is refused at its mark", (marked, message) => {
  const parse = () => parseNotation(marked.replace("¦", ""));
  expect(parse).toThrow(
    expect.objectContaining({ offset: marked.indexOf("¦"), message: expect.stringContaining(message) }),
  );
});

test("a damaged description is refused at a character, or gives valid inputs", () => {
  const pieces = [..."()[]{},;:*|-/^'<=0nx ", "..", "1e", "tree(", "sum(n)<=", "0.5", "__proto__", "constructor"];
  const damage = fc.tuple(
    fc.constantFrom(...EXAMPLES),
    fc.nat(70),
    fc.nat(3),
    fc.array(fc.constantFrom(...pieces), { maxLength: 3 }),
  );
  const property = fc.property(damage, ([[text], at, cut, put]) => {
    let description: ReturnType<typeof parseNotation> | undefined;
    let printed: string;
    try {
      description = parseNotation(text.slice(0, at) + put.join("") + text.slice(at + cut));
      printed = description.print(description.sample(new Random(at), 3));
    } catch (error) {
      return description ? isInputError(error) : error instanceof NotationError;
    }
    description.validate(printed);
  });
  fc.assert(property, { seed: 1, numRuns: 6000 });
});
