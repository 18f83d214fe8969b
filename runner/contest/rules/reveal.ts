import { Board } from "./board.ts";
import type { Attempt, Field, Line, Row } from "./model.ts";

/** One cell is turned over. */
export interface RevealStep {
  readonly team: string;
  readonly problem: string;
  /** Put these in place of the lines with their ids, and `rankLines` gives the next frame. */
  readonly changed: readonly Line[];
}

export interface Reveal {
  readonly frozen: readonly Row[];
  readonly steps: readonly RevealStep[];
}

/** From the frozen board to the final one: always the leftmost pending cell of the lowest team that has one. */
export function reveal(field: Field, log: readonly Attempt[], hiddenFromMs: number): Reveal {
  const hidden = new Map<string, Map<string, Attempt[]>>();
  const shown = log.map((attempt) => {
    if (attempt.atMs < hiddenFromMs) return attempt;
    const byProblem = hidden.get(attempt.team) ?? new Map<string, Attempt[]>();
    hidden.set(attempt.team, byProblem.set(attempt.problem, [...(byProblem.get(attempt.problem) ?? []), attempt]));
    return { ...attempt, outcome: undefined };
  });
  const board = new Board(field, shown);
  const frozen = board.rows();
  const steps: RevealStep[] = [];
  // A result never lowers a team, so every line below `place` is finished.
  for (let place = frozen.length - 1; place >= 0; ) {
    const { id: team, cells } = board.lines()[place];
    const byProblem = hidden.get(team);
    const cell = cells.find(({ problem, pending }) => pending > 0 && byProblem?.has(problem));
    if (!cell) {
      place--;
      continue;
    }
    const changed = (byProblem?.get(cell.problem) ?? []).flatMap((attempt) => board.record(attempt));
    byProblem?.delete(cell.problem);
    steps.push({ team, problem: cell.problem, changed: [...new Map(changed.map((line) => [line.id, line])).values()] });
  }
  return { frozen, steps };
}
