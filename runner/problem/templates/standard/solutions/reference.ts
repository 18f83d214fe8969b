import type { Input } from "../input.ts";

export function solve({ a }: Input): number {
  let best = -Infinity;
  let endingHere = 0;
  for (const value of a) {
    endingHere = Math.max(endingHere, 0) + value;
    best = Math.max(best, endingHere);
  }
  return best;
}
