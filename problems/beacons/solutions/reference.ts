// The burning towers are always one stretch, and only its newest towers can widen it. See editorial.md.
import type { Input } from "../input.ts";

export function solve({ n, s, r }: Input): string {
  const litAt = new Int32Array(n).fill(-1);
  const queue = [s - 1];
  let first = s - 1;
  let last = s - 1;
  litAt[s - 1] = 0;
  for (const tower of queue) {
    while (first > Math.max(0, tower - r[tower])) {
      litAt[--first] = litAt[tower] + 1;
      queue.push(first);
    }
    while (last < Math.min(n - 1, tower + r[tower])) {
      litAt[++last] = litAt[tower] + 1;
      queue.push(last);
    }
  }
  return litAt.join(" ");
}
