import { randomBytes } from "node:crypto";
import { cacheKey } from "../../base/cache.ts";
import { isOfGeneratedPassword, passwordMatches } from "../accounts/passwords.ts";
import type { Contest } from "../state/contest.ts";
import { Refusal } from "../state/refusal.ts";
import type { Account } from "../store/records.ts";
import { Throttle } from "./throttle.ts";

export const WRONG_PASSWORDS_PER_MINUTE = 10;

export function newToken(): string {
  return randomBytes(32).toString("base64url");
}

/** Passwords and sessions. */
export class Logins {
  readonly #contest: Contest;
  /** By address and account together: one pupil's mistakes never lock out the lab, nor a stranger's the team. */
  readonly #failures = new Throttle(WRONG_PASSWORDS_PER_MINUTE);
  /** Checks under way and those that passed. An API client sends its password with every request. */
  readonly #checks = new Map<string, Promise<boolean>>();

  constructor(contest: Contest) {
    this.#contest = contest;
  }

  async verify(username: string, password: string, address: string): Promise<Account> {
    const { accounts } = this.#contest;
    const typed = username.trim().toLowerCase();
    const account = accounts.get(typed) ?? [...accounts.values()].find((each) => each.username.toLowerCase() === typed);
    const matches = account && (await this.#matches(account, password.trim(), `${address} ${account.username}`));
    if (matches && accounts.get(account.username)?.passwordHash === account.passwordHash) return account;
    throw new Refusal(401, "The username or the password is wrong.", "用户名或密码错误。");
  }

  startSession({ username }: Account): string {
    const token = newToken();
    this.#contest.store.startSession(cacheKey(token), username, Date.now());
    return token;
  }

  accountOf(token: string): Account | undefined {
    return this.#contest.accounts.get(this.#contest.store.sessionUser(cacheKey(token), Date.now()) ?? "");
  }

  endSession(token: string): void {
    this.#contest.store.endSession(cacheKey(token));
  }

  async #matches({ passwordHash }: Account, password: string, key: string): Promise<boolean> {
    const digest = cacheKey(passwordHash, password);
    // No rate of guessing finds a generated password. So the right one always gets in, and no rival can lock a team out.
    if (isOfGeneratedPassword(passwordHash)) {
      const matches = this.#checks.has(digest) || (await passwordMatches(password, passwordHash));
      if (matches) this.#checks.set(digest, Promise.resolve(true));
      else await this.#failures.spend(key);
      return matches;
    }
    await this.#failures.check(key);
    const earlier = this.#checks.get(digest);
    if (earlier) return earlier;
    // Paying first keeps guesses that are sent together within the limit.
    const check = this.#failures.spend(key).then(() => passwordMatches(password, passwordHash));
    this.#checks.set(digest, check);
    if (await check.catch(() => false)) await this.#failures.refund(key);
    else this.#checks.delete(digest);
    return check;
  }
}
