import { statfsSync } from "node:fs";
import { extname } from "node:path";
import { formatSize, MiB } from "../../base/units.ts";
import type { Grading } from "../../judge/result.ts";
import { languageRefusal } from "../../problem/graders.ts";
import { problemNamed } from "../config/read.ts";
import type { Task } from "../queue/job.ts";
import type { Access } from "../state/access.ts";
import type { Contest } from "../state/contest.ts";
import { found, Refusal } from "../state/refusal.ts";
import type { Clarification, LanguageFacts, NewSubmission, Submission } from "../store/records.ts";
import type { Judging } from "./judging.ts";
import { Throttle } from "./throttle.ts";

export const MAX_INPUT_BYTES = MiB;
export const MAX_MESSAGE_LENGTH = 4000;
const QUESTIONS_PER_MINUTE = 6;
/** Submissions are refused before the disk is quite full, which leaves room for the results of those already taken. */
const DISK_RESERVE_BYTES = 16 * MiB;

export const DISK_FULL = new Refusal(
  507,
  "The server's disk is full, so this was not saved. Tell the jury, and send it again.",
  "服务器磁盘已满，本次内容未能保存。请告知裁判，稍后重新发送。",
);

export interface Upload {
  readonly problem: string;
  /** Without one, the file's extension decides. */
  readonly language?: string;
  readonly fileName?: string;
  readonly bytes: Uint8Array;
}

export interface Message {
  readonly text: string;
  readonly problem?: string;
  /** For the jury: a team, or else everyone. */
  readonly to?: string;
  readonly replyTo?: string;
}

/** Where pages and the API alike hand things in. It decides who may, and how often. */
export class Desk {
  readonly #contest: Contest;
  readonly #judging: Judging;
  readonly #throttles: Record<"submit" | "run" | "ask", Throttle>;
  readonly #running = new Set<string>();

  constructor(contest: Contest, judging: Judging) {
    this.#contest = contest;
    this.#judging = judging;
    const { submissionsPerMinute, runsPerMinute } = contest.config.limits;
    this.#throttles = {
      submit: new Throttle(submissionsPerMinute),
      run: new Throttle(runsPerMinute),
      ask: new Throttle(QUESTIONS_PER_MINUTE),
    };
  }

  get diskIsFull(): boolean {
    const { bavail, bsize } = statfsSync(this.#contest.files.folder);
    return bavail * bsize < DISK_RESERVE_BYTES;
  }

  /** Why the viewer cannot submit or run now. */
  closedTo(access: Access): Refusal | undefined {
    const { phase, config } = this.#contest;
    if (access.isJury) return undefined;
    if (!this.#contest.isRanked(access.viewer?.username ?? "")) {
      return new Refusal(403, "Your team has been disqualified.", "你的队伍已被取消参赛资格。");
    }
    if (phase === "before") return new Refusal(403, "The contest has not started.", "比赛尚未开始。");
    return phase === "ended" && !config.practice ? new Refusal(403, "The contest is over.", "比赛已结束。") : undefined;
  }

  languagesFor(problemId: string): LanguageFacts[] {
    const { problem } = found(this.#judging.handouts.get(problemId));
    return this.#contest.languages.filter(({ offered, family }) => offered && !languageRefusal(problem, family));
  }

  /** When this returns, the submission is on the disk. Its time is that at which the last byte had arrived. */
  async submit(access: Access, upload: Upload): Promise<Submission> {
    const fields = this.#checked(access, upload);
    if (this.diskIsFull) throw DISK_FULL;
    await this.#spend("submit", access);
    return this.#contest.submit(fields);
  }

  /** Runs on the samples or, given one, on an input. It leaves no record. */
  async run(access: Access, upload: Upload, input: Uint8Array | undefined): Promise<Grading> {
    const { team, problem, language, fileName, source } = this.#checked(access, upload);
    if (
      this.#contest.config.limits.runsPerMinute === 0 ||
      (input && !this.#judging.handouts.get(problem)?.takesOwnInput)
    ) {
      throw new Refusal(403, "Such runs are not available.", "不支持此类运行。");
    }
    if (input && input.length > MAX_INPUT_BYTES) throw tooLarge(MAX_INPUT_BYTES);
    if (this.#running.has(team)) throw new Refusal(429, "Your last run has not finished.", "上一次运行尚未结束。");
    this.#running.add(team);
    try {
      await this.#spend("run", access);
      const task: Task = input ? { kind: "input", input } : { kind: "samples" };
      const job = { team, problem, task, source: () => ({ name: fileName, language, bytes: source }) };
      return access.trial(found(await this.#judging.queue.add(job)));
    } finally {
      this.#running.delete(team);
    }
  }

  /** A team's question, or the jury's answer or announcement. */
  async clarify(access: Access, message: Message): Promise<Clarification> {
    const text = message.text.replaceAll("\r\n", "\n").replaceAll("\0", "").trim();
    if (text === "") throw new Refusal(400, "The message is empty.", "内容不能为空。");
    if (text.length > MAX_MESSAGE_LENGTH) {
      throw new Refusal(
        413,
        `A message has at most ${MAX_MESSAGE_LENGTH} characters.`,
        `内容不能超过 ${MAX_MESSAGE_LENGTH} 个字符。`,
      );
    }
    const problem = message.problem ? this.#problem(access, message.problem) : null;
    if (!access.isJury) {
      await this.#spend("ask", access);
      return this.#contest.clarify({ from: found(access.viewer).username, to: null, replyTo: null, problem, text });
    }
    const to = message.to ? found(access.teams.find(({ username }) => username === message.to)).username : null;
    if (!message.replyTo) return this.#contest.clarify({ from: null, to, replyTo: null, problem, text });
    const question = found(access.clarifications.find(({ id }) => String(id) === message.replyTo));
    // Other teams cannot see the question, so an answer to everyone carries it along.
    const quote = to === null ? `${question.text.replace(/^/gm, "> ")}\n\n` : "";
    const reply = { from: null, to, replyTo: question.id, problem: problem ?? question.problem, text: quote + text };
    return this.#contest.clarify(reply);
  }

  async #spend(kind: "submit" | "run" | "ask", access: Access): Promise<void> {
    if (!access.isJury) await this.#throttles[kind].spend(found(access.viewer).username);
  }

  #problem(access: Access, name: string): string {
    const problem = access.readable(problemNamed(this.#contest.problems, name)?.id ?? "");
    if (problem) return problem.id;
    throw new Refusal(400, "There is no such problem.", "没有这道题目。");
  }

  #checked(access: Access, upload: Upload): NewSubmission {
    const time = Date.now();
    const refusal = this.closedTo(access);
    if (refusal) throw refusal;
    const problem = this.#problem(access, upload.problem);
    const { sourceSize } = this.#contest.config.limits;
    if (upload.bytes.length === 0) throw new Refusal(400, "The source is empty.", "源代码为空。");
    if (upload.bytes.length > sourceSize) throw tooLarge(sourceSize);

    const offered = this.languagesFor(problem);
    const extension = extname(upload.fileName ?? "").slice(1);
    const language = upload.language
      ? offered.find(({ id, apiId }) => [id, apiId].includes(upload.language ?? ""))
      : offered.find(({ extensions }) => extensions.includes(extension));
    if (!language) {
      const ids = offered.map(({ apiId }) => apiId).join(", ");
      throw new Refusal(400, `Choose one of these languages: ${ids}.`, `请从以下语言中选择：${ids}。`);
    }
    const fileName = plainFileName(upload.fileName ?? "") || `main.${language.extensions[0]}`;
    return {
      team: found(access.viewer).username,
      problem,
      language: language.id,
      fileName,
      time,
      source: upload.bytes,
    };
  }
}

export function tooLarge(limitBytes: number): Refusal {
  return new Refusal(
    413,
    `It is larger than the limit of ${formatSize(limitBytes)}.`,
    `大小超过了 ${formatSize(limitBytes)} 的上限。`,
  );
}

/** Safe as the last part of a path, in an archive or on a disk. */
function plainFileName(name: string): string {
  const base = name.split(/[\\/]/).at(-1) ?? "";
  return [...base.replace(/[^\p{L}\p{N}._+ -]/gu, "_")]
    .slice(-60)
    .join("")
    .replace(/^[.\s]+/, "");
}
