import { generator, type Random } from "dicast/kit";
import type { Input } from "./input.ts";

type Point = readonly [row: number, column: number];

const HEADINGS = ["E", "S", "W", "N"] as const;
const size = { n: [2, 50], m: [2, 50] } as const;

/** Makes room for the robot at both ends of its journey. */
function journey(random: Random, floor: number[][], [sr, sc]: Point, [tr, tc]: Point): Input {
  for (const row of [sr - 1, sr]) floor[row].fill(0, sc - 1, sc + 1);
  for (const row of [tr - 1, tr]) floor[row].fill(0, tc - 1, tc + 1);
  return { n: floor.length, m: floor[0].length, floor, sr, sc, tr, tc, heading: random.pick(HEADINGS) };
}

/** Obstacles at random, `obstacles` in a hundred. A `blocked` target is otherwise easy to get to. */
export const scattered = generator(
  { ...size, obstacles: [0, 40, 6], target: ["anywhere", "corner", "start", "blocked"] },
  (random, { n, m, obstacles, target }) => {
    const floor = random.grid(n, m, () => Number(random.chance(obstacles / 100)));
    const point = (): Point => [random.int(1, n - 1), random.int(1, m - 1)];
    if (target === "corner") {
      const [start, end] = random.shuffle<Point>([
        [1, 1],
        [n - 1, m - 1],
      ]);
      return journey(random, floor, start, end);
    }
    const start = point();
    const test = journey(random, floor, start, target === "start" ? start : point());
    const [row, column] = [test.tr - random.int(0, 1), test.tc - random.int(0, 1)];
    const underRobot = [row - test.sr, column - test.sc].every((offset) => offset === 0 || offset === -1);
    if (target === "blocked" && !underRobot) floor[row][column] = 1;
    return test;
  },
);

/** Corridors just wide enough for the robot, with `gaps` in a hundred of the walls between them knocked out. */
export const warehouse = generator({ ...size, gaps: [0, 60, 15] }, (random, { n, m, gaps }) => {
  // A room is two squares wide and a wall is one.
  const inPlan = (square: number) => 2 * Math.floor(square / 3) + Number(square % 3 === 2);
  const plan = random
    .maze(inPlan(n - 1) + 1, inPlan(m - 1) + 1)
    .map((row) => row.map((isOpen) => isOpen || random.chance(gaps / 100)));
  const floor = random.grid(n, m, (row, column) => Number(!plan[inPlan(row)][inPlan(column)]));
  const lastRoom = (squares: number) => 3 * Math.floor((squares - 2) / 3) + 1;
  return journey(random, floor, [1, 1], [lastRoom(n), lastRoom(m)]);
});

/** A wall across the floor, with a gap at the edge that only a robot standing on the border could pass. */
export const wall = generator({ n: [5, 50], m: [2, 50] }, (random, { n, m }) => {
  const [across, gap] = [random.int(2, n - 3), random.pick([0, m - 1])];
  const floor = random.grid(n, m, (row, column) => Number(row === across && column !== gap));
  return journey(random, floor, [1, random.int(1, m - 1)], [n - 1, random.int(1, m - 1)]);
});
