// Turns the inked face as a vector in space, and lengthens whole routes one roll at a time.
import type { Input } from "../input.ts";

type Pose = readonly [row: number, column: number, south: number, east: number, up: number];

const ROLLS: Record<string, (pose: Pose) => Pose> = {
  W: ([row, column, south, east, up]) => [row, column - 1, south, -up, east],
  S: ([row, column, south, east, up]) => [row + 1, column, up, east, -south],
  E: ([row, column, south, east, up]) => [row, column + 1, south, up, -east],
  N: ([row, column, south, east, up]) => [row - 1, column, -up, east, south],
};

export function solve({ hall, sr, sc, tr, tc }: Input): string {
  const start: Pose = [sr, sc, 0, 0, 1];
  // A map is gone through in the order of insertion, so shorter routes come first.
  const routes = new Map([[String(start), { pose: start, route: "" }]]);
  for (const { pose, route } of routes.values()) {
    if (pose[0] === tr && pose[1] === tc && pose[4] === -1) return route;
    for (const [letter, roll] of Object.entries(ROLLS)) {
      const next = roll(pose);
      const square = hall[next[0] - 1]?.[next[1] - 1];
      const allowed = square === "." || (square === "~" && next[4] !== -1);
      if (allowed && !routes.has(String(next))) routes.set(String(next), { pose: next, route: route + letter });
    }
  }
  return "-1";
}
