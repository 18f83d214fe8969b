// Nothing in this folder imports from Node, so pages can use it too. Times are milliseconds since the contest's start.
import type { Verdict } from "../../base/verdict.ts";

export const RULE_KINDS = ["icpc", "ioi", "oi"] as const;
export type RuleKind = (typeof RULE_KINDS)[number];

export interface Rules {
  readonly kind: RuleKind;
  /** With any extension. What is sent later is practice, and never counts. */
  readonly durationMs: number;
  /** When the public board freezes. It is a moment, not a length, so that an extension cannot thaw the board. */
  readonly freezeAtMs?: number;
  /** For each rejected try at a solved problem, under ICPC rules. */
  readonly penaltyMinutes: number;
}

export interface Entrant {
  readonly id: string;
  readonly name: string;
}

/** What the standings are about. Attempts by other teams, such as disqualified ones, or at other problems are ignored. */
export interface Field {
  readonly rules: Rules;
  readonly teams: readonly Entrant[];
  /** Ids, in the order of the board's columns. */
  readonly problems: readonly string[];
}

export interface SubtaskScore {
  readonly name: string;
  readonly score: number;
  /** Results and feeds that were stored by 0.1.0 lack it. */
  readonly maxScore?: number;
}

/** The part of a `Grading` that the rules look at. */
export interface Outcome {
  readonly verdict: Verdict;
  readonly score: number;
  readonly subtasks?: readonly SubtaskScore[];
}

/** One entry of the submission log. */
export interface Attempt {
  /** Unique. It orders attempts of the same millisecond. */
  readonly id: number;
  readonly team: string;
  readonly problem: string;
  readonly atMs: number;
  /** Absent until judged. A JE is pending too. */
  readonly outcome?: Outcome;
}

/** One team on one problem. */
export interface Cell {
  readonly problem: string;
  /** Under ICPC rules, 1 when solved. */
  readonly score: number;
  readonly solved: boolean;
  /** Judged attempts that count. Under ICPC rules: the penalised ones, and the accepted one. */
  readonly tries: number;
  /** Attempts that may yet count: unjudged, JE or hidden. */
  readonly pending: number;
  /** In minutes. */
  readonly penalty: number;
  /** Of the attempt that decides the cell. */
  readonly verdict?: Verdict;
  /** Once it is solved: the attempt that did it, and when. */
  readonly solvedBy?: number;
  readonly solvedAtMs?: number;
  /** No one solved it earlier, and no pending attempt could have. */
  readonly first?: true;
}

/** A team's line, without its rank: one solve moves many ranks but changes only one or two lines. */
export interface Line extends Entrant {
  /** Under ICPC rules, the number solved. */
  readonly score: number;
  /** The two tie-breaks, in minutes. Both are 0 except under ICPC rules. */
  readonly penalty: number;
  readonly lastSolve: number;
  /** In the order of `Field.problems`. */
  readonly cells: readonly Cell[];
}

export interface Row extends Line {
  /** Ties share one: 1, 2, 2, 4. */
  readonly rank: number;
}
