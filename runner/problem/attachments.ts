import { realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { isInside } from "../base/paths.ts";
import { filesBelow } from "./formats/files.ts";
import type { Problem } from "./model.ts";

/** A link in a package must not hand out other files of the machine. */
export function isOwnFile({ folder }: Problem, path: string): boolean {
  return isInside(realpathSync(path), realpathSync(folder));
}

/** What the setter put in `attachments/` for contestants, such as a grader or a testing tool. */
export function attachmentsOf(problem: Problem): { name: string; path: string }[] {
  const folder = join(problem.folder, "attachments");
  return filesBelow(folder)
    .filter((path) => isOwnFile(problem, path))
    .map((path) => ({ name: relative(folder, path), path }));
}
