import fc from "fast-check";
import { expect, test } from "vitest";
import { graphFault } from "./graph-rules.ts";
import { edgeRange, TREE_SHAPES } from "./graphs.ts";
import { Random } from "./index.ts";

const check = (property) => fc.assert(property, { seed: 1, numRuns: 600 });

// Every problem's lock depends on these.
test("a seed gives the same values on every machine", () => {
  const random = new Random("dicast", 1);
  const tree = random.tree(4).map(({ u, v }) => `${u}-${v}`);
  expect(
    [...random.ints(3, 1, 1e9), random.bigint(0n, 2n ** 64n), random.real(), random.string(5), ...tree].join(" "),
  ).toMatchInlineSnapshot(`"675267759 4209744 644835377 12968884898946307595 0.3792254473198937 ldckh 1-4 2-3 3-4"`);
});

test("neighbouring seeds give unrelated first values", () => {
  const counts = new Array(100).fill(0);
  for (let seed = 0; seed < 20_000; seed++) counts[10 * new Random(seed).int(0, 9) + new Random(seed + 1).int(0, 9)]++;
  expect(Math.min(...counts)).toBeGreaterThan(150);
  expect(Math.max(...counts)).toBeLessThan(250);
});

test("every labelled tree is about as likely as any other", () => {
  const counts = new Map();
  const random = new Random(1);
  for (let draw = 0; draw < 8000; draw++) {
    const key = String(
      random
        .tree(4)
        .map(({ u, v }) => 2 ** u + 2 ** v)
        .sort(),
    );
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  expect(counts.size).toBe(16);
  expect(Math.min(...counts.values())).toBeGreaterThan(420);
});

test("trees have their shape", () => {
  const busiest = { path: 2, star: 30, binary: 3 };
  for (const shape of TREE_SHAPES) {
    const edges = new Random(1).tree(31, shape);
    expect(graphFault(31, edges, { connected: true, acyclic: true })).toBeUndefined();
    const degrees = Array.from(
      { length: 32 },
      (_, vertex) => edges.filter(({ u, v }) => u === vertex || v === vertex).length,
    );
    if (shape in busiest) expect(Math.max(...degrees)).toBe(busiest[shape]);
  }
});

test("graphs have their shape at every possible density", () => {
  const flags = ["connected", "directed", "acyclic", "bipartite", "loops", "parallel"];
  const shapes = fc.record(Object.fromEntries(flags.map((flag) => [flag, fc.boolean()])));
  check(
    fc.property(shapes, fc.integer({ min: 1, max: 9 }), fc.nat(90), (shape, vertices, wanted) => {
      const [fewest, most] = edgeRange(vertices, shape);
      const count = Math.min(most, Math.max(fewest, wanted));
      const edges = new Random(wanted).graph(vertices, count, shape);
      expect(edges).toHaveLength(count);
      expect(graphFault(vertices, edges, shape)).toBeUndefined();
    }),
  );
  expect(() => new Random(1).graph(3, 4)).toThrow("no such graph");
});

test("distinct values and partitions", () => {
  check(
    fc.property(fc.integer({ min: 1, max: 20 }), fc.nat(100), fc.nat(2), (count, spare, min) => {
      const random = new Random(count, spare);
      const values = random.distinct(count, -5, count + spare - 6);
      expect(new Set(values.filter((value) => value >= -5 && value <= count + spare - 6)).size).toBe(count);
      const parts = random.partition(count * min + spare, count, min);
      expect(parts.filter((part) => part >= min)).toHaveLength(count);
      expect(parts.reduce((sum, part) => sum + part)).toBe(count * min + spare);
    }),
  );
});

test("a maze's open cells form a tree", () => {
  const maze = new Random(1).maze(7, 9);
  const cells = maze.flatMap((row, r) => row.flatMap((open, c) => (open ? [`${r} ${c}`] : [])));
  const edges = cells.flatMap((cell, at) => {
    const [r, c] = cell.split(" ").map(Number);
    return [`${r + 1} ${c}`, `${r} ${c + 1}`]
      .map((next) => ({ u: at + 1, v: cells.indexOf(next) + 1 }))
      .filter(({ v }) => v > 0);
  });
  expect(cells).toHaveLength(2 * 20 - 1);
  expect(graphFault(cells.length, edges, { connected: true, acyclic: true })).toBeUndefined();
});
