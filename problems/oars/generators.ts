import { generator } from "dicast/kit";
import type { Input } from "./input.ts";

const LONGEST = 1_000_000;

/** Random canals, `extra` more than it takes to connect the towns, all of the lengths from `least` to `most`. */
export const delta = generator(
  { n: [2, 1000], extra: [0, 4001], k: [0, 20, 5], least: [1, LONGEST, 1], most: [1, LONGEST] },
  (random, { n, extra, k, least, most }): Input => {
    const m = Math.min(n - 1 + extra, (n * (n - 1)) / 2, 5000);
    const length = () => random.int(least, Math.max(least, most));
    return { n, m, k, canals: random.graph(n, m, { connected: true }).map((canal) => ({ ...canal, d: length() })) };
  },
);

/**
 * Towns along a river, with `extra` cuts that each pass up to `span` towns. A cut is longer than the river beside it,
 * so it is on no shortest route, but it makes better use of a passenger.
 */
export const river = generator(
  { n: [2, 1000], extra: [0, 4001], k: [0, 20, 5], span: [2, 500, 30] },
  (random, { n, extra, k, span }): Input => {
    const towns = [1, ...random.permutation(n - 2, 2), n];
    const unit = Math.floor(LONGEST / (2 * span));
    const canals = new Map<string, Input["canals"][number]>();
    const dig = (from: number, passed: number, d: number) =>
      canals.set(`${from} ${passed}`, { u: towns[from], v: towns[from + passed], d });
    for (let town = 0; town < n - 1; town++) dig(town, 1, random.int(unit >> 1, unit));
    for (let cut = 0; cut < extra && n > 2; cut++) {
      const passed = random.int(2, Math.min(span, n - 1));
      dig(random.int(0, n - 1 - passed), passed, random.int(unit * passed, 2 * unit * passed));
    }
    return { n, m: canals.size, k, canals: random.shuffle(canals.values()) };
  },
);
