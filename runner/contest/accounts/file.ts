import { writeAtomically } from "../../base/cache.ts";
import { DicastError } from "../../base/errors.ts";
import { IDENTIFIER, IDENTIFIER_RULE } from "../config/schema.ts";
import { csvFile } from "../roster/csv.ts";
import { type RosterEntry, readRoster } from "../roster/roster.ts";
import type { Account } from "../store/records.ts";
import { newPassword } from "./passwords.ts";

/** A row of accounts.csv. */
export interface Login extends Pick<Account, "username" | "role" | "name" | "organization" | "location"> {
  readonly password: string;
}

export type Applicant = Omit<RosterEntry, "row">;

export function checkUsernames(path: string, entries: readonly RosterEntry[]): void {
  const bad = entries.find(({ username }) => username !== undefined && !IDENTIFIER.test(username));
  if (bad) throw new DicastError(`${path}: row ${bad.row}: a username is ${IDENTIFIER_RULE}, not "${bad.username}"`);
}

/** Gives a username and a password to each who has none. */
export function completeLogins(applicants: readonly Applicant[], usernamesInUse: readonly string[] = []): Login[] {
  const taken = new Set(
    [...usernamesInUse, ...applicants.flatMap(({ username }) => username ?? [])].map((name) => name.toLowerCase()),
  );
  const last = { team: 0, jury: 0 };
  const freeUsername = (role: Login["role"]): string => {
    const number = ++last[role];
    const username = role === "jury" && number === 1 ? role : `${role}${number}`;
    return taken.has(username) ? freeUsername(role) : username;
  };
  return applicants.map(({ role, name, username, password, organization = "", location = "" }) => {
    return {
      username: username ?? freeUsername(role),
      password: password ?? newPassword(),
      role,
      name,
      organization,
      location,
    };
  });
}

export async function readLogins(path: string): Promise<Login[]> {
  const entries = await readRoster(path);
  const incomplete = entries.find(({ username, password }) => !username || !password);
  if (incomplete) throw new DicastError(`${path}: row ${incomplete.row} needs both a username and a password`);
  checkUsernames(path, entries);
  return completeLogins(entries);
}

export function writeLogins(path: string, logins: readonly Login[]): void {
  const optional = (["organization", "location"] as const).filter((column) => logins.some((login) => login[column]));
  const columns = ["username", "password", "role", "name", ...optional] as const;
  const text = csvFile([[...columns], ...logins.map((login) => columns.map((column) => login[column]))]);
  // Excel needs the byte-order mark to read anything but ASCII; scripts are better off without it.
  writeAtomically(path, text.replace(/^\ufeff(?=\p{ASCII}*$)/u, ""), 0o600);
}
