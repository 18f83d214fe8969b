import { uniformBigInt } from "pure-rand/distribution/uniformBigInt";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { InputError } from "./errors.ts";
import { expandAlphabet } from "./fields.ts";
import { type Edge, randomGraph, randomTree, type TreeShape } from "./graphs.ts";
import { randomMaze } from "./maze.ts";
import type { GraphShape } from "./schema.ts";

/** Four words that each depend on every character. Loading node:crypto would slow every solution's start. */
function hashSeed(text: string): number[] {
  return [0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344].map((start) => {
    let word = start;
    for (let at = 0; at < text.length + 2; at++) {
      word ^= text.charCodeAt(at) || 0;
      word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
      word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35) + start;
    }
    return word ^ (word >>> 16);
  });
}

/** Seeded randomness. It uses exact arithmetic alone, so a seed gives the same values on every machine. */
export class Random {
  private readonly source: ReturnType<typeof xoroshiro128plusFromState>;

  constructor(...seed: readonly (string | number)[]) {
    this.source = xoroshiro128plusFromState(hashSeed(JSON.stringify(seed.map(String))));
  }

  /** Both ends are included. */
  int(min: number, max: number): number {
    if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max)) {
      throw new Error(`random.int() takes integers within 2^53, not ${min} and ${max}`);
    }
    if (min > max) throw new InputError(`there is no integer from ${min} to ${max}`);
    if (max - min > Number.MAX_SAFE_INTEGER) return Number(this.bigint(min, max));
    return uniformInt(this.source, min, max);
  }

  bigint(min: bigint | number, max: bigint | number): bigint {
    if (min > max) throw new InputError(`there is no integer from ${min} to ${max}`);
    return uniformBigInt(this.source, BigInt(min), BigInt(max));
  }

  real(min = 0, max = 1): number {
    return min + (max - min) * uniformFloat64(this.source);
  }

  chance(probability: number): boolean {
    return this.real() < probability;
  }

  pick<T>(items: ArrayLike<T>): T {
    if (items.length === 0) throw new InputError("there is nothing to pick from");
    return items[this.int(0, items.length - 1)];
  }

  /** A shuffled copy. */
  shuffle<T>(items: Iterable<T>): T[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.int(0, last);
      const moved = result[last];
      result[last] = result[other];
      result[other] = moved;
    }
    return result;
  }

  array<T>(length: number, item: (index: number) => T): T[] {
    const items: T[] = [];
    for (let at = 0; at < length; at++) items.push(item(at));
    return items;
  }

  ints(length: number, min: number, max: number): number[] {
    return this.array(length, () => this.int(min, max));
  }

  grid<T>(rows: number, columns: number, cell: (row: number, column: number) => T): T[][] {
    return this.array(rows, (row) => this.array(columns, (column) => cell(row, column)));
  }

  string(length: number, alphabet = "a-z"): string {
    const letters = expandAlphabet(alphabet);
    return this.array(length, () => this.pick(letters)).join("");
  }

  /** Different integers, in random order. */
  distinct(count: number, min: number, max: number): number[] {
    const available = max - min + 1;
    if (count > available) throw new InputError(`there are not ${count} different integers from ${min} to ${max}`);
    if (count * 3 > available) return this.permutation(available, min).slice(0, count);
    const chosen = new Set<number>();
    while (chosen.size < count) chosen.add(this.int(min, max));
    return [...chosen];
  }

  permutation(length: number, from = 1): number[] {
    return this.shuffle(this.array(length, (at) => from + at));
  }

  /** `parts` integers of at least `min` that add up to `total`, each such list being equally likely. */
  partition(total: number, parts: number, min = 1): number[] {
    const spare = total - parts * min;
    if (spare < 0 || parts < 1) throw new InputError(`${total} cannot be split into ${parts} parts of ${min} or more`);
    const bars = [0, ...Float64Array.from(this.distinct(parts - 1, 1, spare + parts - 1)).sort(), spare + parts];
    return this.array(parts, (at) => min + bars[at + 1] - bars[at] - 1);
  }

  /** Edges on vertices from 1, with labels and order shuffled. Vertex 1 is the path's end, the star's centre or the root. */
  tree(vertices: number, shape: TreeShape = "random"): Edge[] {
    return randomTree(this, vertices, shape);
  }

  /** Edges on vertices from 1. The graph is simple unless `shape` says otherwise. */
  graph(vertices: number, edges: number, shape: GraphShape = {}): Edge[] {
    return randomGraph(this, vertices, edges, shape);
  }

  /** Open cells are true. There is exactly one way between any two of them, and the top left cell is one. */
  maze(rows: number, columns: number): boolean[][] {
    return randomMaze(this, rows, columns);
  }
}
