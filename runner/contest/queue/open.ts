import type { Sandbox } from "../../sandbox/run.ts";
import { EmbeddedEngine } from "./embedded.ts";
import { JudgeQueue } from "./queue.ts";

export interface QueueOptions {
  readonly sandbox: Sandbox;
  /** The contest's. */
  readonly folder: string;
  /** `--queue`: the Redis through which workers take the jobs. Without it, this process judges. */
  readonly redisUrl?: string;
}

export async function openJudgeQueue({ sandbox }: QueueOptions): Promise<JudgeQueue> {
  return new JudgeQueue(new EmbeddedEngine(sandbox));
}
