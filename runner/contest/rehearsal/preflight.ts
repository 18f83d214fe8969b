import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, statfsSync, statSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cacheRoot } from "../../base/cache.ts";
import { DicastError } from "../../base/errors.ts";
import { removeTree, scratchFolder } from "../../base/scratch.ts";
import { formatDuration, formatSize, GiB, MiB, plural } from "../../base/units.ts";
import { Judge } from "../../judge/judge.ts";
import { looseProblem } from "../../problem/loose.ts";
import type { Problem } from "../../problem/model.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import { readLogins } from "../accounts/file.ts";
import { contestFiles } from "../config/files.ts";
import type { ContestConfig } from "../config/schema.ts";
import { durationText, zonedText } from "../config/time.ts";
import { toolchainVersions } from "../queue/machine.ts";
import type { LanguageFacts } from "../store/records.ts";
import { distinct } from "./cast.ts";

const LEAST_FREE_BYTES = { error: 200 * MiB, warning: 2 * GiB };
/** Each submission and each result waits for one such write, and the server with it. */
const SLOW_WRITE_MS = 50;
const CLOCK_SLACK_MS = 60_000;

/** By family. The C++ one makes the precompiled header that most submissions will use. */
const GREETINGS: Readonly<Record<string, string>> = {
  cpp: "#include <bits/stdc++.h>\nint main() { std::cout << 42; }",
  c: '#include <stdio.h>\nint main() { puts("42"); return 0; }',
  typescript: "console.log(42);",
  javascript: "console.log(42);",
  python: "print(42)",
  java: "public class Main { public static void main(String[] args) { System.out.println(42); } }",
  rust: 'fn main() { println!("42"); }',
  go: 'package main\nimport "fmt"\nfunc main() { fmt.Println(42) }',
  pascal: "begin writeln(42) end.",
};

export interface Finding {
  readonly subject: string;
  /** A contest with an error is not ready. */
  readonly level: "ok" | "warning" | "error";
  readonly message: string;
}

/** A fault that the user can mend becomes a finding, so that one run shows them all. */
export async function findingsOf(
  subject: string,
  check: () => Promise<Omit<Finding, "subject">[]>,
): Promise<Finding[]> {
  try {
    return (await check()).map((finding) => ({ subject, ...finding }));
  } catch (error) {
    if (!(error instanceof DicastError)) throw error;
    return [{ subject, level: "error", message: [error.message, error.hint].filter(Boolean).join(". ") }];
  }
}

export function checkAccounts(folder: string): Promise<Finding[]> {
  return findingsOf("accounts", async () => {
    const { accounts, database } = contestFiles(folder);
    if (!existsSync(accounts) && existsSync(database)) return [{ level: "ok", message: "kept in contest.db" }];
    const logins = await readLogins(accounts);
    const teams = logins.filter(({ role }) => role === "team").length;
    const message = `${plural(teams, "team")} and ${logins.length - teams} of the jury`;
    const exposed = { level: "warning", message: `other users of this machine can read ${accounts}` } as const;
    return [
      { level: teams > 0 && teams < logins.length ? "ok" : "warning", message },
      ...(statSync(accounts).mode & 0o044 ? [exposed] : []),
    ];
  });
}

/** Compiles and runs a small program in each language, within the tightest memory limit of the problems. */
export async function checkLanguages(
  sandbox: Sandbox,
  languages: readonly LanguageFacts[],
  problems: readonly Problem[],
): Promise<Finding[]> {
  using scratch = scratchFolder("greeting");
  const base = looseProblem(scratch.path, []);
  const memoryBytes = Math.min(base.limits.memoryBytes, ...problems.map(({ limits }) => limits.memoryBytes));
  await using judge = new Judge(sandbox, { ...base, limits: { ...base.limits, memoryBytes } });
  const versions = await toolchainVersions();
  const checks = languages.map(({ id, family, extensions }) =>
    findingsOf(id, async () => {
      if (!GREETINGS[family]) return [{ level: "ok", message: `${versions[id]} (not tried)` }];
      const build = await judge.build(
        distinct({ name: `Main.${extensions[0]}`, language: id, bytes: Buffer.from(GREETINGS[family]) }),
      );
      if (!build.ok) return [{ level: "error", message: `a right program does not compile: ${build.message}` }];
      const [{ verdict, message }] = await judge.run(build.program, [
        { name: id, input: new Uint8Array(), answer: Buffer.from("42") },
      ]);
      return [
        verdict === "AC"
          ? { level: "ok", message: versions[id] }
          : { level: "error", message: `a right program gets ${verdict}: ${message}` },
      ];
    }),
  );
  return (await Promise.all(checks)).flat();
}

export function checkDisks(folder: string): Finding[] {
  mkdirSync(cacheRoot(), { recursive: true });
  const byDevice = new Map([tmpdir(), cacheRoot(), folder].map((path) => [statSync(path).dev, path]));
  const space = [...byDevice.values()].map((path): Finding => {
    const { bavail, bsize } = statfsSync(path);
    const level = (["error", "warning"] as const).find((each) => bavail * bsize < LEAST_FREE_BYTES[each]) ?? "ok";
    return {
      subject: "disk",
      level,
      message: `${level === "ok" ? "" : "only "}${formatSize(bavail * bsize)} free for ${path}`,
    };
  });
  return [...space, checkWriting(join(folder, `.check-${process.pid}`))];
}

function checkWriting(path: string): Finding {
  let file: number | undefined;
  try {
    file = openSync(path, "wx");
    let best = Infinity;
    for (let round = 0; round < 5; round++) {
      const start = performance.now();
      writeSync(file, Buffer.alloc(4096));
      fsyncSync(file);
      best = Math.min(best, performance.now() - start);
    }
    const slow = best > SLOW_WRITE_MS;
    const message = `a write reaches the disk in ${formatDuration(Math.ceil(best))}${slow ? ", which slows every submission: use a local SSD" : ""}`;
    return { subject: "disk", level: slow ? "warning" : "ok", message };
  } catch (error) {
    return {
      subject: "disk",
      level: "error",
      message: `cannot write in the contest's folder: ${(error as Error).message}`,
    };
  } finally {
    if (file !== undefined) {
      closeSync(file);
      removeTree(path);
    }
  }
}

/** With no network to ask, the files' own dates and the organiser's watch are what the clock can be set against. */
export function checkClock(folder: string, { start, duration, timeZone }: ContestConfig, now = Date.now()): Finding[] {
  const { config, database } = contestFiles(folder);
  const fromTheFuture = [config, database].find(
    (path) => (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > now + CLOCK_SLACK_MS,
  );
  const span = (ms: number): string => durationText(Math.ceil(ms / 60_000) * 60_000);
  const phase =
    now < start
      ? `starts in ${span(start - now)}`
      : now < start + duration
        ? `ends in ${span(start + duration - now)}`
        : "is over";
  const reading = `it is ${zonedText(now, timeZone)}`;
  return [
    fromTheFuture
      ? {
          subject: "clock",
          level: "error",
          message: `${reading}, but ${fromTheFuture} was written later: the clock is behind`,
        }
      : { subject: "clock", level: "ok", message: `${reading}; set that against your watch` },
    { subject: "clock", level: phase === "is over" ? "warning" : "ok", message: `the contest ${phase}` },
  ];
}
