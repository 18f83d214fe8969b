// The contest in the terms of the Contest API, version 2023-06.

import { cacheKey } from "../../base/cache.ts";
import { VERDICT_NAMES, type Verdict } from "../../base/verdict.ts";
import type { Access } from "../state/access.ts";
import type { Contest } from "../state/contest.ts";
import type { Account, Clarification, Submission } from "../store/records.ts";

export interface ApiObject {
  readonly id: string;
  readonly [property: string]: unknown;
}

/** In the API, `RE` means "rejected", and there is no id for partial credit. */
const TYPE_IDS: Partial<Record<Verdict, string>> = { RE: "RTE", PA: "WA" };
const LISTED_VERDICTS: readonly Verdict[] = ["AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "JE"];

function absoluteTime(time: number): string {
  return new Date(time).toISOString();
}

export function relativeTime(ms: number): string {
  const size = Math.abs(ms);
  return `${ms < 0 ? "-" : ""}${Math.floor(size / 3_600_000)}${absoluteTime(size).slice(13, 23)}`;
}

export function moment(contest: Contest, time: number, prefix = ""): Record<string, string> {
  return {
    [`${prefix}time`]: absoluteTime(time),
    [`${prefix}contest_time`]: relativeTime(time - contest.config.start),
  };
}

/** OI rules hide every result, which to the API is a freeze from the start. */
function freezeMs({ config }: Contest): number {
  return config.rules === "oi" ? config.duration : config.freeze;
}

export function contestObject(contest: Contest): ApiObject {
  const { name, start, duration, rules } = contest.config;
  return {
    id: contest.id,
    // Not in the standard, but DOMjudge's `submit` needs it.
    shortname: contest.id,
    name,
    formal_name: name,
    start_time: absoluteTime(start),
    duration: relativeTime(duration),
    scoreboard_freeze_duration: freezeMs(contest) > 0 ? relativeTime(freezeMs(contest)) : undefined,
    scoreboard_type: rules === "icpc" ? "pass-fail" : "score",
    penalty_time: rules === "icpc" ? contest.rules.penaltyMinutes : undefined,
  };
}

type ApiState = Record<"started" | "frozen" | "ended" | "thawed" | "finalized" | "end_of_updates", string | null>;

export function stateObject(access: Access): ApiState {
  const { contest } = access;
  const once = (time: number | undefined): string | null =>
    time !== undefined && time <= Date.now() ? absoluteTime(time) : null;
  const freezes = freezeMs(contest) > 0;
  return {
    started: once(contest.config.start),
    frozen: once(freezes ? contest.end - freezeMs(contest) : undefined),
    ended: once(contest.end),
    thawed: once(freezes && contest.freezeTime === undefined ? contest.end : contest.thawed),
    finalized: once(!access.frozen && contest.settled ? lastResultTime(contest) : undefined),
    end_of_updates: null,
  };
}

function lastResultTime(contest: Contest): number {
  const counted = [...contest.submissions.values()].filter((submission) => contest.counts(submission));
  return counted.reduce((last, { judgement }) => Math.max(last, judgement.result?.time ?? 0), contest.end);
}

export function judgementTypes(): ApiObject[] {
  return LISTED_VERDICTS.map((verdict) => ({
    id: TYPE_IDS[verdict] ?? verdict,
    name: VERDICT_NAMES[verdict],
    penalty: !["AC", "CE", "JE"].includes(verdict),
    solved: verdict === "AC",
  }));
}

export function languageObjects({ contest }: Access): ApiObject[] {
  return contest.languages.map(({ apiId, name, extensions }) => {
    return { id: apiId, name, entry_point_required: false, extensions };
  });
}

export function problemObjects({ contest, problems }: Access): ApiObject[] {
  return problems.map(({ id, label, title, color, timeMs, testCount, maxScore }, ordinal) => ({
    id,
    label,
    name: title,
    ordinal,
    rgb: color,
    time_limit: Math.round(timeMs) / 1000,
    test_data_count: testCount,
    max_score: contest.config.rules === "icpc" ? undefined : maxScore,
  }));
}

export function organizationObject(name: string): ApiObject {
  return { id: cacheKey(name).slice(0, 12), name };
}

export function teamObject({ username, name, organization, disqualified }: Account): ApiObject {
  const organizationId = organization ? organizationObject(organization).id : undefined;
  return { id: username, label: username, name, organization_id: organizationId, hidden: disqualified };
}

export function submissionObject(access: Access, submission: Submission): ApiObject {
  const { contest } = access;
  const { id, team, problem, language, time } = submission;
  const archive = {
    href: `contests/${contest.id}/submissions/${id}/files`,
    filename: "files.zip",
    mime: "application/zip",
  };
  return {
    id: String(id),
    language_id: contest.language(language)?.apiId ?? language,
    problem_id: problem,
    team_id: team,
    ...moment(contest, time),
    entry_point: null,
    files: access.opens(id) ? [archive] : [],
  };
}

/** Undefined until there is a result that the viewer may see. */
export function judgementObject(access: Access, submission: Submission): ApiObject | undefined {
  const result = access.result(submission);
  if (!result) return undefined;
  const { contest } = access;
  return {
    id: String(submission.judgement.id),
    submission_id: String(submission.id),
    judgement_type_id: TYPE_IDS[result.verdict] ?? result.verdict,
    score: contest.config.rules === "icpc" ? undefined : result.score,
    ...moment(contest, submission.judgement.queued, "start_"),
    ...moment(contest, result.time, "end_"),
    max_run_time: result.cpuMs === null ? undefined : Math.round(result.cpuMs) / 1000,
  };
}

export function clarificationObject(contest: Contest, clarification: Clarification): ApiObject {
  const { id, from, to, replyTo, problem, text, time } = clarification;
  return {
    id: String(id),
    from_team_id: from,
    to_team_id: to,
    reply_to_id: replyTo === null ? null : String(replyTo),
    problem_id: problem,
    text,
    ...moment(contest, time),
  };
}
