// Minute by minute, each dark tower looks at every burning one.
import type { Input } from "../input.ts";

export function solve({ s, r }: Input): string {
  const litAt = r.map((_, tower): number => (tower === s - 1 ? 0 : -1));
  for (let minute = 1; litAt.includes(minute - 1); minute++) {
    const burning = [...litAt.keys()].filter((tower) => litAt[tower] >= 0);
    for (const tower of litAt.keys()) {
      if (litAt[tower] < 0 && burning.some((other) => Math.abs(other - tower) <= r[other])) litAt[tower] = minute;
    }
  }
  return litAt.join(" ");
}
