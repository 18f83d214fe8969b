import { join, resolve } from "node:path";

export type ContestFiles = Readonly<Record<"folder" | "config" | "accounts" | "slips" | "database" | "lock", string>>;

/** What a contest's folder holds. */
export function contestFiles(folder: string): ContestFiles {
  return {
    folder: resolve(folder),
    config: join(folder, "contest.yaml"),
    accounts: join(folder, "accounts.csv"),
    slips: join(folder, "slips.html"),
    database: join(folder, "contest.db"),
    lock: join(folder, ".lock"),
  };
}
