// Breadth-first search over (point, heading). See editorial.md.
import type { Input } from "../input.ts";

/** Clockwise, so that a turn adds 1 or 3. */
const HEADINGS = "NESW";

export function solve({ n, m, floor, sr, sc, tr, tc, heading }: Input): number {
  const width = m + 1;
  const steps = [-width, 1, width, -1];
  const usable = new Uint8Array((n + 1) * width);
  for (let r = 1; r < n; r++) {
    for (let c = 1; c < m; c++) {
      usable[r * width + c] = 1 - (floor[r - 1][c - 1] | floor[r - 1][c] | floor[r][c - 1] | floor[r][c]);
    }
  }

  const seconds = new Int32Array(usable.length * 4).fill(-1);
  const queue: number[] = [];
  const reach = (point: number, facing: number, time: number) => {
    if (seconds[point * 4 + facing] >= 0) return;
    seconds[point * 4 + facing] = time;
    queue.push(point * 4 + facing);
  };
  reach(sr * width + sc, HEADINGS.indexOf(heading), 0);
  for (const state of queue) {
    const point = state >> 2;
    const facing = state & 3;
    if (point === tr * width + tc) return seconds[state];
    reach(point, (facing + 1) & 3, seconds[state] + 1);
    reach(point, (facing + 3) & 3, seconds[state] + 1);
    for (let length = 1; length <= 3 && usable[point + length * steps[facing]]; length++) {
      reach(point + length * steps[facing], facing, seconds[state] + 1);
    }
  }
  return -1;
}
