import { generator, type Random } from "dicast/kit";
import type { Input } from "./input.ts";

const size = { n: [1, 300], m: [1, 300], carpets: [0, 100, 30] } as const;
const ENDS = ["corners", "anywhere", "same"] as const;

function furnish(random: Random, open: boolean[][], carpets: number, ends: (typeof ENDS)[number]): Input {
  const [n, m] = [open.length, open[0].length];
  const anywhere = () => [random.int(1, n), random.int(1, m)];
  const [start, end] =
    ends === "corners"
      ? random.shuffle([
          [1, 1],
          [n, m],
        ])
      : [anywhere(), anywhere()];
  const [[sr, sc], [tr, tc]] = [start, ends === "same" ? start : end];
  const squares = open.map((row) =>
    row.map((isOpen): string => (!isOpen ? "#" : random.chance(carpets / 100) ? "~" : ".")),
  );
  squares[sr - 1][sc - 1] = ".";
  squares[tr - 1][tc - 1] = ".";
  return { n, m, hall: squares.map((row) => row.join("")), sr, sc, tr, tc };
}

/** Of a hundred squares, `pillars` have a pillar; of a hundred others, `carpets` have a carpet. */
export const hall = generator(
  { ...size, pillars: [0, 40, 10], ends: ENDS },
  (random, { n, m, pillars, carpets, ends }) =>
    furnish(
      random,
      random.grid(n, m, () => !random.chance(pillars / 100)),
      carpets,
      ends,
    ),
);

/** A maze, where the seal has to go round a loop to change its face. `gaps` in a hundred walls are knocked out. */
export const galleries = generator({ ...size, gaps: [0, 50, 10] }, (random, { n, m, gaps, carpets }) => {
  const open = random.maze(n, m).map((row) => row.map((isOpen) => isOpen || random.chance(gaps / 100)));
  return furnish(random, open, carpets, "corners");
});
