import type { Grading } from "../../judge/result.ts";
import { minuteOf } from "../rules/clock.ts";
import type { Cell, Row, RuleKind } from "../rules/model.ts";

export interface ResultsProblem {
  readonly id: string;
  /** The column's heading. */
  readonly label: string;
  readonly title: string;
  readonly maxScore: number;
  /** Its limits and how it was judged, in a line. */
  readonly terms?: string;
}

/** A zero that is not about the algorithm. It never enters the official score. */
export interface Mishap {
  readonly reasons: readonly string[];
  /** The score with those put right. */
  readonly wouldBe: number;
}

/** What became of one student's work on one problem. */
export interface Paper {
  /** Relative to the student's folder. */
  readonly file?: string;
  readonly grading?: Grading;
  readonly mishap?: Mishap;
  /** Anything else that the coach should know. */
  readonly remark?: string;
}

/** What every writer takes: the standings of a class, a live contest or an event feed. */
export interface Results {
  readonly title: string;
  readonly kind: RuleKind;
  /** Such as "Final" or "Frozen". */
  readonly status: string;
  readonly problems: readonly ResultsProblem[];
  readonly rows: readonly Row[];
  /** A class's, by student's id, in the order of `problems`. */
  readonly papers?: ReadonlyMap<string, readonly Paper[]>;
}

export function noteOn(paper: Paper | undefined): string {
  const { mishap, remark } = paper ?? {};
  const reasons = mishap && `${mishap.reasons.join("; ")}: would have scored ${mishap.wouldBe}`;
  return [remark, reasons].filter(Boolean).join("; ");
}

export function mishapsOf({ rows, problems, papers }: Results): (Mishap & { row: Row; problem: ResultsProblem })[] {
  return rows.flatMap((row) =>
    (papers?.get(row.id) ?? []).flatMap(({ mishap }, column) =>
      mishap ? [{ ...mishap, row, problem: problems[column] }] : [],
    ),
  );
}

export function wouldBeTotal({ papers }: Results, row: Row): number {
  const total = row.cells.reduce((sum, cell, at) => sum + (papers?.get(row.id)?.[at].mishap?.wouldBe ?? cell.score), 0);
  return Number(total.toFixed(2));
}

/** Whether ids need a column of their own. */
export function hasNames({ rows }: Results): boolean {
  return rows.some(({ id, name }) => id !== name);
}

/** An ICPC cell as boards write it: `2/47` is solved at the second try in minute 47, and `1+2?` has two pending. */
export function triesText({ solvedAtMs, tries, pending }: Cell): string {
  if (solvedAtMs !== undefined) return `${tries}/${minuteOf(solvedAtMs)}`;
  return pending > 0 ? `${tries}+${pending}?` : tries > 0 ? `${tries}/--` : "";
}

/** The `--json` form of a row. */
export function jsonRow({ kind, papers }: Results, { rank, id, name, score, penalty, cells }: Row): object {
  const problems = cells.map((cell, column) => {
    const paper = papers?.get(id)?.[column];
    const minute = kind === "icpc" && cell.solvedAtMs !== undefined ? minuteOf(cell.solvedAtMs) : undefined;
    return {
      problem: cell.problem,
      score: cell.score,
      verdict: paper?.grading?.verdict ?? cell.verdict ?? null,
      note: noteOn(paper),
      ...(paper
        ? { file: paper.file, wouldBe: paper.mishap?.wouldBe }
        : { tries: cell.tries, pending: cell.pending, minute, first: cell.first }),
    };
  });
  return { rank, id, name, score, penalty, problems };
}
