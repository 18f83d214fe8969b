import { join } from "node:path";
import { DicastError } from "../../base/errors.ts";
import { contestFiles } from "../../contest/config/files.ts";
import type { Results } from "../../contest/export/results.ts";
import { isFile, isFolder } from "../../problem/formats/files.ts";
import { printNotice } from "../progress.ts";
import { printResults } from "./table.ts";

interface Options {
  readonly json?: boolean;
  readonly unfrozen?: boolean;
  readonly frozen?: boolean;
  readonly out?: string;
}

/** A class has no database to read: grading it again is what prints and writes its results. */
export function refuseClassFolder(target: string): void {
  if (isFolder(join(target, "source")) && !isFile(contestFiles(target).database)) {
    throw new DicastError(
      `${target} is a class's folder`,
      `Run: dicast contest grade ${target}. It grades only what has changed.`,
    );
  }
}

async function resultsOf(target: string, { frozen, unfrozen }: Options): Promise<Results> {
  const isContest = isFile(contestFiles(target).config);
  const feed = ["", "event-feed.ndjson", "event-feed.json"].map((name) => join(target, name)).find(isFile);
  if (feed && !isContest) return (await import("../../contest/export/feed-file.ts")).feedResults(feed, frozen);
  if (!isFolder(target)) throw new DicastError(`there is no file or folder ${target}`);
  refuseClassFolder(target);
  const [{ Contest }, { liveResults }] = await Promise.all([
    import("../../contest/state/contest.ts"),
    import("../../contest/export/live.ts"),
  ]);
  using contest = Contest.open(target, { readOnly: true });
  const results = liveResults(contest, unfrozen);
  if (results.withheld)
    printNotice("This is the public's view. Pass --unfrozen for the results that the rules still hide.");
  return results;
}

export async function standings(target: string, options: Options): Promise<void> {
  const results = await resultsOf(target, options);
  printResults(results, options.json);
  if (options.out === undefined) return;
  const { writeResults } = await import("../../contest/export/write.ts");
  printNotice(`Wrote ${(await writeResults(options.out, results)).join(", ")}`);
}
