import { existsSync } from "node:fs";
import { DicastError } from "../../base/errors.ts";
import { openProblem } from "../../judge/judge.ts";
import type { Problem } from "../../problem/model.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import { contestFiles } from "../config/files.ts";
import { problemReference } from "../config/read.ts";
import type { ProblemEntry } from "../config/schema.ts";

/** One of contest.yaml's problems, under the id and the limits that it has there. */
export async function openContestProblem(sandbox: Sandbox, folder: string, entry: ProblemEntry): Promise<Problem> {
  const overrides = { timeMs: entry.timeLimit, memoryBytes: entry.memoryLimit };
  const path = problemReference(folder, entry);
  if (!existsSync(path)) {
    const fault = entry.path === undefined ? "is not a shipped one" : `is not at ${path}`;
    throw new DicastError(
      `${contestFiles(folder).config}: problem ${entry.id} ${fault}`,
      "Give its folder or zip as `path`.",
    );
  }
  const problem = await openProblem(sandbox, path, overrides);
  if (problem.outputOnly) throw new DicastError(`problem ${entry.id} is output-only, which a live contest cannot hold`);
  return { ...problem, id: entry.id };
}
