import type { Input } from "../input.ts";

export function solve({ n, a }: Input): number {
  let best = -Infinity;
  for (let first = 0; first < n; first++) {
    let sum = 0;
    for (let last = first; last < n; last++) {
      sum += a[last];
      best = Math.max(best, sum);
    }
  }
  return best;
}
