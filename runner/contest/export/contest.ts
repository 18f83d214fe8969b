import { createWriteStream, existsSync, mkdirSync, mkdtempSync, renameSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { DicastError } from "../../base/errors.ts";
import { removeTree } from "../../base/scratch.ts";
import { feedSnapshot, jsonLines } from "../api/feed.ts";
import { contestFiles } from "../config/files.ts";
import { Contest } from "../state/contest.ts";
import { backUp, FEED_FILE } from "./backup.ts";
import { liveResults } from "./live.ts";
import { writeResults } from "./write.ts";

export interface Exported {
  readonly standings: readonly string[];
  /** The standings leave out results that the rules still hide. */
  readonly withheld: boolean;
  readonly feed: string;
  /** The ICPC resolver takes only the feed of a contest that is over and fully judged. */
  readonly final: boolean;
  readonly sources: string;
  readonly submissions: number;
  readonly backup: string;
  readonly outsideProblems: readonly string[];
}

/**
 * Standings to hand out, and under jury/ what only the jury may see. All of it is read from the backup, so it tells of
 * one moment; an earlier export is replaced only once the new one is whole.
 */
export async function exportContest(folder: string, out: string, unfrozen = false): Promise<Exported> {
  using live = Contest.open(folder, { readOnly: true });
  const jury = join(out, "jury");
  const backup = join("backup", basename(live.files.folder));
  if (existsSync(jury) && (!existsSync(join(out, FEED_FILE)) || existsSync(contestFiles(join(jury, backup)).lock))) {
    throw new DicastError(
      `${jury} is not an export's, or its backup has been served, so it is not replaced`,
      "Choose another folder with --out.",
    );
  }
  mkdirSync(out, { recursive: true });
  const draft = mkdtempSync(join(resolve(out), ".jury-"));
  const discardDraft = (): void => removeTree(draft);
  process.once("exit", discardDraft);
  try {
    const outsideProblems = backUp(live, join(draft, backup), resolve(out));
    const { results, ...facts } = await writeFromBackup(draft, join(draft, backup), unfrozen);
    if (existsSync(jury)) renameSync(jury, `${draft}-old`);
    renameSync(draft, jury);
    removeTree(`${draft}-old`);
    const places = { feed: join(out, FEED_FILE), sources: join(jury, "sources"), backup: join(jury, backup) };
    return {
      standings: await writeResults(out, results),
      withheld: results.withheld,
      ...places,
      ...facts,
      outsideProblems,
    };
  } finally {
    process.off("exit", discardDraft);
    discardDraft();
  }
}

async function writeFromBackup(jury: string, backup: string, unfrozen: boolean) {
  using contest = Contest.open(backup, { readOnly: true });
  await pipeline(jsonLines(feedSnapshot(contest)), createWriteStream(join(jury, basename(FEED_FILE))));
  mkdirSync(join(jury, "sources"));
  for (const { id, team, problem, fileName } of contest.submissions.values()) {
    const own = join(jury, "sources", team, problem);
    mkdirSync(own, { recursive: true });
    writeFileSync(join(own, `${id}-${fileName}`), contest.store.source(id));
  }
  return { results: liveResults(contest, unfrozen), final: contest.settled, submissions: contest.submissions.size };
}
