import { RateLimiterMemory } from "rate-limiter-flexible";
import { Refusal } from "../state/refusal.ts";

/** So many a minute for each key. */
export class Throttle {
  readonly #limiter: RateLimiterMemory;

  constructor(perMinute: number) {
    this.#limiter = new RateLimiterMemory({ points: perMinute, duration: 60 });
  }

  async spend(key: string): Promise<void> {
    await this.#limiter.consume(key).catch(({ msBeforeNext }) => refuse(msBeforeNext));
  }

  async refund(key: string): Promise<void> {
    await this.#limiter.reward(key);
  }

  /** Refuses if `spend` would, but costs nothing. */
  async check(key: string): Promise<void> {
    const state = await this.#limiter.get(key);
    if (state?.remainingPoints === 0) refuse(state.msBeforeNext);
  }
}

function refuse(waitMs: number): never {
  const seconds = Math.ceil(waitMs / 1000);
  throw new Refusal(429, `Too many tries. Wait ${seconds} s.`, `操作过于频繁，请在 ${seconds} 秒后重试。`);
}
