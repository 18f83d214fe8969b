// Breadth-first search over (square, where the inked face looks), keeping each state's last roll. See editorial.md.
import type { Input } from "../input.ts";

/** The four ways to roll. The inked face looks one of these ways, or `UP` or `DOWN`. */
export const WAYS = "NESW";
export const UP = 4;
export const DOWN = 5;

export const ROW_STEP = [-1, 0, 1, 0];
export const COLUMN_STEP = [0, 1, 0, -1];

/** Where the inked face looks after a roll. */
export function rolled(face: number, way: number): number {
  const behind = way ^ 2;
  if (face === UP) return way;
  if (face === way) return DOWN;
  if (face === DOWN) return behind;
  return face === behind ? UP : face;
}

export function solve({ n, m, hall, sr, sc, tr, tc }: Input): string {
  const stateOf = (row: number, column: number, face: number) => (row * m + column) * 6 + face;
  const [start, goal] = [stateOf(sr - 1, sc - 1, UP), stateOf(tr - 1, tc - 1, DOWN)];
  const previous = new Int32Array(n * m * 6).fill(-1);
  const lastRoll = new Uint8Array(previous.length);
  const queue = new Int32Array(previous.length);
  previous[start] = start;
  queue[0] = start;
  for (let done = 0, found = 1; done < found; done++) {
    const state = queue[done];
    const square = Math.floor(state / 6);
    for (let way = 0; way < 4; way++) {
      const row = Math.floor(square / m) + ROW_STEP[way];
      const column = (square % m) + COLUMN_STEP[way];
      if (row < 0 || row >= n || column < 0 || column >= m || hall[row][column] === "#") continue;
      const face = rolled(state % 6, way);
      const next = stateOf(row, column, face);
      if (previous[next] >= 0 || (face === DOWN && hall[row][column] === "~")) continue;
      previous[next] = state;
      lastRoll[next] = way;
      queue[found++] = next;
    }
  }
  if (previous[goal] < 0) return "-1";
  const route: string[] = [];
  for (let state = goal; state !== start; state = previous[state]) route.push(WAYS[lastRoll[state]]);
  return route.reverse().join("");
}
