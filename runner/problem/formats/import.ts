// A package is imported unchanged, so that its own tools keep working on it.
import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { DicastError } from "../../base/errors.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import { type Draft, writePackage } from "../export/draft.ts";
import type { Problem } from "../model.ts";
import { isNative } from "../native/locate.ts";
import { readProblem } from "../read.ts";
import { detectFormat, findLemonFile, isZip } from "./detect.ts";
import { filesBelow, isFolder, manifestText, namesIn } from "./files.ts";
import { readLemonContest, readLemonProblem } from "./lemon.ts";
import type { PackageOptions } from "./read.ts";
import { unpackZip } from "./zip.ts";

export interface ImportOptions extends PackageOptions {
  /** In place of the package's own name. */
  readonly id?: string;
}

export interface Imported {
  readonly id: string;
  readonly folder: string;
  /** As it was read before the copy. */
  readonly problem: Problem;
}

/** Copies a package, or each of those in a folder or zip, into `problems/`. All are read before any is copied. */
export async function importPackages(
  sandbox: Sandbox,
  path: string,
  workspace: string,
  options: ImportOptions,
): Promise<Imported[]> {
  if (!existsSync(path)) throw new DicastError(`there is no file or folder ${path}`);
  const source = isZip(path) ? await unpackZip(path) : resolve(path);
  const cdf = findLemonFile(source);
  const problems = cdf ? lemonProblems(source, cdf, options) : await packagesIn(sandbox, source, options);
  if (problems.length === 0) throw new DicastError(`${path} holds no problem`);
  if (options.id !== undefined && problems.length > 1)
    throw new DicastError(`--id names one problem, but ${path} holds ${problems.length}`);
  if (options.id !== undefined && idFrom(options.id) !== options.id) {
    throw new DicastError(`"${options.id}" cannot be an id`, "Use letters, digits, - and _.");
  }

  const imports = problems.map((problem): Imported => {
    const id = options.id ?? idFrom(problem.id);
    return { id, folder: join(workspace, "problems", id), problem };
  });
  const clash = imports.find(
    ({ id, folder }, index) => existsSync(folder) || imports.findIndex((other) => other.id === id) < index,
  );
  if (clash)
    throw new DicastError(
      `there is already a problem in ${clash.folder}`,
      problems.length > 1
        ? "Move it away, or import the packages one at a time."
        : "Import this one under another name, with --id.",
    );
  for (const { folder, problem } of imports) {
    await writePackage(folder, (draft) => (cdf ? copyLemonTask(draft, problem, cdf) : copyFolder(draft, problem)));
  }
  return imports;
}

function idFrom(name: string): string {
  return (name.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*/gu) ?? ["problem"]).join("-");
}

async function packagesIn(sandbox: Sandbox, source: string, options: PackageOptions): Promise<Problem[]> {
  const isPackage = (path: string): boolean => isZip(path) || detectFormat(path) !== undefined || isNative(path);
  const inner = (folder: string): string[] =>
    namesIn(folder)
      .map((name) => join(folder, name))
      .filter(isPackage);
  const found = isPackage(source) ? [] : [...inner(source), ...inner(join(source, "problems"))];
  const paths = found.some(isFolder) ? found.filter(isFolder) : found;
  const problems: Problem[] = [];
  for (const path of paths.length > 0 ? paths : [source])
    problems.push(await readProblem(sandbox, path, { ...options, tests: false }));
  return problems;
}

function copyFolder(draft: Draft, { folder, format, authoring }: Problem): void {
  draft.copy("", folder);
  if (authoring && isFolder(authoring.testdata)) draft.copy("testdata", authoring.testdata);
  // It is what marks a folder of pairs as a problem.
  if (format === "loose" && !existsSync(join(folder, "tests.yaml"))) draft.addYaml("tests.yaml", { version: 1 });
}

function lemonProblems(source: string, cdf: string, options: PackageOptions): Problem[] {
  const isContest = source === cdf || source === dirname(cdf);
  return isContest
    ? readLemonContest(cdf, options).tasks.map(({ problem }) => problem)
    : [readLemonProblem(source, cdf, options)];
}

/** A contest of this one task, without the contestants. */
function copyLemonTask(draft: Draft, { id, title, tests, checker, graders }: Problem, cdf: string): void {
  const contest = JSON.parse(manifestText(cdf, Infinity)) as {
    tasks: { problemTitle: string; sourceFileName: string }[];
  };
  const tasks = contest.tasks.filter((task) => task.problemTitle === title && (task.sourceFileName || title) === id);
  draft.add(basename(cdf), JSON.stringify({ ...contest, tasks, contestants: [] }));
  const program = checker?.kind === "program" ? checker.program.path : undefined;
  const files = [
    ...tests.flatMap(({ input, answer }) => [input.path, answer?.path ?? []].flat()),
    ...(program ? [program, ...filesBelow(dirname(program)).filter((path) => /\.(h|hpp)$/.test(path))] : []),
    ...(graders?.cpp.files ?? []),
  ];
  for (const file of new Set(files)) draft.copy(relative(dirname(cdf), file), file);
}
