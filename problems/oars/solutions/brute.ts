// Tries every route that visits no town twice, and hands out the passengers along it one at a time.
import type { Input } from "../input.ts";

export function solve({ n, k, canals }: Input): string {
  const quickest = (town: number, visited: number[], lengths: number[]): number => {
    if (town === n) return minutesAlong(lengths, k);
    const times = canals.map(({ u, v, d }) => {
      const next = u + v - town;
      const leadsOn = (u === town || v === town) && !visited.includes(next);
      return leadsOn ? quickest(next, [...visited, next], [...lengths, d]) : Infinity;
    });
    return Math.min(...times);
  };
  return quickest(1, [1], []).toFixed(10);
}

/** Each further rower on a canal saves less than the last, so the greedy choice is the best. */
function minutesAlong(lengths: number[], passengers: number): number {
  const rowers = lengths.map(() => 1);
  for (let passenger = 0; passenger < passengers; passenger++) {
    const savings = lengths.map((d, leg) => d / rowers[leg] - d / (rowers[leg] + 1));
    rowers[savings.indexOf(Math.max(...savings))]++;
  }
  return lengths.reduce((sum, d, leg) => sum + d / rowers[leg], 0);
}
