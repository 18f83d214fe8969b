import type { Random } from "./random.ts";

const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];

/** Rooms lie on even rows and columns; a depth-first walk knocks through the walls between them. */
export function randomMaze(random: Random, rows: number, columns: number): boolean[][] {
  const open = random.grid(rows, columns, (row, column) => row + column === 0);
  const trail = [[0, 0]];
  while (trail.length > 0) {
    const [row, column] = trail[trail.length - 1];
    const ways = DIRECTIONS.filter(([down, right]) => open[row + 2 * down]?.[column + 2 * right] === false);
    if (ways.length === 0) {
      trail.pop();
      continue;
    }
    const [down, right] = random.pick(ways);
    open[row + down][column + right] = true;
    open[row + 2 * down][column + 2 * right] = true;
    trail.push([row + 2 * down, column + 2 * right]);
  }
  return open;
}
