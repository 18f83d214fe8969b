import { describe, expect, test } from "vitest";
import { DistinctCounter } from "./distinct.ts";
import { parseNotation } from "./inputs/notation.ts";
import { Workbench } from "./inputs/workbench.ts";
import { shrink } from "./shrink.ts";

/** Searches and shrinks with no processes: `fails` is given the lines of the input, as numbers where they are such. */
async function smallestFailure(notation, fails, seed) {
  const description = parseNotation(notation);
  const workbench = new Workbench({ description });
  const token = (word) => (Number.isNaN(Number(word)) ? word : Number(word));
  const failing = (input) => {
    description.validate(input);
    return fails(
      ...String(input)
        .trimEnd()
        .split("\n")
        .map((line) => line.split(" ").map(token)),
    );
  };
  let index = 0;
  while (!failing(workbench.draw(seed, index).input)) expect(++index).toBeLessThan(3000);
  const { failure } = await shrink(workbench.draw(seed, index), {
    propose: async (request) => workbench.propose(request),
    firstFailure: async (inputs) => inputs.filter(failing).map((input) => ({ input }))[0],
    leaps: 200,
    seed,
    outOfTime: () => false,
  });
  return String(failure.input).trimEnd().replaceAll("\n", " / ");
}

const sum = (items) => items.reduce((total, item) => total + item, 0);
const degrees = (edges) => edges.flat().map((vertex, _, all) => all.filter((other) => other === vertex).length);

function depth(edges, vertex = 1, from = 0) {
  const below = edges.filter((edge) => edge.includes(vertex) && !edge.includes(from));
  return Math.max(0, ...below.map(([u, v]) => 1 + depth(edges, u + v - vertex, vertex)));
}

function hasTriangle(edges) {
  const joined = (a, b) => edges.some(([u, v]) => (u === a && v === b) || (u === b && v === a));
  return edges.some(([u, v]) => edges.flat().some((w) => joined(u, w) && joined(v, w)));
}

const ARRAY = "n:1..300; a[n]:-1e9..1e9";

describe.each([
  ["a sum overflows 32 bits", ARRAY, (_, a) => sum(a) > 2 ** 31 - 1, /^3 \//],
  ["a product overflows 32 bits", "a:1..1e5, b:1..1e5", ([a, b]) => a * b > 2 ** 31 - 1, /^\d{5,6} \d{5,6}$/],
  ["a value passes 2^53", "n:1..1e18", ([n]) => n >= 2 ** 53, /^9007199254740992$/],
  ["all values are negative", ARRAY, (_, a) => Math.max(...a) < 0, /^1 \/ -1$/],
  [
    "a positive maximum is tied",
    ARRAY,
    (_, a) => a.filter((x) => x > 0 && x === Math.max(...a)).length > 1,
    /^2 \/ 1 1$/,
  ],
  ["three values descend", ARRAY, (_, a) => a.some((x, i) => x > a[i + 1] && a[i + 1] > a[i + 2]), /^3 \/ 1 0 -1$/],
  ["an array is too short", ARRAY, ([n]) => n > 100, /^101 \/( 0){101}$/],
  ["k is the last of several", "n:1..300, k:1..n; a[n]:0..9", ([n, k]) => n > 2 && k === n, /^3 3 \/ 0 0 0$/],
  ["matches overlap", "n:1..300; s[n]:a..z", (_, [s]) => /(.)(?!\1)(.)\1\2\1/.test(s), /^5 \/ (ababa|babab)$/],
  ["a word ends in z", "s[1..300]:a..z", ([s]) => /.z$/.test(s), /^az$/],
  [
    "a permutation has a 3-cycle",
    "n:1..99; perm(n)",
    (_, p) => p.some((x, i) => x !== i + 1 && p[p[x - 1] - 1] === i + 1),
    /^3 \//,
  ],
  ["a vertex has four neighbours", "n:2..99; tree(n)", (_, ...edges) => Math.max(...degrees(edges)) > 3, /^5 \//],
  ["a tree is deep", "n:2..99; tree(n)", (_, ...edges) => depth(edges) > 5, /^7 \//],
  ["a parent list is deep", "n:2..99; parents(n)", (_, p) => depth(p.map((x, i) => [x, i + 2])) > 3, /^5 \/ 1 2 3 4$/],
  [
    "a graph has a triangle",
    "n:1..40, m:0..99; graph(n, m, connected)",
    (_, ...edges) => hasTriangle(edges),
    /^3 3 \//,
  ],
  [
    "a query ends on a large value",
    "n:1..99, q:1..99; a[n]:0..99; q*(l:1..n, r:l..n)",
    (_, a, ...queries) => queries.some(([l, r]) => r - l === 2 && a[r - 1] > 70),
    /^3 1 \/ 0 0 71 \/ 1 3$/,
  ],
  [
    "walls touch at a corner",
    "n:1..30, m:1..30; g[n][m]:'.#'",
    (_, ...rows) => rows.some(([row], r) => [...row].some((x, c) => x === "#" && rows[r + 1]?.[0][c + 1] === "#")),
    /^2 2 \/ #\. \/ \.#$/,
  ],
  [
    "state is kept between cases",
    "t:1..20; t*(n:1..50; a[n]:1..9) sum(n)<=100",
    (_, ...lines) => lines.some((line, i) => i % 2 === 1 && line.length > lines[i + 2]?.length),
    /^2 \/ 2 \/ 1 1 \/ 1 \/ 1$/,
  ],
])("%s", (_, notation, fails, smallest) => {
  test("is found and shrunk to its minimum on every seed", async () => {
    for (let seed = 1; seed <= 8; seed++) expect(await smallestFailure(notation, fails, seed)).toMatch(smallest);
  });
});

test("distinct inputs are counted exactly, and then closely", () => {
  const counter = new DistinctCounter();
  const add = (count) => {
    for (let at = 0; at < count; at++) counter.add(Buffer.from(String(at)));
  };
  add(1000);
  add(1000);
  expect(counter.count).toBe(1000);
  add(300_000);
  expect(counter.count / 300_000).toBeCloseTo(1, 1);
});
