import { setTimeout as sleep } from "node:timers/promises";
import { announce } from "../../base/notices.ts";
import type { Problem } from "../../problem/model.ts";
import type { ProblemEntry } from "../config/schema.ts";
import type { JudgeQueue } from "../queue/queue.ts";
import type { Contest } from "../state/contest.ts";
import { Handout } from "../statement/handout.ts";
import type { Judgement, ProblemFacts, StoredGrading } from "../store/records.ts";
import { LoadedFiles } from "./loaded-files.ts";

const RETRY_MS = 1000;

/** Keeps the queue in step with the contest's record, which alone says what remains to be judged. */
export class Judging {
  readonly queue: JudgeQueue;
  /** By the problem's id in the contest. */
  readonly handouts = new Map<string, Handout>();
  /** Why results cannot be stored just now. They are kept, and stored once they can be. */
  storageFault: string | undefined;
  readonly #files = new Map<string, LoadedFiles>();
  readonly #contest: Contest;
  readonly #open: (entry: ProblemEntry) => Promise<Problem>;
  #closed = false;

  constructor(contest: Contest, queue: JudgeQueue, open: (entry: ProblemEntry) => Promise<Problem>) {
    this.#contest = contest;
    this.queue = queue;
    this.#open = open;
  }

  async start(): Promise<void> {
    await this.load(this.#contest.config.problems);
    const order = (judgements: Iterable<Judgement>): void => {
      for (const judgement of judgements) void this.#judge(judgement);
    };
    this.#contest
      .on("ordered", order)
      .on("withdrawn", (judgements) => this.queue.cancel(judgements.map(({ id }) => id)));
    order(this.#contest.awaited.values());
  }

  /** Reads these problems from the disk again, and takes labels and colours from `all`. If one cannot be read, nothing changes. */
  async load(entries: readonly ProblemEntry[], all?: ProblemEntry[]): Promise<void> {
    const problems = await Promise.all(entries.map(this.#open));
    const files = await Promise.all(problems.map(LoadedFiles.of));
    const fresh = problems.map(
      (problem) => [problem.id, new Handout(problem, `/problems/${problem.id}/files`)] as const,
    );
    this.#contest.saveProblems(
      [...new Map([...this.handouts, ...fresh]).values()].map(({ problem }) => factsOf(problem)),
      all,
    );
    for (const [index, [id, handout]] of fresh.entries()) {
      this.#files.set(id, files[index]);
      this.handouts.set(id, handout);
      this.queue.setProblem(handout.problem);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.queue.close();
  }

  async #judge(judgement: Judgement): Promise<void> {
    const { id, team, problem, language, fileName } = this.#contest.submissionFor(judgement);
    let samples: string[] = [];
    let files: LoadedFiles | undefined;
    const grading = await this.queue.add({
      id: judgement.id,
      team,
      problem,
      task: { kind: "grade" },
      rejudge: judgement.rejudge !== null,
      source: () => ({ name: fileName, language, bytes: this.#contest.store.source(id) }),
      onStart: () => {
        files = this.#files.get(problem);
        samples = this.handouts.get(problem)?.problem.tests.flatMap((test) => (test.sample ? test.name : [])) ?? [];
      },
    });
    if (!grading) return;
    const changed = grading.verdict === "CE" ? undefined : files?.firstChanged();
    const { verdict, message } = changed
      ? { verdict: "JE" as const, message: `${changed} has been edited. Reload the problem, then rejudge` }
      : grading;
    await this.#store(judgement, { ...grading, verdict, message, samples });
    if (verdict === "JE") announce(`Judge error on submission ${id} (${problem}): ${message}`);
  }

  async #store(judgement: Judgement, grading: StoredGrading): Promise<void> {
    while (!this.#closed) {
      try {
        this.#contest.recordResult(judgement.id, grading);
        this.storageFault = undefined;
        return;
      } catch (error) {
        const { message } = error as Error;
        if (message !== this.storageFault) announce(`Results are waiting to be stored: ${message}`);
        this.storageFault = message;
        await sleep(RETRY_MS, undefined, { ref: false });
      }
    }
  }
}

function factsOf({ id, title, limits, tests, subtasks }: Problem): ProblemFacts {
  const maxScore = subtasks.reduce((sum, { points }) => sum + points, 0);
  return { id, title, timeMs: limits.timeMs, memoryBytes: limits.memoryBytes, testCount: tests.length, maxScore };
}
