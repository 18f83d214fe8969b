import { roundScore } from "./cell.ts";
import { minuteOf } from "./clock.ts";
import type { Cell, Entrant, Line, Row, Rules } from "./model.ts";

const alphabet = new Intl.Collator("en", { numeric: true });

export function lineOf(rules: Rules, { id, name }: Entrant, cells: readonly Cell[]): Line {
  const lastSolveMs = rules.kind === "icpc" ? Math.max(0, ...cells.map((cell) => cell.solvedAtMs ?? 0)) : 0;
  return {
    id,
    name,
    score: roundScore(cells.reduce((sum, cell) => sum + cell.score, 0)),
    penalty: cells.reduce((sum, cell) => sum + cell.penalty, 0),
    lastSolve: minuteOf(lastSolveMs),
    cells,
  };
}

function compareMerit(left: Line, right: Line): number {
  return right.score - left.score || left.penalty - right.penalty || left.lastSolve - right.lastSolve;
}

/** The board's order. Teams that tie are listed by name. */
export function compareLines(left: Line, right: Line): number {
  return (
    compareMerit(left, right) ||
    alphabet.compare(left.name, right.name) ||
    Number(left.id > right.id) - Number(left.id < right.id)
  );
}

/** Sorts and ranks. A page that is sent only the changed lines gets the new ranks from this. */
export function rankLines(lines: Iterable<Line>): Row[] {
  const sorted = [...lines].sort(compareLines);
  let rank = 0;
  return sorted.map((line, index) => {
    if (index === 0 || compareMerit(sorted[index - 1], line) !== 0) rank = index + 1;
    return { ...line, rank };
  });
}
