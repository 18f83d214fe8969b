import type { Line, Rules } from "./model.ts";

export interface ProblemSummary {
  readonly problem: string;
  /** Teams. */
  readonly solved: number;
  readonly attempted: number;
  /** Attempts. */
  readonly tries: number;
  readonly pending: number;
  readonly firstSolve?: { readonly team: string; readonly atMs: number };
}

/** The foot of the board. */
export function summarizeProblems(problems: readonly string[], lines: readonly Line[]): ProblemSummary[] {
  return problems.map((problem, column) => {
    const cells = lines.map((line) => line.cells[column]);
    const first = cells.findIndex((cell) => cell.first);
    return {
      problem,
      solved: cells.filter((cell) => cell.solved).length,
      attempted: cells.filter((cell) => cell.verdict !== undefined || cell.pending > 0).length,
      tries: cells.reduce((sum, cell) => sum + cell.tries, 0),
      pending: cells.reduce((sum, cell) => sum + cell.pending, 0),
      firstSolve: first < 0 ? undefined : { team: lines[first].id, atMs: cells[first].solvedAtMs ?? 0 },
    };
  });
}

/** The contest is over, and nothing that could change the board is still unjudged or hidden. */
export function isFinal(rules: Rules, nowMs: number, lines: readonly Line[]): boolean {
  return nowMs >= rules.durationMs && lines.every((line) => line.cells.every((cell) => cell.pending === 0));
}
