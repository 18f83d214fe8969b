import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "bullmq";
import pLimit from "p-limit";
import { DicastError } from "../../../base/errors.ts";
import { announce } from "../../../base/notices.ts";
import type { Grading } from "../../../judge/result.ts";
import type { Sandbox } from "../../../sandbox/run.ts";
import { EmbeddedEngine } from "../embedded.ts";
import { bareGrading } from "../job.ts";
import { toolchainVersions, yardstickMs } from "../machine.ts";
import { ServerClient } from "./client.ts";
import { ProblemStore } from "./problem-store.ts";
import {
  CLAIM_ALONE,
  HEARTBEAT_MS,
  type Heartbeat,
  orderSchema,
  PROTOCOL_VERSION,
  SILENCE_MS,
  ticketSchema,
  type Welcome,
  welcomeSchema,
} from "./protocol.ts";
import { connectRedis } from "./redis.ts";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

export interface WorkerOptions {
  /** The contest's address. */
  readonly server: string;
  readonly token: string;
  readonly name: string;
  /** When this machine reaches Redis by another address than the server does. */
  readonly redisUrl?: string;
  /** Stops it, once the jobs in hand are done. */
  readonly signal: AbortSignal;
  readonly onReady?: () => void;
  readonly onJudged?: (grading: Grading) => void;
}

/** Judges a contest's jobs until it is stopped. It outlasts restarts of the server and of Redis. */
export async function runWorker(sandbox: Sandbox, options: WorkerOptions): Promise<void> {
  if (!sandbox.confined) {
    throw new DicastError("a worker runs other people's programs and has to measure them, so it needs the sandbox");
  }
  const client = new ServerClient(options.server, options.token);
  const self = {
    protocol: PROTOCOL_VERSION,
    id: randomUUID(),
    name: options.name,
    yardstickMs: yardstickMs(),
    versions: await toolchainVersions(),
  };
  await new Shift(sandbox, client, self, options).run();
}

class Shift {
  private readonly holding = new Map<string, AbortController>();
  private readonly suspects = pLimit(1);
  private readonly engine: EmbeddedEngine;
  private readonly problems: ProblemStore;
  private slots = 0;
  private inTouch = true;

  constructor(
    sandbox: Sandbox,
    private readonly client: ServerClient,
    private readonly self: Omit<Heartbeat, "slots" | "holding">,
    private readonly options: WorkerOptions,
  ) {
    this.engine = new EmbeddedEngine(sandbox);
    this.problems = new ProblemStore(client);
  }

  async run(): Promise<void> {
    const { signal, onReady } = this.options;
    let welcome = await this.beat();
    for (; !welcome && !signal.aborted; welcome = await this.beat()) await sleep(HEARTBEAT_MS);
    if (!welcome) return;
    const redis = await connectRedis(this.options.redisUrl ?? this.asSeenFromHere(welcome.redisUrl));
    const timing = {
      lockDuration: SILENCE_MS,
      stalledInterval: HEARTBEAT_MS,
      runRetryDelay: HEARTBEAT_MS,
      drainDelay: 1,
    };
    const settings = { connection: redis, concurrency: this.engine.slots(), maxStalledCount: 0, ...timing };
    const worker = new Worker(welcome.queueName, (job) => this.take(ticketSchema.parse(job.id), false), settings);
    // Whatever BullMQ drops, the server offers again.
    worker.on("error", () => {});
    signal.addEventListener("abort", () => {
      this.slots = 0;
      void worker.pause(true);
    });
    try {
      this.slots = signal.aborted ? 0 : this.engine.slots();
      await this.beat();
      onReady?.();
      while (!signal.aborted || this.holding.size > 0) {
        await sleep(HEARTBEAT_MS);
        await this.beat();
      }
    } finally {
      for (const job of this.holding.values()) job.abort();
      await worker.close(true);
      redis.disconnect();
      await this.engine.close();
    }
  }

  /** A Redis on the server's own loopback is, from here, on the server. */
  private asSeenFromHere(redisUrl: string): string {
    const url = new URL(redisUrl);
    if (LOOPBACK.test(url.hostname) && !LOOPBACK.test(this.client.url.hostname))
      url.hostname = this.client.url.hostname;
    return url.href;
  }

  /** Undefined while the server cannot be reached. */
  private async beat(): Promise<Welcome | undefined> {
    const beat: Heartbeat = { ...this.self, slots: this.slots, holding: [...this.holding.keys()] };
    try {
      const welcome = welcomeSchema.parse(await (await this.client.post("heartbeat", beat, SILENCE_MS)).json());
      for (const ticket of welcome.unwanted) this.holding.get(ticket)?.abort();
      if (!this.inTouch) announce("The server answers.");
      this.inTouch = true;
      return welcome;
    } catch (error) {
      if (error instanceof DicastError) throw error;
      if (this.inTouch) announce(`Waiting for ${this.client.url.origin}, which does not answer.`);
      this.inTouch = false;
      return undefined;
    }
  }

  private async take(ticket: string, alone: boolean): Promise<void> {
    if (this.options.signal.aborted || this.holding.has(ticket)) return;
    const worker = this.self.id;
    const reply = await this.client.post(`tickets/${ticket}/claim`, { worker, alone });
    if (reply.status === CLAIM_ALONE && !alone) return this.suspects(() => this.take(ticket, true));
    if (reply.status !== 200) return;
    const job = new AbortController();
    this.holding.set(ticket, job);
    try {
      const grading = await this.judge(await reply.json(), job.signal);
      if (job.signal.aborted) return;
      await this.client.post(`tickets/${ticket}/result`, { worker, grading });
      this.options.onJudged?.(grading);
    } finally {
      this.holding.delete(ticket);
    }
  }

  private async judge(order: unknown, signal: AbortSignal): Promise<Grading> {
    const { problemKey, source, task } = orderSchema.parse(order);
    try {
      return await this.engine.run({ problem: await this.problems.open(problemKey), source, task }, signal);
    } catch (error) {
      // Any other fault may be the network's or this machine's, so the job is left for another try.
      if (error instanceof DicastError) return bareGrading(source, "JE", `On ${this.self.name}: ${error.message}`);
      if (!signal.aborted) announce(`A job failed, and goes back to the queue: ${(error as Error).message}`);
      throw error;
    }
  }
}
