import { once } from "node:events";
import { DicastError } from "../../base/errors.ts";
import { formatSize, plural } from "../../base/units.ts";
import { zonedText } from "../../contest/config/time.ts";
import { WRONG_PASSWORDS_PER_MINUTE } from "../../contest/server/logins.ts";
import { type RunningServer, startServer } from "../../contest/server/start.ts";
import { describeProtections } from "../../sandbox/protections.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import type { EngineOptions } from "../options.ts";
import { withSandbox } from "../settings.ts";
import { alignColumns } from "../table.ts";
import { paint, print, printable, printJson } from "../terminal.ts";

interface Options extends EngineOptions {
  readonly port: string;
  readonly host: string;
  readonly queue?: string;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/;

function describe(
  { site: { contest }, urls }: RunningServer,
  sandbox: Sandbox,
  protections: string[],
  options: Options,
): void {
  const { name, rules, start, timeZone, limits } = contest.config;
  const state = {
    before: `starts at ${zonedText(start, timeZone)}`,
    running: `runs until ${zonedText(contest.end, timeZone)}`,
    ended: `ended at ${zonedText(contest.end, timeZone)}`,
  };
  print(
    `${paint.bold(printable(name))}: ${rules.toUpperCase()} rules, ${plural(contest.problems.length, "problem")}, ${plural(contest.teams.length, "team")}; ${state[contest.phase]}\n`,
  );
  for (const url of urls) print(`  ${paint.cyan(url)}`);
  const local = LOOPBACK.test(options.host);
  const rows = [
    ["Network", local ? "this machine only; --host 0.0.0.0 lets others in" : "open to the network, over plain HTTP"],
    ["Judging", options.queue ? "on workers" : `here, in ${plural(sandbox.jobs, "slot")}`],
    ...protections.map((line, index) => [index === 0 ? "Sandbox" : "", sandbox.confined ? line : paint.red(line)]),
    ["Languages", contest.languages.flatMap(({ id, offered }) => (offered ? id : [])).join(" ")],
    ["Logins", `hashed passwords; ${WRONG_PASSWORDS_PER_MINUTE} wrong tries a minute for each account and address`],
    ["Pages", "HttpOnly SameSite cookies, cross-site posts refused, strict content security policy"],
    [
      "Limits",
      `sources of ${formatSize(limits.sourceSize)}; ${limits.submissionsPerMinute} submissions and ${limits.runsPerMinute} runs a minute for each team`,
    ],
    [
      "Record",
      `${printable(contest.files.database)}: ${plural(contest.submissions.size, "submission")}, ${contest.awaited.size} to judge`,
    ],
  ];
  print();
  for (const line of alignColumns(rows.map(([label, text]) => [paint.dim(label), text]))) print(`  ${line}`);
  print("\nCtrl-C stops it, and loses nothing.");
}

export async function serve(folder: string, options: Options): Promise<void> {
  const port = Number(options.port);
  if (!/^\d+$/.test(options.port) || port > 65_535)
    throw new DicastError(`--port is from 0 to 65535, not "${options.port}"`);
  if (!options.sandbox && !LOOPBACK.test(options.host)) {
    throw new DicastError(
      "--no-sandbox would let anyone who can submit take over this machine",
      "Leave out --no-sandbox or --host.",
    );
  }
  await withSandbox(options, async (sandbox) => {
    const protections = await describeProtections(sandbox);
    await using server = await startServer({ folder, sandbox, port, host: options.host, queue: options.queue });
    if (options.json) printJson({ contest: server.site.contest.id, urls: server.urls });
    else describe(server, sandbox, protections, options);
    const listening = new AbortController();
    await Promise.race(["SIGINT", "SIGTERM"].map((name) => once(process, name, { signal: listening.signal })));
    // A second Ctrl-C ends it at once.
    listening.abort();
  });
}
