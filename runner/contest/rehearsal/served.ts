import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { execa, type ResultPromise } from "execa";
import { stringify } from "yaml";
import { DicastError } from "../../base/errors.ts";
import { builtFile } from "../../base/installation.ts";
import { KiB } from "../../base/units.ts";
import { completeLogins, type Login, writeLogins } from "../accounts/file.ts";
import { contestFiles } from "../config/files.ts";
import { CONFIG_VERSION } from "../config/schema.ts";
import { Contest } from "../state/contest.ts";

/** Makes an empty folder a contest that has just begun. `settings` are keys of contest.yaml, as they are written. */
export function stageContest(
  folder: string,
  teams: number,
  settings: object,
  others: Parameters<typeof completeLogins>[0] = [],
): Login[] {
  const { config, accounts } = contestFiles(folder);
  const start = new Date(Date.now() - 60_000).toISOString();
  writeFileSync(config, stringify({ version: CONFIG_VERSION, name: "Rehearsal", start, duration: "24h", ...settings }));
  const logins = completeLogins([
    ...Array.from({ length: teams }, (_, index) => ({ role: "team" as const, name: `Team ${index + 1}` })),
    ...others,
  ]);
  writeLogins(accounts, logins);
  return logins;
}

/** `dicast contest serve` in a process of its own, on loopback, as an organiser would run it. */
export class ServedContest {
  private constructor(
    readonly folder: string,
    readonly url: string,
    readonly process: ResultPromise,
  ) {}

  static async start(folder: string, args: readonly string[] = [], port = 0): Promise<ServedContest> {
    const command = [builtFile("dicast.cjs"), "contest", "serve", folder, "--json", "--port", String(port), ...args];
    const server = execa(process.execPath, command, { stdin: "ignore", reject: false });
    const ready = await Promise.race([server, once(createInterface({ input: server.stdout }), "line")]);
    if (!Array.isArray(ready)) throw new DicastError(`the server did not start: ${ready.stderr}`);
    return new ServedContest(folder, JSON.parse(ready[0]).urls[0], server);
  }

  /** What is on the disk now. */
  read<T>(look: (contest: Contest) => T): T {
    using contest = Contest.open(this.folder, { readOnly: true });
    return look(contest);
  }

  /** Undefined where the system does not say. */
  peakMemoryBytes(): number | undefined {
    const status = `/proc/${this.process.pid}/status`;
    const kibibytes = existsSync(status) ? /VmHWM:\s*(\d+)/.exec(readFileSync(status, "utf8"))?.[1] : undefined;
    return kibibytes === undefined ? undefined : Number(kibibytes) * KiB;
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    this.process.kill(signal);
    await this.process;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }
}
