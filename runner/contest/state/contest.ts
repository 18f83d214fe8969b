import { EventEmitter } from "node:events";
import { isDeepStrictEqual } from "node:util";
import { type ContestFiles, contestFiles } from "../config/files.ts";
import { contestId, readContestConfig, type Schedule, writeSchedule } from "../config/read.ts";
import type { ContestConfig } from "../config/schema.ts";
import { counts } from "../rules/clock.ts";
import type { Attempt, Field, Rules } from "../rules/model.ts";
import type {
  Account,
  Clarification,
  Judgement,
  LanguageFacts,
  NewSubmission,
  ProblemFacts,
  Rejudge,
  StoredGrading,
  Submission,
} from "../store/records.ts";
import { Store } from "../store/store.ts";
import { problemColor } from "./colors.ts";

export interface ContestProblem extends ProblemFacts {
  readonly label: string;
  readonly color: string;
}

/** Each is emitted once the change is on the disk. */
interface Changes {
  submitted: [Submission];
  /** What counts for the submission has changed. `replaced` is the judgement that a rejudge displaced. */
  judged: [submission: Submission, replaced?: Judgement];
  clarification: [Clarification];
  account: [Account];
  /** A password or a session has ended. The account's open streams have to show their right again. */
  revoked: [username: string];
  /** These now await a result. */
  ordered: [readonly Judgement[]];
  /** These no longer do. */
  withdrawn: [readonly Judgement[]];
  /** A rejudge began, advanced or ended. */
  rejudge: [Rejudge];
  /** The schedule, the phase or a problem has changed, and with it perhaps what anyone may see. */
  shifted: [];
  /** A problem was read again, and only its statement or its files may have changed. */
  reloaded: [];
}

/** A contest in memory, written through to its store. It decides nothing about who may see or do what. */
export class Contest extends EventEmitter<Changes> {
  readonly id: string;
  readonly files: ContestFiles;
  readonly store: Store;
  config: ContestConfig;
  problems: readonly ContestProblem[] = [];
  languages: readonly LanguageFacts[] = [];
  thawed: number | undefined;
  readonly accounts = new Map<string, Account>();
  /** By id, oldest first. Not all of them count: see `counts`. */
  readonly submissions = new Map<number, Submission>();
  readonly clarifications = new Map<number, Clarification>();
  readonly rejudges = new Map<number, Rejudge>();
  /** The judgements whose results are wanted, by id. The queue is rebuilt from these. */
  readonly awaited = new Map<number, Judgement>();
  readonly #byTeam = new Map<string, Submission[]>();
  /** The judgements of each open rejudge. */
  readonly #candidates = new Map<number, Judgement[]>();

  /** Read-only, it is a snapshot of one moment, and can be taken while the contest is served. */
  static open(folder: string, options: { readonly readOnly?: boolean } = {}): Contest {
    return new Contest(folder, options.readOnly ?? false);
  }

  private constructor(folder: string, readOnly: boolean) {
    super();
    this.setMaxListeners(0);
    this.config = readContestConfig(folder);
    this.files = contestFiles(folder);
    this.id = contestId(folder);
    this.store = new Store(this.files.database, readOnly);
    this.store.transaction(() => this.#load());
  }

  #load(): void {
    this.#describeProblems(this.store.setting("problems") ?? []);
    this.languages = this.store.setting("languages") ?? [];
    // When contest.yaml has since been given a later end, the thaw was of an earlier sitting, and this one freezes too.
    const thawed = this.store.setting("thawed");
    this.thawed = thawed !== undefined && thawed >= this.end ? thawed : undefined;
    for (const account of this.store.accounts()) this.accounts.set(account.username, account);
    for (const submission of this.store.submissions()) this.#index(submission);
    for (const clarification of this.store.clarifications()) this.clarifications.set(clarification.id, clarification);
    for (const rejudge of this.store.rejudges()) {
      this.rejudges.set(rejudge.id, rejudge);
      if (rejudge.state === "open") this.#addCandidates(rejudge, this.store.judgements("rejudge", rejudge.id));
    }
  }

  [Symbol.dispose](): void {
    this.store.close();
  }

  get end(): number {
    return this.config.start + this.config.duration;
  }

  /** Results of submissions from this moment on are kept from the public until the thaw. */
  get freezeTime(): number | undefined {
    return this.config.freeze > 0 ? this.end - this.config.freeze : undefined;
  }

  get phase(): "before" | "running" | "ended" {
    const now = Date.now();
    if (now < this.config.start) return "before";
    return now < this.end ? "running" : "ended";
  }

  get rules(): Rules {
    const { rules, duration, freeze, penalty } = this.config;
    const freezeAtMs = freeze > 0 ? duration - freeze : undefined;
    return { kind: rules, durationMs: duration, freezeAtMs, penaltyMinutes: penalty / 60_000 };
  }

  field(): Field {
    const teams = this.teams.map(({ username, name }) => ({ id: username, name }));
    return { rules: this.rules, teams, problems: this.problems.map(({ id }) => id) };
  }

  log(): Attempt[] {
    return Array.from(this.submissions.values(), (submission) => this.attempt(submission));
  }

  attempt({ id, team, problem, time, judgement }: Submission, outcome = judgement.result): Attempt {
    return { id, team, problem, atMs: time - this.config.start, outcome };
  }

  /** Those that are ranked. */
  get teams(): Account[] {
    return [...this.accounts.values()].filter(({ username }) => this.isRanked(username));
  }

  isRanked(username: string): boolean {
    const account = this.accounts.get(username);
    return account?.role === "team" && !account.disqualified;
  }

  problem(id: string): ContestProblem | undefined {
    return this.problems.find((problem) => problem.id === id);
  }

  language(id: string): LanguageFacts | undefined {
    return this.languages.find((language) => language.id === id);
  }

  submissionsOf(username: string): readonly Submission[] {
    return this.#byTeam.get(username) ?? [];
  }

  /** False for practice, for the jury's tries, for a disqualified team and for a problem that was taken out. */
  counts({ team, problem, time }: Submission): boolean {
    return counts(this.rules, time - this.config.start) && this.isRanked(team) && this.problem(problem) !== undefined;
  }

  /** The contest has ended, and every submission that counts has a verdict. */
  get settled(): boolean {
    if (this.phase !== "ended") return false;
    for (const submission of this.submissions.values()) {
      if ((submission.judgement.result?.verdict ?? "JE") === "JE" && this.counts(submission)) return false;
    }
    return true;
  }

  /** `entries` are those of contest.yaml as it now is, for their labels and colours. */
  saveProblems(facts: readonly ProblemFacts[], entries = this.config.problems): void {
    const before = this.problems;
    this.store.saveSetting("problems", facts);
    const problems = this.config.problems.map((old) => {
      const { label, color } = entries.find(({ id }) => id === old.id) ?? old;
      return { ...old, label, color };
    });
    if (new Set(problems.map(({ label }) => label)).size === problems.length)
      this.config = { ...this.config, problems };
    this.#describeProblems(facts);
    this.emit(isDeepStrictEqual(before, this.problems) ? "reloaded" : "shifted");
  }

  saveLanguages(offered: readonly LanguageFacts[]): void {
    const used = new Set(Array.from(this.submissions.values(), ({ language }) => language));
    const former = this.languages.filter(({ id }) => used.has(id) && !offered.some((language) => language.id === id));
    this.languages = [...offered, ...former.map((language) => ({ ...language, apiId: language.id, offered: false }))];
    this.store.saveSetting("languages", this.languages);
  }

  /** A new password ends the account's sessions. */
  saveAccount(account: Account): void {
    const newPassword = this.accounts.get(account.username)?.passwordHash !== account.passwordHash;
    this.store.transaction(() => {
      this.store.saveAccount(account);
      if (newPassword) this.store.endSessions(account.username);
    });
    this.accounts.set(account.username, account);
    this.emit("account", account);
    if (newPassword) this.emit("revoked", account.username);
  }

  removeAccount(username: string): void {
    this.store.removeAccount(username);
    this.accounts.delete(username);
  }

  reschedule(schedule: Schedule): void {
    writeSchedule(this.files.folder, schedule);
    this.config = { ...this.config, ...schedule };
    this.emit("shifted");
  }

  thaw(): void {
    const now = Date.now();
    this.store.saveSetting("thawed", now);
    this.thawed = now;
    this.emit("shifted");
  }

  submit(fields: NewSubmission): Submission {
    const submission = this.store.addSubmission(fields);
    this.#index(submission);
    this.emit("submitted", submission);
    this.emit("ordered", [submission.judgement]);
    return submission;
  }

  /** False, and no change, for a result that has come before or that is no longer wanted. */
  recordResult(judgementId: number, grading: StoredGrading): boolean {
    const judgement = this.awaited.get(judgementId);
    const result = judgement && this.store.saveResult(judgementId, grading, Date.now());
    if (!judgement || !result) return false;
    judgement.result = result;
    this.awaited.delete(judgementId);
    const submission = this.submissionFor(judgement);
    const rejudge = this.rejudges.get(judgement.rejudge ?? 0);
    if (submission.judgement === judgement) this.emit("judged", submission);
    if (rejudge) this.emit("rejudge", rejudge);
    return true;
  }

  submissionFor(judgement: Judgement): Submission {
    return this.submissions.get(judgement.submission) as Submission;
  }

  clarify(fields: Omit<Clarification, "id" | "time">): Clarification {
    const clarification = this.store.addClarification({ ...fields, time: Date.now() });
    this.clarifications.set(clarification.id, clarification);
    this.emit("clarification", clarification);
    return clarification;
  }

  /** Orders new judgements, which count for nothing until the rejudge is applied. */
  openRejudge(submissions: readonly Submission[], reason: string): Rejudge {
    const { rejudge, candidates } = this.store.transaction(() => {
      const added = this.store.addRejudge(reason, Date.now());
      return {
        rejudge: added,
        candidates: submissions.map(({ id }) => this.store.addJudgement(id, added.id, added.time)),
      };
    });
    this.rejudges.set(rejudge.id, rejudge);
    this.#addCandidates(rejudge, candidates);
    this.emit("ordered", candidates);
    this.emit("rejudge", rejudge);
    return rejudge;
  }

  /** Empty once the rejudge is closed. */
  candidatesOf(rejudge: Rejudge): readonly Judgement[] {
    return this.#candidates.get(rejudge.id) ?? [];
  }

  /** Makes the `accepted` candidates count, all at once, and drops the others. */
  closeRejudge(rejudge: Rejudge, state: "applied" | "cancelled", accepted: readonly Judgement[]): void {
    this.store.transaction(() => {
      for (const judgement of accepted) this.store.makeCurrent(judgement);
      this.store.closeRejudge(rejudge.id, state);
    });
    const replaced = accepted.map((judgement) => this.submissionFor(judgement).judgement);
    const unwanted = [...replaced, ...this.candidatesOf(rejudge)].filter(({ id }) => this.awaited.delete(id));
    rejudge.state = state;
    this.#candidates.delete(rejudge.id);
    for (const judgement of accepted) this.submissionFor(judgement).judgement = judgement;
    this.emit("withdrawn", unwanted);
    for (const judgement of replaced) this.emit("judged", this.submissionFor(judgement), judgement);
    this.emit("rejudge", rejudge);
  }

  #addCandidates(rejudge: Rejudge, candidates: Judgement[]): void {
    this.#candidates.set(rejudge.id, candidates);
    for (const judgement of candidates) if (!judgement.result) this.awaited.set(judgement.id, judgement);
  }

  #index(submission: Submission): void {
    this.submissions.set(submission.id, submission);
    const own = this.#byTeam.get(submission.team);
    if (own) own.push(submission);
    else this.#byTeam.set(submission.team, [submission]);
    if (!submission.judgement.result) this.awaited.set(submission.judgement.id, submission.judgement);
  }

  #describeProblems(facts: readonly ProblemFacts[]): void {
    this.problems = this.config.problems.map(({ id, label, color }, index) => ({
      ...{ id, title: id, timeMs: 0, memoryBytes: 0, testCount: 0, maxScore: 100 },
      ...facts.find((known) => known.id === id),
      label,
      color: color ?? problemColor(index),
    }));
  }
}
