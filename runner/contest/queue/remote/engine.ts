import { randomUUID } from "node:crypto";
import { Queue } from "bullmq";
import type { Hono } from "hono";
import type { Redis } from "ioredis";
import { cacheKey } from "../../../base/cache.ts";
import type { Grading } from "../../../judge/result.ts";
import type { Problem } from "../../../problem/model.ts";
import { bareGrading, type Engine, type EngineStatus, type Work } from "../job.ts";
import { makePortable, type PortableProblem } from "../portable.ts";
import { Crew } from "./crew.ts";
import { HEARTBEAT_MS, type Heartbeat, SILENCE_MS, type Welcome } from "./protocol.ts";
import { redisAddress } from "./redis.ts";
import { workerRoutes } from "./routes.ts";

/** A job that this many workers took and never answered is not offered to another. */
const MAX_CLAIMS = 3;

export interface Ticket {
  readonly work: Work;
  readonly portable: PortableProblem;
  readonly settle: (grading: Grading) => void;
  /** Only the last one's result counts. */
  readonly claims: { readonly worker: string; readonly atMs: number }[];
}

/** Has workers judge, through BullMQ. The open tickets here are the truth; Redis is filled again from them. */
export class RemoteEngine implements Engine {
  onChange?: () => void;
  private readonly tickets = new Map<string, Ticket>();
  private readonly portables = new WeakMap<Problem, Promise<PortableProblem>>();
  private readonly crew = new Crew();
  private readonly queue: Queue;
  private readonly routes: Hono;
  private readonly timer = setInterval(() => this.offerAgain(), HEARTBEAT_MS);

  constructor(
    private readonly redis: Redis,
    private readonly redisUrl: string,
    token: string,
  ) {
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    this.queue = new Queue(`dicast-${cacheKey(token)}`, { connection: redis, defaultJobOptions });
    // The jury is told through `status`.
    this.queue.on("error", () => {});
    this.routes = workerRoutes(this, token);
  }

  slots(): number {
    return this.crew.alive().reduce((sum, { slots }) => sum + slots, 0);
  }

  async run(work: Work, signal: AbortSignal): Promise<Grading> {
    const making = this.portables.get(work.problem) ?? makePortable(work.problem);
    this.portables.set(work.problem, making);
    const portable = await making;
    signal.throwIfAborted();
    const id = randomUUID();
    return new Promise<Grading>((settle, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      this.tickets.set(id, { work, portable, settle, claims: [] });
      this.offer([id]);
    }).finally(() => this.tickets.delete(id));
  }

  status(): EngineStatus {
    const { workers, warnings } = this.crew.status();
    const down = `Redis at ${redisAddress(this.redisUrl)} cannot be reached. Submissions are kept, and wait for it.`;
    return { workers, warnings: this.redis.status === "ready" ? warnings : [down, ...warnings] };
  }

  async serveWorker(request: Request): Promise<Response> {
    return this.routes.fetch(request);
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    this.redis.disconnect();
    await this.queue.close();
  }

  hear(beat: Heartbeat): Welcome {
    this.crew.hear(beat);
    this.onChange?.();
    const unwanted = beat.holding.filter((id) => this.tickets.get(id)?.claims.at(-1)?.worker !== beat.id);
    return { queueName: this.queue.name, redisUrl: this.redisUrl, unwanted };
  }

  /**
   * A job that has lost a worker may be what killed it, so a worker takes such jobs one at a time, and the blame falls
   * on the right one.
   */
  claim(id: string, worker: string, alone: boolean): Ticket | "alone" | undefined {
    const ticket = this.tickets.get(id);
    if (!ticket || ticket.claims.length >= MAX_CLAIMS) return undefined;
    if (this.isInHand(id, ticket) || this.suitsAnother(ticket, worker)) return undefined;
    if (ticket.claims.length > 0 && !alone) return "alone";
    ticket.claims.push({ worker, atMs: performance.now() });
    return ticket;
  }

  report(id: string, worker: string, grading: Grading): void {
    const ticket = this.tickets.get(id);
    if (ticket?.claims.at(-1)?.worker !== worker) return;
    this.crew.credit(worker);
    ticket.settle(grading);
  }

  /** Workers can fetch a problem's data only while one of its jobs is open. */
  portable(key: string): PortableProblem | undefined {
    return [...this.tickets.values()].find(({ portable }) => portable.key === key)?.portable;
  }

  private isInHand(id: string, { claims }: Ticket): boolean {
    const claim = claims.at(-1);
    if (!claim) return false;
    const holder = this.crew.alive().find((member) => member.id === claim.worker);
    return performance.now() - claim.atMs < SILENCE_MS || (holder?.holding.includes(id) ?? false);
  }

  private suitsAnother({ work: { source } }: Ticket, worker: string): boolean {
    const able = this.crew.alive().filter(({ versions }) => (source.language ?? "") in versions);
    return able.length > 0 && able.every(({ id }) => id !== worker);
  }

  /** BullMQ ignores an id that it has already, so this only makes up for what Redis or a worker has lost. */
  private offerAgain(): void {
    const unheld = [...this.tickets].filter(([id, ticket]) => !this.isInHand(id, ticket));
    for (const [, { claims, settle, work }] of unheld) {
      if (claims.length < MAX_CLAIMS) continue;
      settle(bareGrading(work.source, "JE", `${MAX_CLAIMS} workers in a row died or hung while judging this`));
    }
    this.offer(unheld.filter(([, { claims }]) => claims.length < MAX_CLAIMS).map(([id]) => id));
  }

  private offer(ids: readonly string[]): void {
    if (ids.length === 0 || this.redis.status !== "ready") return;
    // What fails now is offered again in a moment.
    this.queue.addBulk(ids.map((jobId) => ({ name: "judge", data: {}, opts: { jobId } }))).catch(() => {});
  }
}
