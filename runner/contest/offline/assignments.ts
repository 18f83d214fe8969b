import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { DicastError } from "../../base/errors.ts";
import { compareNaturally } from "../../base/text.ts";
import { openProblem } from "../../judge/judge.ts";
import { findLemonFile } from "../../problem/formats/detect.ts";
import { isFile, isFolder, namesIn } from "../../problem/formats/files.ts";
import type { Problem } from "../../problem/model.ts";
import { type Overrides, parseChecker, withOverrides } from "../../problem/overrides.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import type { Place } from "./handed-in.ts";
import type { ClassSettings, ProblemSettings } from "./settings.ts";

/** A problem as it is set for the class. */
export interface Assignment extends Place {
  readonly problem: Problem;
}

/** What the command line says. It comes before contest.yaml. */
export interface AssignmentOptions {
  /** Names in data/, ids of other problems, or paths. */
  readonly problems?: readonly string[];
  readonly stdio?: boolean;
  readonly overrides?: Overrides;
  readonly includeFolders?: readonly string[];
}

export interface Syllabus {
  readonly title?: string;
  readonly assignments: readonly Assignment[];
}

/** Folders that the tools of other systems leave behind are no one's work. */
export function foldersIn(folder: string): string[] {
  const names = namesIn(folder);
  const mangled = names.find((name) => name.includes("\ufffd") && !existsSync(join(folder, name)));
  if (mangled) {
    throw new DicastError(
      `the name of ${join(folder, mangled)} is not UTF-8, so it cannot be read`,
      "Unpack a zip from Chinese Windows with `unzip -O GBK`, or rename the folder.",
    );
  }
  return names.filter((name) => name !== "__MACOSX" && isFolder(join(folder, name))).sort(compareNaturally);
}

/** `target` is the class's folder, or its `.cdf`. */
export async function openSyllabus(
  sandbox: Sandbox,
  folder: string,
  target: string,
  settings: ClassSettings,
  options: AssignmentOptions,
): Promise<Syllabus> {
  const { includeFolders } = options;
  const cdf = findLemonFile(target);
  const lemon = cdf
    ? (await import("../../problem/formats/lemon.ts")).readLemonContest(cdf, { includeFolders })
    : undefined;
  const data = join(folder, "data");
  const ids =
    options.problems ??
    settings.problems?.map(({ id }) => id) ??
    lemon?.tasks.map(({ problem }) => problem.id) ??
    foldersIn(data);
  if (ids.length === 0) {
    throw new DicastError(
      `${data} has no problems`,
      "Put each problem's tests in data/<problem>/, or name problems with --problems.",
    );
  }
  const assignments: Assignment[] = [];
  for (const id of ids) {
    const entry: ProblemSettings = settings.problems?.find((each) => each.id === id) ?? { id };
    const task = entry.path ? undefined : lemon?.tasks.find(({ problem }) => problem.id === id);
    const own = [join(data, id), join(data, `${id}.zip`)].find((path) => isFolder(path) || isFile(path));
    const reference = entry.path ? resolve(folder, entry.path) : (own ?? id);
    const opened = task?.problem ?? (await openProblem(sandbox, reference, { includeFolders }));
    const sourceName = reference === id ? opened.id : id;
    if (opened.outputOnly)
      throw new DicastError(`${id} is an output-only problem, which contest grade does not support`);
    if (assignments.some((each) => each.sourceName === sourceName))
      throw new DicastError(`two problems are called ${sourceName}`);
    const terms = { ...settings, ...entry, ...(options.stdio && { io: "stdio" as const }) };
    const ruled = underClassRules({ ...opened, id: sourceName }, terms, task !== undefined);
    const checker = terms.checker === undefined ? undefined : parseChecker(terms.checker, folder, includeFolders);
    const configured = withOverrides(ruled, { timeMs: terms.timeLimit, memoryBytes: terms.memoryLimit, checker });
    assignments.push({
      sourceName,
      subFolder: task?.subFolder,
      problem: withOverrides(configured, options.overrides ?? {}),
    });
  }
  return { title: lemon?.title, assignments };
}

/** NOI rules, wherever neither the problem nor the coach has said otherwise. A `.cdf` always says how to read input. */
function underClassRules(problem: Problem, terms: ClassSettings & ProblemSettings, fromLemon: boolean): Problem {
  const files = { input: `${problem.id}.in`, output: `${problem.id}.out` };
  const usual = fromLemon || problem.graders || problem.passes ? problem.io : (problem.io ?? files);
  const io = terms.io === "stdio" || problem.interactor ? undefined : terms.io === "files" ? files : usual;
  const scale = terms.points ? terms.points / (maxScoreOf(problem) || 1) : 1;
  return {
    ...problem,
    io,
    countStaticMemory: terms.countStaticMemory,
    ...(problem.assumed?.includes("checker") && { checker: { kind: "builtin", comparison: { kind: "lines" } } }),
    subtasks: problem.subtasks.map((subtask) => ({
      ...subtask,
      points: subtask.points * scale,
    })),
  };
}

export function maxScoreOf({ subtasks }: Problem): number {
  return Number(subtasks.reduce((sum, { points }) => sum + points, 0).toFixed(6));
}
