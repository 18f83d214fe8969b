// accounts.csv says who has an account. The store keeps the hashes, so the file may be taken away once it has been read.
import { existsSync } from "node:fs";
import pLimit from "p-limit";
import { sha256 } from "../../base/cache.ts";
import { DicastError } from "../../base/errors.ts";
import type { Contest } from "../state/contest.ts";
import type { Account } from "../store/records.ts";
import { type Applicant, completeLogins, type Login, readLogins, writeLogins } from "./file.ts";
import { hashPassword, newPassword, passwordMatches } from "./passwords.ts";

/** Each change reads the file and writes it back. */
const inTurn = pLimit(1);

async function accountFor(contest: Contest, { password, ...profile }: Login): Promise<Account> {
  const known = contest.accounts.get(profile.username);
  const unchanged = known && (await passwordMatches(password, known.passwordHash));
  const passwordHash = unchanged ? known.passwordHash : await hashPassword(password);
  return { ...profile, passwordHash, disqualified: known?.disqualified ?? false };
}

/** Brings the store in line with accounts.csv, if that has changed. */
export async function loadAccounts(contest: Contest): Promise<void> {
  const path = contest.files.accounts;
  if (!existsSync(path)) {
    if (contest.accounts.size > 0) return;
    throw new DicastError(`${path} does not exist`, "It needs the columns username, password, role and name.");
  }
  const hash = sha256({ path });
  if (hash === contest.store.setting("accountsHash")) return;
  const accounts = await Promise.all((await readLogins(path)).map((login) => accountFor(contest, login)));
  const listed = new Set(accounts.map(({ username }) => username));
  const gone = [...contest.accounts.values()].filter(({ username }) => !listed.has(username));
  const active = gone.find(({ role, username }) => role === "team" && contest.submissionsOf(username).length > 0);
  if (active) {
    throw new DicastError(
      `${path} no longer lists ${active.username}, who has submitted`,
      "Put the row back. To take a team off the scoreboard, disqualify it on the jury's Teams page.",
    );
  }
  contest.store.transaction(() => {
    for (const { username } of gone) contest.removeAccount(username);
    for (const account of accounts) contest.saveAccount(account);
    contest.store.saveSetting("accountsHash", hash);
  });
}

async function saveLogin(contest: Contest, make: (usernamesInUse: string[]) => Login): Promise<Login> {
  const path = contest.files.accounts;
  const listed = existsSync(path) ? await readLogins(path) : undefined;
  const login = make([...contest.accounts.keys(), ...(listed ?? []).map(({ username }) => username)]);
  const account = await accountFor(contest, login);
  if (listed) {
    const wasInStep = sha256({ path }) === contest.store.setting("accountsHash");
    const index = listed.findIndex(({ username }) => username === login.username);
    writeLogins(
      path,
      index < 0 ? [...listed, login] : listed.with(index, { ...listed[index], password: login.password }),
    );
    if (wasInStep) contest.store.saveSetting("accountsHash", sha256({ path }));
  }
  contest.saveAccount(account);
  return login;
}

export function addAccount(contest: Contest, applicant: Applicant): Promise<Login> {
  return inTurn(saveLogin, contest, (inUse) => completeLogins([applicant], inUse)[0]);
}

export function resetPassword(
  contest: Contest,
  { username, role, name, organization, location }: Account,
): Promise<Login> {
  return inTurn(saveLogin, contest, () => ({ username, role, name, organization, location, password: newPassword() }));
}
