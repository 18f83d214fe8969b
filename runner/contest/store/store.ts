import { existsSync } from "node:fs";
import { DicastError } from "../../base/errors.ts";
import { Database } from "./database.ts";
import type {
  Account,
  Clarification,
  Judgement,
  NewSubmission,
  Rejudge,
  Result,
  Settings,
  StoredGrading,
  Submission,
} from "./records.ts";
import { STORE_VERSION, TABLES } from "./tables.ts";

const SESSIONS_PER_ACCOUNT = 100;
const SESSION_MS = 30 * 86_400_000;

type JudgementRow = Omit<Judgement, "result"> & { result: string | null };

function judgementFrom({ id, submission, rejudge, queued, result }: JudgementRow): Judgement {
  return { id, submission, rejudge, queued, result: result === null ? undefined : JSON.parse(result) };
}

function largest(values: readonly (number | null)[]): number | null {
  return values.reduce((most, value) => (value === null ? most : Math.max(most ?? 0, value)), null);
}

/** A contest's record. Each method is one transaction, unless it is called inside a larger one. */
export class Store {
  readonly #database: Database;

  constructor(path: string, readOnly = false) {
    if (readOnly && !existsSync(path)) {
      throw new DicastError(`${path} does not exist`, "It is made when the contest is first served.");
    }
    this.#database = new Database(path, readOnly);
    const version = this.#database.one<{ user_version: number }>("PRAGMA user_version")?.user_version ?? 0;
    if (version > STORE_VERSION) {
      this.close();
      throw new DicastError(
        `${path} has version ${version}; this dicast reads up to ${STORE_VERSION}`,
        "Update dicast.",
      );
    }
    if (version === 0) this.transaction(() => this.#database.script(TABLES));
  }

  transaction<T>(work: () => T): T {
    return this.#database.transaction(work);
  }

  /** Writes a consistent copy to a new file, also while the contest runs. */
  backup(path: string): void {
    this.#database.backup(path);
  }

  close(): void {
    this.#database.close();
  }

  setting<Key extends keyof Settings>(key: Key): Settings[Key] | undefined {
    const row = this.#database.one<{ value: string }>("SELECT value FROM settings WHERE key = ?", key);
    return row && JSON.parse(row.value);
  }

  saveSetting<Key extends keyof Settings>(key: Key, value: Settings[Key]): void {
    this.#database.run("REPLACE INTO settings VALUES (?, ?)", key, JSON.stringify(value));
  }

  accounts(): Account[] {
    const rows = this.#database.all<Account>("SELECT * FROM accounts ORDER BY rowid");
    return rows.map((row) => ({ ...row, disqualified: Boolean(row.disqualified) }));
  }

  saveAccount({ username, role, name, organization, location, passwordHash, disqualified }: Account): void {
    this.#database.run(
      `INSERT INTO accounts VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET role = excluded.role,
       name = excluded.name, organization = excluded.organization, location = excluded.location,
       passwordHash = excluded.passwordHash, disqualified = excluded.disqualified`,
      ...[username, role, name, organization, location, passwordHash, Number(disqualified)],
    );
  }

  removeAccount(username: string): void {
    this.transaction(() => {
      this.endSessions(username);
      this.#database.run("DELETE FROM accounts WHERE username = ?", username);
    });
  }

  startSession(tokenHash: string, username: string, time: number): void {
    this.transaction(() => {
      this.#database.run("INSERT INTO sessions VALUES (?, ?, ?)", tokenHash, username, time);
      this.#database.run(
        `DELETE FROM sessions WHERE rowid IN
         (SELECT rowid FROM sessions WHERE username = ? ORDER BY time DESC LIMIT -1 OFFSET ${SESSIONS_PER_ACCOUNT})`,
        username,
      );
    });
  }

  sessionUser(tokenHash: string, now: number): string | undefined {
    const sql = "SELECT username FROM sessions WHERE tokenHash = ? AND time > ?";
    return this.#database.one<{ username: string }>(sql, tokenHash, now - SESSION_MS)?.username;
  }

  endSession(tokenHash: string): void {
    this.#database.run("DELETE FROM sessions WHERE tokenHash = ?", tokenHash);
  }

  endSessions(username: string): void {
    this.#database.run("DELETE FROM sessions WHERE username = ?", username);
  }

  /** Oldest first. */
  submissions(): Submission[] {
    const rows = this.#database.all<Omit<Submission, "judgement"> & JudgementRow & { judgement: number }>(
      `SELECT s.*, rejudge, queued, result FROM submissions s JOIN judgements j ON j.id = s.judgement ORDER BY s.id`,
    );
    return rows.map(({ id, team, problem, language, fileName, time, rejudge, queued, result, ...row }) => {
      const judgement = judgementFrom({ id: row.judgement, submission: id, rejudge, queued, result });
      return { id, team, problem, language, fileName, time, judgement };
    });
  }

  addSubmission({ source, ...fields }: NewSubmission): Submission {
    return this.transaction(() => {
      const { id } = this.#database.run(
        "INSERT INTO submissions (team, problem, language, fileName, time) VALUES (?, ?, ?, ?, ?)",
        ...[fields.team, fields.problem, fields.language, fields.fileName, fields.time],
      );
      this.#database.run("INSERT INTO sources VALUES (?, ?)", id, source);
      const judgement = this.addJudgement(id, null, fields.time);
      this.makeCurrent(judgement);
      return { id, ...fields, judgement };
    });
  }

  /** The bytes as they were sent. */
  source(submission: number): Uint8Array {
    const sql = "SELECT bytes FROM sources WHERE submission = ?";
    return this.#database.one<{ bytes: Uint8Array }>(sql, submission)?.bytes ?? new Uint8Array();
  }

  addJudgement(submission: number, rejudge: number | null, queued: number): Judgement {
    const sql = "INSERT INTO judgements (submission, rejudge, queued) VALUES (?, ?, ?)";
    const { id } = this.#database.run(sql, submission, rejudge, queued);
    return { id, submission, rejudge, queued, result: undefined };
  }

  makeCurrent({ id, submission }: Judgement): void {
    this.#database.run("UPDATE submissions SET judgement = ? WHERE id = ?", id, submission);
  }

  judgements(of: "submission" | "rejudge", id: number): Judgement[] {
    return this.#database
      .all<JudgementRow>(`SELECT * FROM judgements WHERE ${of} = ? ORDER BY id`, id)
      .map(judgementFrom);
  }

  /** Undefined when the judgement already has its result, which then stands. */
  saveResult(judgement: number, grading: StoredGrading, time: number): Result | undefined {
    const result: Result = {
      verdict: grading.verdict,
      score: grading.score,
      subtasks: grading.subtasks.map(({ name, score, maxScore }) => ({ name, score, maxScore })),
      cpuMs: largest(grading.tests.map(({ cpuMs }) => cpuMs)),
      memoryBytes: largest(grading.tests.map(({ memoryBytes }) => memoryBytes)),
      time,
    };
    return this.transaction(() => {
      const sql = "UPDATE judgements SET result = ? WHERE id = ? AND result IS NULL";
      if (this.#database.run(sql, JSON.stringify(result), judgement).changes === 0) return undefined;
      this.#database.run("INSERT INTO gradings VALUES (?, ?)", judgement, JSON.stringify(grading));
      return result;
    });
  }

  grading(judgement: number): StoredGrading | undefined {
    const row = this.#database.one<{ grading: string }>("SELECT grading FROM gradings WHERE judgement = ?", judgement);
    return row && JSON.parse(row.grading);
  }

  rejudges(): Rejudge[] {
    return this.#database.all("SELECT * FROM rejudges ORDER BY id");
  }

  addRejudge(reason: string, time: number): Rejudge {
    const { id } = this.#database.run("INSERT INTO rejudges (time, reason, state) VALUES (?, ?, 'open')", time, reason);
    return { id, time, reason, state: "open" };
  }

  closeRejudge(id: number, state: Rejudge["state"]): void {
    this.#database.run("UPDATE rejudges SET state = ? WHERE id = ?", state, id);
  }

  clarifications(): Clarification[] {
    return this.#database.all("SELECT * FROM clarifications ORDER BY id");
  }

  addClarification(fields: Omit<Clarification, "id">): Clarification {
    const { id } = this.#database.run(
      "INSERT INTO clarifications VALUES (NULL, ?, ?, ?, ?, ?, ?)",
      ...[fields.from, fields.to, fields.replyTo, fields.problem, fields.text, fields.time],
    );
    return { id, ...fields };
  }

  deliveredBalloons(): { team: string; problem: string }[] {
    return this.#database.all("SELECT * FROM balloons");
  }

  deliverBalloon(team: string, problem: string): void {
    this.#database.run("REPLACE INTO balloons VALUES (?, ?)", team, problem);
  }
}
