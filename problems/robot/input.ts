import { choice, type Infer, index, input, int } from "dicast/kit";

/** Whether the four squares around a point are free. */
function isUsable(floor: readonly number[][], row: number, column: number): boolean {
  return [row - 1, row].every((r) => floor[r]?.[column - 1] === 0 && floor[r][column] === 0);
}

const [row, column] = [index("n-1"), index("m-1")];

const robot = input
  .line({ n: int(2, 50), m: int(2, 50) })
  .grid("floor", "n", "m", int(0, 1))
  .line({ sr: row, sc: column, tr: row, tc: column, heading: choice("E", "S", "W", "N") })
  .where("the robot fits on its starting point", ({ floor, sr, sc }) => isUsable(floor, sr, sc));

export default robot;
export type Input = Infer<typeof robot>;
