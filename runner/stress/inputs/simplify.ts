// The edits that shrinking tries, the boldest first. Whether one helps is for the caller to find out.
import type { Values } from "../../kit/expression.ts";
import type { Block } from "../../kit/schema.ts";
import { ascending } from "../../kit/taste.ts";
import { type Cell, type Change, distanceOf, type Group, groupsOf, rewrite, simplest } from "./cells.ts";
import { type Dimension, dimensionsOf, type Mending, remove } from "./removal.ts";

/** Changes a fresh copy of the input's value in place. */
export type Edit = (values: Values) => void;

/** A long list is cut into at most this many stretches. They get finer as it gets shorter. */
const MAX_STRETCHES = 128;
const MAX_DIMENSIONS = 100;
/** Of each name, this many cells are worked on one by one. */
const SINGLE_CELLS = 40;
/** Lists up to this long are worth the edits that change values while they remove. */
const SHORT = 16;

export const MENDINGS: readonly Mending[] = ["next", "previous", "none"];

/** `[from, count]`: halves, then quarters, and so on. */
function* stretches(length: number, longest: number): Generator<readonly [number, number]> {
  for (let count = longest; count > 0; count = count === 1 ? 0 : Math.min(count - 1, Math.ceil(count / 2))) {
    for (let from = 0; from + count < length && length <= count * MAX_STRETCHES; from += count) yield [from, count];
    yield [length - count, count];
  }
}

/** Values from the simplest up to just short of the cell's own, so that repeating one is a binary search. */
function ladder(cell: Cell): bigint[] {
  const target = simplest(cell);
  const rungs = [target, target + 1n, target - 1n, -cell.value];
  for (let gap = (cell.value - target) / 2n; gap !== 0n; gap /= 2n) rungs.push(cell.value - gap);
  return cell.value === target ? [] : rungs;
}

/** Replaces values by the smallest that are in the same order, with the same ties and signs. */
function compress(block: Block, values: Values, wanted: (cell: Cell) => boolean): void {
  const seen = new Set([0n]);
  rewrite(block, values, (cell) => void (wanted(cell) && seen.add(cell.value)));
  const sorted = [...seen].sort(ascending);
  const zero = sorted.indexOf(0n);
  const ranks = new Map(sorted.map((value, rank) => [value, BigInt(rank - zero)]));
  rewrite(block, values, (cell) => (wanted(cell) ? ranks.get(cell.value) : undefined));
}

export function* simplifications(block: Block, original: Values): Generator<Edit> {
  const dimensions = dimensionsOf(block, original).slice(0, MAX_DIMENSIONS);
  const groups = groupsOf(block, original, SINGLE_CELLS);
  const changing =
    (change: Change): Edit =>
    (values) =>
      rewrite(block, values, change);
  const removing =
    (index: number, from: number, count: number, mending: Mending): Edit =>
    (values) =>
      remove(block, values, dimensionsOf(block, values)[index], from, count, mending);

  function* removals(mending: Mending) {
    // The last sizes are usually those of queries, which are cheap to lose and hold everything else in place.
    const longestFirst = [...dimensions.entries()].reverse().sort(([, a], [, b]) => depth(a) - depth(b));
    for (const [index, { length, spare }] of longestFirst) {
      for (const [from, count] of stretches(length, spare)) yield removing(index, from, count, mending);
    }
  }

  /** Removes one element and makes up for it, as a sum that overflows needs. */
  function* merges(index: number, { length }: Dimension, { name, count, first }: Group): Generator<Edit> {
    const makeUps = [({ max }: Cell) => max, ({ min }: Cell) => min].map((end) =>
      changing((cell) => (cell.name === name ? end(cell) : undefined)),
    );
    for (let from = 0; from < length; from++) {
      const neighbour = from === 0 ? 1 : from - 1;
      const merge = changing((cell) =>
        cell.name === name && cell.at === neighbour ? cell.value + first[from].value : undefined,
      );
      for (const makeUp of [...(count === length ? [merge] : []), ...(from === 0 ? makeUps : [])]) {
        yield (values) => {
          makeUp(values);
          removing(index, from, 1, "next")(values);
        };
      }
    }
  }

  for (const mending of MENDINGS) yield* removals(mending);
  yield (values) => compress(block, values, () => true);
  for (const { name, count, first } of groups) {
    for (const [from, length] of stretches(count, count)) {
      yield changing((cell) =>
        cell.name === name && cell.at >= from && cell.at < from + length ? simplest(cell) : undefined,
      );
    }
    yield (values) => compress(block, values, (cell) => cell.name === name);
    // All move by the same amount, in case it is their differences that matter.
    const furthest = first.reduce((best, cell) => (distanceOf(cell) > distanceOf(best) ? cell : best));
    for (const rung of ladder(furthest)) {
      yield changing((cell) => (cell.name === name ? cell.value + rung - furthest.value : undefined));
    }
  }
  for (const [index, dimension] of dimensions.entries()) {
    for (const group of dimension.length <= SHORT ? groups : []) yield* merges(index, dimension, group);
  }
  const cells = groups.flatMap(({ first }) => first);
  // Equal values move together, in case it is the tie that matters.
  for (const [at, cell] of cells.entries()) {
    const twin = (other: Cell) => other.value === cell.value && other.max === cell.max;
    if (cells.findIndex(twin) < at || cells.findLastIndex(twin) === at) continue;
    for (const rung of ladder(cell)) yield changing((other) => (twin(other) ? rung : undefined));
  }
  for (const { name, first } of groups) {
    for (const cell of first) {
      for (const rung of ladder(cell))
        yield changing((other) => (other.name === name && other.at === cell.at ? rung : undefined));
    }
  }
}

function depth({ place }: Dimension): number {
  let levels = 0;
  for (let scope = place.scope.outer; scope; scope = scope.outer) levels++;
  return levels;
}
