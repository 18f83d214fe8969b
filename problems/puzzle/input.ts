import { type Infer, index, input, int } from "dicast/kit";

const [row, column] = [index("n"), index("m")];

const puzzle = input
  .line({ n: int(1, 30), m: int(1, 30), q: int(1, 500) })
  .grid("board", "n", "m", int(0, 1))
  .where("two cells or more are not fixed", ({ board }) => board.flat().filter(Boolean).length >= 2)
  .repeat("queries", "q", (query) =>
    query
      .line({ ex: row, ey: column, sx: row, sy: column, tx: row, ty: column })
      .where("the blank is not on a fixed cell", ({ board, ex, ey }) => board[ex - 1][ey - 1] === 1)
      .where("the piece is not on a fixed cell", ({ board, sx, sy }) => board[sx - 1][sy - 1] === 1)
      .where("the target is not a fixed cell", ({ board, tx, ty }) => board[tx - 1][ty - 1] === 1)
      .where("the blank is not on the piece", ({ ex, ey, sx, sy }) => ex !== sx || ey !== sy),
  );

export default puzzle;
export type Input = Infer<typeof puzzle>;
