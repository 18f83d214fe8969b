// No queue: it lists everywhere that the robot can be after 0, 1, 2... seconds, until the list stops growing.
import type { Input } from "../input.ts";

type Pose = readonly [row: number, column: number, down: number, right: number];

const FACING = { N: [-1, 0], S: [1, 0], W: [0, -1], E: [0, 1] } as const;

export function solve({ floor, sr, sc, tr, tc, heading }: Input): number {
  const cornerOf = (row: number, column: number) =>
    floor.slice(Math.max(row - 1, 0), row + 1).flatMap((line) => [line[column - 1], line[column]]);
  const fits = (row: number, column: number) => row > 0 && cornerOf(row, column).join("") === "0000";
  const afterOneCommand = ([row, column, down, right]: Pose): Pose[] => {
    const ahead = [1, 2, 3].map((length): Pose => [row + down * length, column + right * length, down, right]);
    const blocked = ahead.findIndex(([r, c]) => !fits(r, c));
    return [
      [row, column, right, -down],
      [row, column, -right, down],
      ...(blocked < 0 ? ahead : ahead.slice(0, blocked)),
    ];
  };

  const known = new Set<string>();
  const isNew = (pose: Pose) => !known.has(String(pose)) && known.add(String(pose));
  let poses: Pose[] = [[sr, sc, ...FACING[heading]]];
  for (let seconds = 0; poses.length > 0; seconds++) {
    if (poses.some(([row, column]) => row === tr && column === tc)) return seconds;
    poses = poses.flatMap(afterOneCommand).filter(isNew);
  }
  return -1;
}
