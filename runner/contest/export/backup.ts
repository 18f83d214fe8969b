import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseDocument } from "yaml";
import { isInside } from "../../base/paths.ts";
import { readText } from "../../base/text.ts";
import { contestFiles } from "../config/files.ts";
import type { Contest } from "../state/contest.ts";

/** The file by which an export is known, so that one backup never holds another. */
export const FEED_FILE = join("jury", "event-feed.ndjson");

/**
 * Makes `target` a folder that can be served, also while the contest runs. Returns the problems that lie outside the
 * contest's folder, which the copy points to but does not hold.
 */
export function backUp(contest: Contest, target: string, exportFolder: string): string[] {
  const { folder, database, lock, config } = contestFiles(contest.files.folder);
  mkdirSync(target, { recursive: true, mode: 0o700 });
  contest.store.backup(join(target, basename(database)));
  const filter = (path: string): boolean =>
    !path.startsWith(database) && path !== lock && path !== exportFolder && !existsSync(join(path, FEED_FILE));
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    if (!isInside(target, path) && filter(path))
      cpSync(path, join(target, basename(path)), { recursive: true, verbatimSymlinks: true, filter });
  }
  const document = parseDocument(readText(config));
  const outside = contest.config.problems.flatMap(({ path }, index) => {
    if (path === undefined || isInside(resolve(folder, path), folder)) return [];
    document.setIn(["problems", index, "path"], resolve(folder, path));
    return resolve(folder, path);
  });
  if (outside.length > 0) writeFileSync(contestFiles(target).config, String(document));
  return outside;
}
