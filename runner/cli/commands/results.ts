import type { Command } from "commander";
import { withEngineOptions, withExamples, withJson, withJudgingOptions } from "../options.ts";

export function defineResultsCommands(dicast: Command, contest: Command): void {
  const grade = contest
    .command("grade")
    .description("grade a class's folder under NOI rules: data/<problem>/ and source/<student>/")
    .argument("<folder>", "the folder, or a LemonLime .cdf file in it")
    .option("--stdio", "use the standard streams, not <problem>.in and <problem>.out")
    .option("--problems <list>", "only these, separated by commas: names in data/, ids or paths")
    .option("--roster <file>", "a CSV or xlsx file with a name for each folder's id")
    .option("-o, --out <folder>", "where results go (default: results/ in the folder)")
    .option("--fresh", "grade everything again, whatever was saved");
  withExamples(
    withJudgingOptions(grade),
    "dicast contest grade mock-exam --time-limit 1s --memory-limit 512MB",
    "dicast contest grade homework --problems puzzle,robot --stdio",
  ).action(async (folder, options) => (await import("../results/grade.ts")).grade(folder, options));

  const standings = contest
    .command("standings")
    .description("print the standings of a live contest, or of any contest's event feed")
    .argument("<contest>", "a contest's folder, or an event feed file")
    .option("--unfrozen", "for a folder: include the results that the rules still hide")
    .option("--frozen", "for a feed: hide what was sent during the freeze")
    .option("-o, --out <folder>", "also write them there as HTML, xlsx and CSV");
  withExamples(
    withJson(standings),
    "dicast contest standings finals",
    "dicast contest standings event-feed.ndjson --out board",
  ).action(async (target, options) => (await import("../results/standings.ts")).standings(target, options));

  const exporting = contest
    .command("export")
    .description("write the standings, the event feed, all sources and a backup, also while the contest runs")
    .argument("<folder>", "the contest's folder")
    .option("-o, --out <folder>", "where to write (default: export/ in the folder)")
    .option("--unfrozen", "include in the standings the results that the rules still hide");
  withExamples(withJson(exporting), "dicast contest export finals --out /media/stick/finals").action(
    async (folder, options) => (await import("../results/export.ts")).exportFolder(folder, options),
  );

  const check = contest
    .command("check")
    .description("check a contest's problems, compilers, disk and clock, and warm the caches")
    .argument("<folder>", "the contest's folder")
    .option("--rehearse <teams>", "then play this many simulated teams against a scratch copy")
    .option("--duration <time>", "how long the rehearsal lasts", "30s");
  withExamples(withEngineOptions(check), "dicast contest check finals --rehearse 200").action(async (folder, options) =>
    (await import("../results/check.ts")).check(folder, options),
  );

  const worker = dicast
    .command("worker")
    .description("judge for a contest that is served with --queue")
    .argument("<server>", "the contest's address")
    .option("--token-file <file>", "a copy of worker-token from the contest's folder (or set DICAST_WORKER_TOKEN)")
    .option("--queue <url>", "Redis, if this machine reaches it by another address than the server does")
    .option("--name <name>", "what the jury sees (default: this machine's name)");
  withExamples(withEngineOptions(worker), "dicast worker http://10.0.0.5:8080 --token-file worker-token").action(
    async (server, options) => (await import("../results/worker.ts")).work(server, options),
  );
}
