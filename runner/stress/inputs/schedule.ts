import type { Random } from "../../kit/random.ts";

/** Up to about here a case costs little more than starting a process, so these ranges of sizes simply take turns. */
const CHEAP = [
  [2, 4],
  [40, 60],
  [5, 7],
  [8, 12],
  [3, 6],
  [50, 60],
  [13, 39],
] as const;
/** One case in this many is larger. Each of these sizes is half as frequent as the one before. */
const LARGE_EVERY = 16;
const LARGE = [100, 200, 1000, 5000, 30_000, 100_000, 200_000, 1_000_000];
/** The first cases grow from the tiniest. Then each large size comes once, so that even a slow search meets them all. */
const OPENING = 96;

export const LARGEST = LARGE[LARGE.length - 1];

/** The size of a case, and a count that goes up by one among the cases of such a size. */
export function scheduled(index: number, random: Random): { size: number; turn: number } {
  if (index < OPENING) return { size: random.int(1 + (index >> 5), 1 + (index >> 3)), turn: index };
  const since = index - OPENING;
  if (since % LARGE_EVERY !== LARGE_EVERY - 1) {
    const [min, max] = CHEAP[since % CHEAP.length];
    return { size: random.int(min, max), turn: Math.floor(since / CHEAP.length) };
  }
  let turn = Math.floor(since / LARGE_EVERY) - LARGE.length;
  if (turn < 0) return { size: LARGE[turn + LARGE.length], turn: turn + LARGE.length };
  let level = 0;
  for (; turn % 2 === 1 && level < LARGE.length - 1; level++) turn = Math.floor(turn / 2);
  return { size: LARGE[level], turn: level < LARGE.length - 1 ? turn / 2 : turn };
}
