import { TREE_SHAPES, type TreeShape } from "./graphs.ts";
import type { Random } from "./random.ts";
import { allSteps, type Block, remembered, sizeNames } from "./schema.ts";

/** How the free choices in a random input are made. Letters and words are chosen as integers too. */
export interface Taste {
  /** A length, or an integer that is the length of something. */
  size(random: Random, name: string, min: number, max: number): number;
  int(random: Random, name: string, min: number, max: number): number;
  bigint(random: Random, name: string, min: bigint, max: bigint): bigint;
  /** May reorder the items of an array or the letters of a string. */
  arrange<T>(random: Random, items: T[], distinct: boolean): T[];
  tree(random: Random): TreeShape;
}

export const EVEN: Taste = {
  size: (random, _, min, max) => random.int(min, max),
  int: (random, _, min, max) => random.int(min, max),
  bigint: (random, _, min, max) => random.bigint(min, max),
  arrange: (_, items) => items,
  tree: () => "random",
};

const MAX_TOKENS = 2_000_000;

export const ascending = <T>(a: T, b: T) => (a < b ? -1 : a > b ? 1 : 0);

/** Picks from a range. It keeps its habit for a whole input, so that an array is all small, or all near the top. */
type Habit = (random: Random, min: number, max: number) => number;

const clamp = (value: number, min: number, max: number) => Math.max(min, Math.min(max, value));
const even: Habit = (random, min, max) => random.int(min, max);

function around(centre: (min: number, max: number) => number, reach: number): Habit {
  return (random, min, max) => {
    const middle = clamp(centre(min, max), min, max);
    return random.int(Math.max(min, middle - reach), Math.min(max, middle + reach));
  };
}

const anyMagnitude: Habit = (random, min, max) => {
  const bits = Math.abs(max > -min ? max : min).toString(2).length;
  return around(() => 0, Number(1n << BigInt(random.int(0, bits))))(random, min, max);
};

const between = (share: number) => (min: number, max: number) => Math.floor(min + share * (max - min + 1));

const HABITS: readonly ((random: Random, size: number) => Habit)[] = [
  () => even,
  () => even,
  // Small values, and so ties.
  (random) => around(() => 0, random.int(1, 3)),
  (random, size) => around(() => 0, random.int(2, 2 * size + 6)),
  // Sparse or dense: nearly always the same end.
  (random) => {
    const [top, rare] = [random.chance(0.5), random.pick([0.03, 0.1, 0.2])];
    return (draws, min, max) => (draws.chance(rare) ? draws.int(min, max) : top ? max : min);
  },
  (random) => {
    const [top, rare] = [random.chance(0.5), random.pick([0.05, 0.1, 0.2, 0.3])];
    return (draws, min, max) => (draws.chance(rare) === top ? min : max);
  },
  // Large enough to overflow.
  (random) => around(between(random.pick([0, 1, 1])), random.int(0, 3)),
  // Boundaries.
  () => (draws, min, max) => clamp(draws.pick([min, max, min, max, min + 1, max - 1, 0, 1, -1]), min, max),
  // All equal, or a few values that repeat.
  (random) => {
    const pool = random.array(random.int(1, 3), () => between(random.real()));
    return (draws, min, max) => clamp(draws.pick(pool)(min, max), min, max);
  },
  () => anyMagnitude,
];

/** The most lengths that multiply: 1 for an array, 2 for a grid or for arrays in repeated cases. */
const dimensions: (block: Block) => number = remembered((block) => {
  const depths = block.map((step): number => {
    if (step.kind === "repeat") return 1 + dimensions(step.block);
    if (step.kind === "rows") return step.field.kind === "array" || step.field.kind === "string" ? 2 : 1;
    return step.kind === "line" && step.fields.some(([, { kind }]) => kind === "array" || kind === "string") ? 1 : 0;
  });
  return Math.max(0, ...depths);
});

/** The names that count the edges of a graph and not its vertices. They need room to grow past the vertices. */
const edgeCounts = remembered((block) =>
  allSteps(block).flatMap((step) =>
    step.kind === "repeat" && step.graph
      ? step.count.names.filter((name) => !step.graph?.vertices.names.includes(name))
      : [],
  ),
);

/** The longest that any one length may be. Where lengths multiply they grow more slowly, and so the total stays near `size`. */
function reachOf(block: Block, size: number): number {
  const power = Math.max(1, dimensions(block));
  const tokens = Math.min(power === 1 ? size : 64 * size, MAX_TOKENS);
  return Math.min(size, Math.round(tokens ** (1 / power)));
}

/** The taste of someone who is looking for bugs. `smallValues` suits a brute force that counts up to a value. */
export function edgyTaste(block: Block, random: Random, size: number, smallValues: boolean): Taste {
  const reach = reachOf(block, size);
  // An input of a few lone numbers soon runs out of extremes, and would then only repeat itself.
  const lone = dimensions(block) === 0;
  const magnitude = smallValues ? 10 + 4 * size * (lone ? size : 1) : Infinity;
  const sizes = sizeNames(block);
  const habits = new Map<string, Habit>();
  const shared = random.chance(0.3) ? random.pick(HABITS)(random, size) : undefined;
  // Large samples are rare, and so are made to count.
  const fullSize = random.chance(size > 1000 ? 0.7 : 0.3);

  function chooseHabit(min: number, max: number): Habit {
    // Positions are mostly best spread out: a habit would put them all in one corner.
    const isPosition = sizes.size > 0 && max - min > 1 && max <= reach + 1 && min >= 0;
    if ((isPosition || lone) && random.chance(0.6)) return lone && random.chance(0.4) ? anyMagnitude : even;
    return shared ?? random.pick(HABITS)(random, size);
  }

  function int(draws: Random, name: string, min: number, max: number): number {
    const habit = habits.get(name) ?? (habits.set(name, chooseHabit(min, max)).get(name) as Habit);
    const origin = clamp(0, min, max);
    return habit(draws, Math.max(min, origin - magnitude), Math.min(max, origin + magnitude));
  }

  return {
    int,
    size(draws, name, min, max) {
      const top = Math.min(max, Math.max(min + 1, edgeCounts(block).includes(name) ? min + 2 * reach : reach));
      if (fullSize) return top;
      return draws.chance(0.08) ? min : Math.max(draws.int(min, top), draws.int(min, top));
    },
    bigint(draws, name, min, max) {
      // The habit works on a model of the range, whose ends and zero stand for the real ones.
      const [edge, near] = [2n ** 40n, 2n ** 20n];
      const origin = min > 0n ? min : max < 0n ? max : 0n;
      const [low, high] = [min - origin < -edge ? -edge : min - origin, max - origin > edge ? edge : max - origin];
      const model = BigInt(int(draws, name, Number(low), Number(high)));
      if (model > -near && model < near) return origin + model;
      if (high - model < near) return max - (high - model);
      if (model - low < near) return min + (model - low);
      return origin + (model > 0n ? (model * (max - origin)) / high : (model * (min - origin)) / low);
    },
    arrange(draws, items, distinct) {
      const order = draws.int(0, 11);
      if (order < 2) return order === 0 ? items.sort(ascending) : items.sort(ascending).reverse();
      if (distinct || order > 3) return items;
      const period = draws.int(1, 3);
      return items.map((_, at) => items[order === 2 ? at % period : Math.min(at, items.length - 1 - at)]);
    },
    tree: (draws) => (draws.chance(0.4) ? "random" : draws.pick(TREE_SHAPES)),
  };
}
