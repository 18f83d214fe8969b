import { cellOf, compareAttempts, isJudged } from "./cell.ts";
import { counts } from "./clock.ts";
import type { Attempt, Cell, Field, Line, Row } from "./model.ts";
import { compareLines, lineOf, rankLines } from "./ranking.ts";

interface Seat {
  line: Line;
  /** By column, in order. */
  readonly attempts: Attempt[][];
  /** By column: the earliest attempt that solved the problem or still could. */
  readonly claims: (Attempt | undefined)[];
}

/** The standings of a log. Attempts from `hiddenFromMs` on show as pending. */
export function standings(field: Field, log: Iterable<Attempt>, hiddenFromMs = Infinity): readonly Row[] {
  return new Board(field, log, hiddenFromMs).rows();
}

/**
 * Standings that are kept up to date: `record` works out one cell again, not the board.
 * Make a new one when the teams, the problems, the rules or `hiddenFromMs` change.
 */
export class Board {
  private readonly seats = new Map<string, Seat>();
  private readonly columns: Map<string, number>;
  private readonly firsts: (Seat | undefined)[] = [];
  private readonly order: Line[];
  private ranked: readonly Row[] | undefined;

  constructor(
    readonly field: Field,
    log: Iterable<Attempt> = [],
    readonly hiddenFromMs = Infinity,
  ) {
    const { rules, teams, problems } = field;
    this.columns = new Map(problems.map((problem, column) => [problem, column]));
    for (const team of teams) {
      this.seats.set(team.id, { line: lineOf(rules, team, []), attempts: problems.map(() => []), claims: [] });
    }
    for (const attempt of log) this.file(attempt);
    for (const seat of this.seats.values()) {
      const cells = problems.map((_, column) => this.tally(seat, column));
      seat.line = lineOf(rules, seat.line, cells);
    }
    this.order = [...this.seats.values()].map(({ line }) => line).sort(compareLines);
    for (const column of problems.keys()) this.awardFirst(column);
  }

  /** Adds an attempt, or replaces the one with its id. Returns the lines that changed: at most three, often none. */
  record(attempt: Attempt): Line[] {
    const place = this.file(attempt);
    if (!place) return [];
    const { seat, column } = place;
    const cell = { ...this.tally(seat, column), first: seat.line.cells[column].first };
    const changed = JSON.stringify(cell) !== JSON.stringify(seat.line.cells[column]);
    if (changed) this.setCell(seat, column, cell);
    return [...new Set([...(changed ? [seat] : []), ...this.awardFirst(column)])].map(({ line }) => line);
  }

  rows(): readonly Row[] {
    this.ranked ??= rankLines(this.order);
    return this.ranked;
  }

  /** In the board's order. Cheaper than `rows`, and valid until the next `record`. */
  lines(): readonly Line[] {
    return this.order;
  }

  /** A hidden outcome is dropped here, so nothing further on can depend on it. */
  private file(attempt: Attempt): { seat: Seat; column: number } | undefined {
    const seat = this.seats.get(attempt.team);
    const column = this.columns.get(attempt.problem);
    if (!seat || column === undefined || !counts(this.field.rules, attempt.atMs)) return undefined;
    const shown = attempt.atMs < this.hiddenFromMs ? attempt : { ...attempt, outcome: undefined };
    const attempts = seat.attempts[column];
    const index = placeAmong(attempts, shown, compareAttempts);
    attempts.splice(index, attempts[index]?.id === shown.id ? 1 : 0, shown);
    return { seat, column };
  }

  private tally(seat: Seat, column: number): Cell {
    const { rules, problems } = this.field;
    const attempts = seat.attempts[column];
    seat.claims[column] = (rules.kind === "oi" ? attempts.slice(-1) : attempts).find(
      (attempt) => !isJudged(attempt) || attempt.outcome.verdict === "AC",
    );
    return cellOf(rules, problems[column], attempts);
  }

  private setCell(seat: Seat, column: number, cell: Cell): void {
    this.order.splice(placeAmong(this.order, seat.line, compareLines), 1);
    seat.line = lineOf(this.field.rules, seat.line, seat.line.cells.with(column, cell));
    this.order.splice(placeAmong(this.order, seat.line, compareLines), 0, seat.line);
    this.ranked = undefined;
  }

  /** Returns the seats that gained or lost the first solve. */
  private awardFirst(column: number): Seat[] {
    let earliest: Attempt | undefined;
    for (const { claims } of this.seats.values()) {
      const claim = claims[column];
      if (claim && (!earliest || compareAttempts(claim, earliest) < 0)) earliest = claim;
    }
    const holder = earliest && isJudged(earliest) ? this.seats.get(earliest.team) : undefined;
    if (holder === this.firsts[column]) return [];
    const moved = [this.firsts[column], holder].filter((seat) => seat !== undefined);
    this.firsts[column] = holder;
    for (const seat of moved) {
      this.setCell(seat, column, { ...seat.line.cells[column], first: seat === holder || undefined });
    }
    return moved;
  }
}

/** The index of the first item that does not come before this one. */
function placeAmong<T>(sorted: readonly T[], item: T, compare: (left: T, right: T) => number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compare(sorted[middle], item) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
