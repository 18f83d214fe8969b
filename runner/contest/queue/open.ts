import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../base/cache.ts";
import { DicastError } from "../../base/errors.ts";
import { announce } from "../../base/notices.ts";
import { readText } from "../../base/text.ts";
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

export function workerTokenFile(folder: string): string {
  return join(folder, "worker-token");
}

/** It lasts, so that workers outlive a restart of the server. */
function workerToken(path: string): string {
  if (!existsSync(path)) writeAtomically(path, `${randomBytes(24).toString("hex")}\n`, 0o600);
  const token = readText(path).trim();
  if (!/^[\w-]{16,}$/.test(token))
    throw new DicastError(`${path} does not hold a token`, "Delete it to get a new one.");
  return token;
}

export async function openJudgeQueue({ sandbox, folder, redisUrl }: QueueOptions): Promise<JudgeQueue> {
  if (redisUrl === undefined) return new JudgeQueue(new EmbeddedEngine(sandbox));
  const [{ RemoteEngine }, { connectRedis }] = await Promise.all([
    import("./remote/engine.ts"),
    import("./remote/redis.ts"),
  ]);
  const path = workerTokenFile(folder);
  const token = workerToken(path);
  const engine = new RemoteEngine(await connectRedis(redisUrl), redisUrl, token);
  announce(
    `Workers do all the judging. Copy ${path} to each, and run: dicast worker <this server's address> --token-file worker-token`,
  );
  return new JudgeQueue(engine);
}
