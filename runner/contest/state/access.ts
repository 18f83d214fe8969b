import type { TestResult } from "../../judge/result.ts";
import { hiddenFromMs } from "../rules/clock.ts";
import type { Account, Clarification, Result, StoredGrading, Submission } from "../store/records.ts";
import type { Contest, ContestProblem } from "./contest.ts";

type Viewer = Pick<Account, "username" | "role" | "name">;

/** A command run by the owner of the contest's folder. No account has an empty name. */
export const ORGANISER: Viewer = { username: "", role: "jury", name: "" };

/**
 * The one place that decides what a viewer may see. Pages, the API and live events all get their data through it.
 * It answers for the present moment, so a stream can keep one for as long as it lasts.
 */
export class Access {
  readonly contest: Contest;
  /** Undefined for the public. */
  readonly viewer: Viewer | undefined;

  constructor(contest: Contest, viewer: Viewer | undefined) {
    this.contest = contest;
    this.viewer = viewer;
  }

  get isJury(): boolean {
    return this.viewer?.role === "jury";
  }

  /** Anything beyond the contest's name and times. */
  get seesContest(): boolean {
    return this.viewer !== undefined || this.contest.config.publicScoreboard;
  }

  /** Not even titles are known before the start. */
  get problems(): readonly ContestProblem[] {
    return this.isJury || this.contest.phase !== "before" ? this.contest.problems : [];
  }

  /** The problem, if its statement and samples may be read. */
  readable(id: string): ContestProblem | undefined {
    return this.viewer && this.problems.find((problem) => problem.id === id);
  }

  get teams(): Account[] {
    const everyone = [...this.contest.accounts.values()].filter(({ role }) => role === "team");
    return everyone.filter((team) => this.seesTeam(team));
  }

  seesTeam({ username, role, disqualified }: Account): boolean {
    return role === "team" && (!disqualified || this.isJury || username === this.viewer?.username);
  }

  /** Others' results are hidden for submissions from this long after the start. `Infinity` when none are. */
  get hiddenFromMs(): number {
    const { rules, config, thawed } = this.contest;
    return this.isJury ? Infinity : hiddenFromMs(rules, Date.now() - config.start, thawed !== undefined);
  }

  /** The scoreboard that this viewer gets is missing results, or will be. */
  get frozen(): boolean {
    return Date.now() - this.contest.config.start >= this.hiddenFromMs;
  }

  owns(submission: Submission): boolean {
    return submission.team === this.viewer?.username;
  }

  /** That it was made, when, and in which language. The jury's feed is the contest proper, without practice. */
  lists(submission: Submission): boolean {
    return this.contest.counts(submission) || (this.owns(submission) && !this.isJury);
  }

  /** The submission, if its source and its page may be seen. */
  opens(id: number): Submission | undefined {
    const submission = this.contest.submissions.get(id);
    return submission && (this.isJury || this.owns(submission)) ? submission : undefined;
  }

  /** The rules keep its result from this viewer, whether there is one yet or not. */
  withholds(submission: Submission): boolean {
    if (this.isJury) return false;
    if (!this.owns(submission) && !this.contest.counts(submission)) return true;
    if (this.owns(submission) && this.contest.config.rules !== "oi") return false;
    return submission.time - this.contest.config.start >= this.hiddenFromMs;
  }

  /** Undefined while it is pending, which to anyone but the jury a JE is. */
  result(submission: Submission): Result | undefined {
    const { result } = submission.judgement;
    if (this.isJury || !result) return result;
    if (result.verdict === "JE" || this.withholds(submission)) return undefined;
    // Time and memory are channels through which a program could spell out a secret test.
    const usage = this.owns(submission) && this.#reviewing ? {} : { cpuMs: null, memoryBytes: null };
    const points = this.contest.config.rules === "icpc" ? { score: 0, subtasks: [] } : {};
    return { ...result, ...usage, ...points };
  }

  /** The details. Of a secret test, a team learns the verdict at most: never its name, data or message. */
  grading(submission: Submission): StoredGrading | undefined {
    if (!this.opens(submission.id) || !this.result(submission)) return undefined;
    const grading = this.contest.store.grading(submission.judgement.id);
    if (this.isJury || !grading) return grading;
    const samples = new Set(grading.samples);
    const scored = this.contest.config.rules !== "icpc";
    const tests = grading.tests.flatMap((test, index) => {
      if (samples.has(test.name)) return [test];
      return scored || this.#reviewing ? [this.#anonymous(test, index)] : [];
    });
    const message = grading.verdict === "CE" ? grading.message : "";
    return { ...grading, message, tests, ...(scored ? {} : { score: 0, subtasks: [] }) };
  }

  /** The details of any of a submission's judgements, such as one that a rejudge proposes. */
  gradingBy(submission: Submission, judgementId: number): StoredGrading | undefined {
    const own =
      this.isJury && this.contest.store.judgements("submission", submission.id).some(({ id }) => id === judgementId);
    return own ? this.contest.store.grading(judgementId) : undefined;
  }

  /** The result of a run on samples or own input. What went wrong in a JE is the jury's business. */
  trial(grading: StoredGrading): StoredGrading {
    const faulty = grading.verdict === "JE" || grading.tests.some(({ verdict }) => verdict === "JE");
    return faulty && !this.isJury ? { ...grading, verdict: "JE", message: "", tests: [] } : grading;
  }

  get clarifications(): Clarification[] {
    return [...this.contest.clarifications.values()].flatMap(
      (clarification) => this.clarification(clarification) ?? [],
    );
  }

  clarification(clarification: Clarification): Clarification | undefined {
    if (this.isJury) return clarification;
    const { from, to, problem } = clarification;
    if (!this.viewer || (problem !== null && !this.readable(problem))) return undefined;
    if (from === null && to === null) {
      // Only the team that asked can see the question that a public answer refers to.
      const asker = this.contest.clarifications.get(clarification.replyTo ?? 0)?.from;
      return asker === this.viewer.username ? clarification : { ...clarification, replyTo: null };
    }
    return [from, to].includes(this.viewer.username) ? clarification : undefined;
  }

  /** Nothing is at stake any more. */
  get #reviewing(): boolean {
    return this.contest.phase === "ended" && this.hiddenFromMs === Infinity;
  }

  #anonymous({ verdict, credit, cpuMs, memoryBytes }: TestResult, index: number): TestResult {
    const usage = this.#reviewing ? { cpuMs, memoryBytes } : { cpuMs: null, memoryBytes: null };
    return { name: `#${index + 1}`, verdict, credit, wallMs: null, message: "", ...usage };
  }
}
