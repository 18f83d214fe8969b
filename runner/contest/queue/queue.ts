import type { Grading } from "../../judge/result.ts";
import type { Problem } from "../../problem/model.ts";
import { FairLine, LANES, type Waiter } from "./fair-line.ts";
import { bareGrading, type Engine, type Job, type QueueStatus } from "./job.ts";

interface Entry extends Waiter {
  readonly job: Job;
  readonly resolve: (grading: Grading | undefined) => void;
  started?: { readonly atMs: number; readonly abort: AbortController };
}

/** All rejudges share one turn. No team's id is empty. */
const JURY = "";

/**
 * The one way in which a contest has things judged. It stores nothing: after a restart, the server adds again
 * whatever its database has no result for.
 */
export class JudgeQueue {
  private readonly problems = new Map<string, Problem>();
  private readonly line = new FairLine<Entry>();
  private readonly entries = new Set<Entry>();
  private closed = false;

  constructor(private readonly engine: Engine) {
    engine.onChange = () => this.dispatch();
  }

  /** Adds a problem, or replaces the one with its id for every job that has not started. */
  setProblem(problem: Problem, id = problem.id): void {
    this.problems.set(id, problem);
  }

  /** Resolves once: with the result, or with nothing if the job is cancelled. Any fault on the way is a JE. */
  add(job: Job): Promise<Grading | undefined> {
    if (this.closed) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const lane = job.rejudge ? LANES.rejudge : job.task.kind === "grade" ? LANES.submission : LANES.trial;
      const entry = { job, resolve, lane, owner: job.rejudge ? JURY : job.team };
      this.entries.add(entry);
      this.line.add(entry);
      this.dispatch();
    });
  }

  cancel(ids: Iterable<number>): void {
    const doomed = new Set<number | undefined>(ids);
    for (const entry of this.entries) if (doomed.has(entry.job.id)) this.drop(entry);
  }

  status(): QueueStatus {
    const running = [...this.line.running].map(({ job: { id, team, problem }, started }) => {
      return { id, team, problem, sinceMs: started?.atMs ?? 0 };
    });
    return { waiting: this.line.waiting, running, ...this.engine.status() };
  }

  /** Mount this at `/worker/*`, ahead of log-in and CSRF checks: it checks the workers' token itself. */
  async serveWorker(request: Request): Promise<Response> {
    return (
      this.engine.serveWorker?.(request) ?? new Response("This contest was started without --queue.", { status: 404 })
    );
  }

  /** Cancels every job. */
  async close(): Promise<void> {
    this.closed = true;
    for (const entry of this.entries) this.drop(entry);
    await this.engine.close();
  }

  private drop(entry: Entry): void {
    this.entries.delete(entry);
    this.line.withdraw(entry);
    entry.started?.abort.abort();
    entry.resolve(undefined);
  }

  private dispatch(): void {
    // The place beyond the slots keeps them busy between jobs, and is the one that a flood must leave free.
    const slots = this.engine.slots();
    const places = slots > 0 ? slots + 1 : 0;
    for (let entry = this.line.take(places); entry; entry = this.line.take(places)) void this.run(entry);
  }

  private async run(entry: Entry): Promise<void> {
    entry.started = { atMs: Date.now(), abort: new AbortController() };
    const grading = await this.judge(entry.job, entry.started.abort.signal).catch((error: Error) =>
      bareGrading({ name: "" }, "JE", error.message),
    );
    this.entries.delete(entry);
    this.line.finish(entry);
    entry.resolve(grading);
    this.dispatch();
  }

  private async judge(job: Job, signal: AbortSignal): Promise<Grading> {
    const problem = this.problems.get(job.problem);
    if (!problem) throw new Error(`The contest has no problem "${job.problem}"`);
    job.onStart?.();
    const { name, bytes, language } = job.source();
    return this.engine.run({ problem, source: { name, bytes, language }, task: job.task }, signal, job.onEvent);
  }
}
