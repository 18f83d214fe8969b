// What the store holds. Times are milliseconds since 1970.

import type { Verdict } from "../../base/verdict.ts";
import type { Grading } from "../../judge/result.ts";
import type { SubtaskScore } from "../rules/model.ts";

export interface Account {
  /** Also the team's id. */
  readonly username: string;
  readonly role: "team" | "jury";
  readonly name: string;
  readonly organization: string;
  /** Where to take its balloons. */
  readonly location: string;
  readonly passwordHash: string;
  readonly disqualified: boolean;
}

/** What pages and exports need of a problem, kept so that reading a contest runs none of the problem's code. */
export interface ProblemFacts {
  readonly id: string;
  readonly title: string;
  readonly timeMs: number;
  readonly memoryBytes: number;
  readonly testCount: number;
  readonly maxScore: number;
}

export interface LanguageFacts {
  readonly id: string;
  /** The id that the Contest API's clients know it by. */
  readonly apiId: string;
  readonly name: string;
  readonly family: string;
  /** Without dots. */
  readonly extensions: readonly string[];
  /** False for one that was on offer earlier, and is kept because submissions name it. */
  readonly offered: boolean;
}

export interface StoredGrading extends Grading {
  /** The tests that were samples when it was judged. */
  readonly samples?: readonly string[];
}

/** The part of a grading that lists and standings need. */
export interface Result {
  readonly verdict: Verdict;
  readonly score: number;
  readonly subtasks: readonly SubtaskScore[];
  /** Of the slowest test, and of the largest. */
  readonly cpuMs: number | null;
  readonly memoryBytes: number | null;
  readonly time: number;
}

/** One order to judge a submission. It takes one result, ever. */
export interface Judgement {
  readonly id: number;
  readonly submission: number;
  readonly queued: number;
  /** The rejudge that asked for it. */
  readonly rejudge: number | null;
  result: Result | undefined;
}

export interface Submission {
  readonly id: number;
  /** A username. The jury can submit too, which never counts. */
  readonly team: string;
  readonly problem: string;
  readonly language: string;
  readonly fileName: string;
  readonly time: number;
  /** The one that counts. */
  judgement: Judgement;
}

export type NewSubmission = Omit<Submission, "id" | "judgement"> & { readonly source: Uint8Array };

export interface Rejudge {
  readonly id: number;
  readonly time: number;
  /** What was selected, in words. */
  readonly reason: string;
  state: "open" | "applied" | "cancelled";
}

/** A question when it has `from`; else an answer or announcement, which without `to` is for everyone. */
export interface Clarification {
  readonly id: number;
  readonly from: string | null;
  readonly to: string | null;
  readonly replyTo: number | null;
  readonly problem: string | null;
  readonly text: string;
  readonly time: number;
}

export interface Settings {
  /** When the jury lifted the freeze. */
  readonly thawed: number;
  /** Of the accounts.csv that was last read. */
  readonly accountsHash: string;
  readonly problems: readonly ProblemFacts[];
  readonly languages: readonly LanguageFacts[];
  /** How commands on this machine reach the running server. */
  readonly control: { readonly url: string; readonly token: string };
}
