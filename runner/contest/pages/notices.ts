import { roundScore } from "../rules/cell.ts";
import type { Visit } from "../server/site.ts";
import type { Contest } from "../state/contest.ts";
import type { Clarification, Submission } from "../store/records.ts";
import type { Notice } from "../web/events.ts";
import { verdictName } from "./words.ts";

const EXCERPT_LENGTH = 280;

export function judgeErrors(contest: Contest): Submission[] {
  return [...contest.submissions.values()].filter(({ judgement }) => judgement.result?.verdict === "JE");
}

export function unanswered(clarifications: readonly Clarification[]): Clarification[] {
  const answered = new Set(clarifications.map(({ replyTo }) => replyTo));
  return clarifications.filter(({ id, from }) => from !== null && !answered.has(id));
}

/** The counts on the header's tabs, by address. */
export function badgesOf({ access, contest, seen }: Visit): Record<string, number> {
  const { clarifications, isJury } = access;
  if (isJury) return { "/jury": judgeErrors(contest).length, "/clarifications": unanswered(clarifications).length };
  return { "/clarifications": clarifications.filter(({ id, from }) => from === null && id > seen).length };
}

/** For the submitter, and for the jury when it is a judge error. */
export function verdictNotice({ access, contest, t }: Visit, submission: Submission): Notice | undefined {
  const result = access.opens(submission.id) && access.result(submission);
  if (!result || !(access.owns(submission) || result.verdict === "JE")) return undefined;
  const problem = contest.problem(submission.problem);
  const score = contest.config.rules === "icpc" ? "" : ` · ${roundScore(result.score)}`;
  return {
    title: verdictName(t, result.verdict) + score,
    text: `${problem?.label}. ${problem?.title}`,
    href: `/submissions/${submission.id}`,
    tone: result.verdict === "AC" ? "good" : "bad",
  };
}

export function clarificationNotice({ access, t }: Visit, { from, to, text }: Clarification): Notice | undefined {
  if (access.isJury === (from === null)) return undefined;
  const fromJury = to === null ? t("Announcement", "公告") : t("From the jury", "裁判回复");
  return {
    title: from === null ? fromJury : t("New question", "新的提问"),
    text: [...text].slice(0, EXCERPT_LENGTH).join(""),
    href: "/clarifications",
    tone: "news",
  };
}
