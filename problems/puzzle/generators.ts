import { generator, InputError, type Random } from "dicast/kit";
import type { Input } from "./input.ts";
import { type Cell, longRing } from "./ring.ts";

type Board = Input["board"];

function cellsOf(board: Board): Cell[] {
  return board.flatMap((row, r) => row.flatMap((movable, c): Cell[] => (movable ? [[r + 1, c + 1]] : [])));
}

function apart([r1, c1]: Cell, [r2, c2]: Cell): number {
  return Math.abs(r1 - r2) + Math.abs(c1 - c2);
}

/** `q` queries on a board. `place` gives the piece and the target; the blank goes anywhere else. */
function ask(random: Random, board: Board, q: number, place: (cells: Cell[]) => readonly [Cell, Cell]): Input {
  const cells = cellsOf(board);
  if (cells.length < 2) throw new InputError("the board has no room for a piece and a blank");
  const queries = random.array(q, () => {
    const [piece, target] = place(cells);
    const [ex, ey] = random.pick(cells.filter((cell) => apart(cell, piece) > 0));
    return { ex, ey, sx: piece[0], sy: piece[1], tx: target[0], ty: target[1] };
  });
  return { n: board.length, m: board[0].length, q, board, queries };
}

function withWalls(random: Random, n: number, m: number, percent: number): Board {
  return random.grid(n, m, () => Number(!random.chance(percent / 100)));
}

const size = { n: [1, 30], m: [1, 30], q: [1, 500] } as const;

/** Fixed pieces at random, `walls` in a hundred. The target is anywhere, on the piece, or beside it. */
export const scattered = generator(
  { ...size, walls: [0, 60, 15], target: ["anywhere", "piece", "beside"] },
  (random, { n, m, q, walls, target }) =>
    ask(random, withWalls(random, n, m, walls), q, (cells) => {
      const piece = random.pick(cells);
      const reach = { anywhere: n + m, piece: 0, beside: 1 }[target];
      return [piece, random.pick(cells.filter((cell) => apart(cell, piece) <= reach))];
    }),
);

/** A maze with `gaps` in a hundred of its walls knocked out: corridors, and detours of every length. */
export const corridors = generator({ ...size, gaps: [0, 60, 20] }, (random, { n, m, q, gaps }) => {
  const board = random.maze(n, m).map((row) => row.map((isOpen) => Number(isOpen || random.chance(gaps / 100))));
  return ask(random, board, q, (cells) => [random.pick(cells), random.pick(cells)]);
});

/**
 * The worst case for a search over (piece, blank): a nearly open board, with the piece and the target in opposite
 * corners, or a pocket. The end of the pocket is connected to the rest, yet no piece gets there, so a search sees every state.
 */
export const open = generator(
  { n: [4, 30], m: [4, 30], q: [1, 500], walls: [0, 10, 0], target: ["far", "pocket"] },
  (random, { n, m, q, walls, target }) => {
    const board = withWalls(random, n, m, walls);
    for (const row of [0, 1, n - 2, n - 1]) board[row].fill(1);
    if (target === "pocket") board[n - 2].fill(0, m - 2);
    return ask(random, board, q, (cells) => {
      if (target === "pocket") return [random.pick(cells.filter(([row]) => row < n - 1)), [n, m]];
      const [top, left] = [random.chance(0.5), random.chance(0.5)];
      const corner = (isTop: boolean, isLeft: boolean): Cell => [
        isTop ? random.int(1, 2) : n - random.int(0, 1),
        isLeft ? random.int(1, 2) : m - random.int(0, 1),
      ];
      return [corner(top, left), corner(!top, !left)];
    });
  },
);

/** One long ring, where the blank goes all the way round for each step. Every other target is across the ring. */
export const ring = generator({ n: [3, 30], m: [3, 30], q: [1, 500] }, (random, { n, m, q }) => {
  const cells = longRing(random, n, m, 60 * n * m);
  const board = random.grid(n, m, () => 0);
  for (const [row, column] of cells) board[row - 1][column - 1] = 1;
  let asked = 0;
  return ask(random, board, q, () => {
    const from = random.int(0, cells.length - 1);
    const along = asked++ % 2 === 0 ? cells.length >> 1 : random.int(0, cells.length);
    return [cells[from], cells[(from + along) % cells.length]];
  });
});
