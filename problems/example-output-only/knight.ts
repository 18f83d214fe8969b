import type { Input } from "./input.ts";

export type Square = readonly [row: number, column: number];

/** Where the knight can go from a square without coming back to its walk. */
export function freeMoves({ n, m }: Input, walk: readonly Square[], [row, column]: Square): Square[] {
  return [-2, -1, 1, 2]
    .flatMap((down) => [2 / down, -2 / down].map((right): Square => [row + down, column + right]))
    .filter(([r, c]) => r >= 1 && r <= n && c >= 1 && c <= m && !walk.some((seen) => seen[0] === r && seen[1] === c));
}
