import type { Command } from "commander";
import { withEngineOptions, withExamples, withJson } from "../options.ts";

export function defineContestCommands(_dicast: Command, contest: Command): void {
  withExamples(
    withJson(contest.command("init"))
      .description("make a contest's folder; with no options, a demo of the shipped problems")
      .argument("<folder>", "its name is the contest's id")
      .option("--name <title>", "the title on every page (default: the folder's name)")
      .option("--problems <list>", "ids, folders or zips, with commas between them")
      .option("--teams <roster>", 'a CSV or xlsx file with a "name" column')
      .option("--rules <rules>", "icpc, ioi or oi (default: icpc)")
      .option("--start <time>", 'now, +10m, 09:30 or "2030-03-02 09:30", in local time (default: now)')
      .option("--duration <time>", "such as 2h30m (default: 5h)")
      .option("--freeze <time>", "how long before the end the board freezes (default: the last fifth, for icpc)")
      .action(async (folder, options) => (await import("../contest/init.ts")).init(folder, options)),
    "dicast contest init demo",
    "dicast contest init finals --problems puzzle,robot --teams teams.csv --start 09:30 --duration 5h",
  );

  withExamples(
    withEngineOptions(
      contest
        .command("serve")
        .description("run a contest: its pages, its API and its judging")
        .argument("<folder>", "made by `dicast contest init`")
        .option("-p, --port <port>", "0 picks a free one", "8080")
        .option("--host <address>", "0.0.0.0 lets other machines in", "127.0.0.1")
        .option("--queue <url>", "leave the judging to `dicast worker`s, through this Redis"),
    ).action(async (folder, options) => (await import("../contest/serve.ts")).serve(folder, options)),
    "dicast contest serve finals --host 0.0.0.0",
  );

  withExamples(
    withEngineOptions(
      contest
        .command("rejudge")
        .description("judge submissions again with the tests as they now are, and show what would change")
        .argument("<folder>", "a contest, served or not")
        .option("--problem <problem>", "only this problem, by id or label")
        .option("--team <username>", "only this team")
        .option("--language <id>", "only this language")
        .option("--verdict <verdict>", "only this verdict, such as JE")
        .option("--submission <id>", "only this submission")
        .option("--apply", "make the new verdicts count; without it, nothing changes"),
    ).action(async (folder, options) => (await import("../contest/rejudge.ts")).rejudge(folder, options)),
    "dicast contest rejudge finals --problem A",
    "dicast contest rejudge finals --problem A --apply",
  );
}
