// Plays the game as the statement tells it: breadth-first search over the places of the piece and the blank.
import type { Input } from "../input.ts";

export function solve({ n, m, board, queries }: Input): number[] {
  const cellAt = (row: number, column: number) => (row - 1) * m + column - 1;
  const neighbours = board.flatMap((values, r) =>
    values.map((_, c) =>
      [
        [r - 1, c],
        [r + 1, c],
        [r, c - 1],
        [r, c + 1],
      ]
        .filter(([row, column]) => board[row]?.[column] === 1)
        .map(([row, column]) => row * m + column),
    ),
  );
  const cells = n * m;
  const seen = new Uint8Array(cells * cells);

  return queries.map(({ ex, ey, sx, sy, tx, ty }) => {
    seen.fill(0);
    let positions = [cellAt(sx, sy) * cells + cellAt(ex, ey)];
    for (let moves = 0; positions.length > 0; moves++) {
      const following: number[] = [];
      for (const position of positions) {
        const piece = Math.floor(position / cells);
        const blank = position % cells;
        if (piece === cellAt(tx, ty)) return moves;
        for (const moved of neighbours[blank]) {
          const next = (moved === piece ? blank : piece) * cells + moved;
          if (!seen[next]) following.push(next);
          seen[next] = 1;
        }
      }
      positions = following;
    }
    return -1;
  });
}
