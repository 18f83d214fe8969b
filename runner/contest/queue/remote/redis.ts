import { Redis } from "ioredis";
import { DicastError } from "../../../base/errors.ts";

const RETRY_MS = 250;

/** Without the password. */
export function redisAddress(url: string): string {
  const { protocol, host } = new URL(url);
  return `${protocol}//${host}`;
}

/** It must answer now. If it goes away later, the connection comes back by itself. */
export async function connectRedis(url: string): Promise<Redis> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
    throw new DicastError(
      "--queue is not the address of a Redis server",
      "Write it like redis://:password@10.0.0.5:6379.",
    );
  }
  const redis = new Redis(url, {
    lazyConnect: true,
    connectTimeout: 5000,
    maxRetriesPerRequest: null,
    retryStrategy: () => RETRY_MS,
  });
  try {
    await new Promise((resolve, reject) => redis.on("error", reject).connect().then(resolve, reject));
    return redis;
  } catch (error) {
    redis.disconnect();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new DicastError(
      `cannot use Redis at ${redisAddress(url)}: ${message || code}`,
      "Check that it is running, and its address and password.",
    );
  }
}
