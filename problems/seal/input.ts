import { type Infer, index, input, int, string } from "dicast/kit";

const [row, column] = [index("n"), index("m")];

const seal = input
  .line({ n: int(1, 300), m: int(1, 300) })
  .rows("hall", "n", string("m", ".#~"))
  .line({ sr: row, sc: column, tr: row, tc: column })
  .where("the seal starts on bare floor", ({ hall, sr, sc }) => hall[sr - 1][sc - 1] === ".")
  .where("the decree lies on bare floor", ({ hall, tr, tc }) => hall[tr - 1][tc - 1] === ".");

export default seal;
export type Input = Infer<typeof seal>;
