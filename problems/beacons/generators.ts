import { generator } from "dicast/kit";
import type { Input } from "./input.ts";

const MOST = 500_000;
const START = ["middle", "first", "last", "anywhere"] as const;

/** Ranges from `least` to `most`. `bright` towers in a million are seen from much further, often back past the start. */
export const wall = generator(
  { n: [1, MOST], least: [0, MOST, 1], most: [0, MOST, 5], bright: [0, 1_000_000, 0], start: START },
  (random, { n, least, most, bright, start }): Input => {
    const range = (tower: number) =>
      random.chance(bright / 1_000_000)
        ? Math.min(MOST, 2 * Math.abs(tower - s) + most)
        : random.int(least, Math.max(least, most));
    const s = { middle: (n + 1) >> 1, first: 1, last: n, anywhere: random.int(1, n) }[start];
    return { n, s, r: random.array(n, (at) => range(at + 1)) };
  },
);
