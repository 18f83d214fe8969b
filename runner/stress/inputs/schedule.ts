import type { Random } from "../../kit/random.ts";

/** The top size of each level. Each is half as frequent as the one before, so large cases take little of the time. */
const LEVELS = [4, 7, 12, 24, 60, 200, 1000, 5000, 30_000, 200_000, 1_000_000];
export const LARGEST = LEVELS[LEVELS.length - 1];

/** The size of a case, and how many cases of its level came before it. The first cases are the tiniest. */
export function scheduled(index: number, random: Random): { size: number; turn: number } {
  let level = 0;
  let turn = index;
  for (; turn % 2 === 1 && level < LEVELS.length - 1; level++) turn = Math.floor(turn / 2);
  if (level < LEVELS.length - 1) turn /= 2;
  const size = level >= LEVELS.length - 2 ? LEVELS[level] : random.int((LEVELS[level - 1] ?? 1) + 1, LEVELS[level]);
  return { size: index < 60 ? Math.min(size, 1 + Math.floor(index / 4)) : size, turn };
}
