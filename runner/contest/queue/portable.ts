import { readdirSync, statSync } from "node:fs";
import { dirname, extname, join, relative } from "node:path";
import { setImmediate } from "node:timers/promises";
import { cacheKey, sha256 } from "../../base/cache.ts";
import { isInside } from "../../base/paths.ts";
import { isFile, isFolder } from "../../problem/formats/files.ts";
import type { Problem } from "../../problem/model.ts";

const PATH_KEYS = new Set(["path", "folder", "includeFolders", "files"]);
const HEADER = /\.(h|hh|hpp|hxx|inc)$/i;

export interface PortableFile {
  readonly path: string;
  readonly hash: string;
  readonly executable: boolean;
}

/** All that judging needs of a problem, and nothing about where it lies: its paths are relative. */
export interface Manifest {
  readonly problem: Problem;
  readonly files: readonly PortableFile[];
}

export interface PortableProblem extends Manifest {
  /** Changes when anything that could change a verdict does. */
  readonly key: string;
  /** What the paths are relative to, on this machine. */
  readonly root: string;
}

/** A copy of the problem with every path in it replaced. */
export function mapPaths(problem: Problem, replace: (path: string) => string): Problem {
  const copy = (value: unknown, isPath: boolean, key: string): unknown => {
    if (typeof value === "string") return isPath ? replace(value) : value;
    if (Array.isArray(value)) return value.map((item) => copy(item, isPath, key));
    if (typeof value !== "object" || value === null) return value;
    const entries = Object.entries(value).map(([name, item]) => {
      return [name, copy(item, key === "authoring" || PATH_KEYS.has(name), name)];
    });
    return Object.fromEntries(entries);
  };
  return copy(problem, false, "") as Problem;
}

/** Without what only a setter needs. */
function judgedPart(whole: Problem): Problem {
  const { authoring } = whole;
  return {
    ...whole,
    ...{ statements: [], validators: [], solutions: [], derivedTime: undefined, notes: undefined },
    authoring: authoring && { ...authoring, recipes: {}, bounds: {}, source: undefined },
  };
}

function pathsIn(problem: Problem): string[] {
  const named: string[] = [];
  mapPaths(problem, (path) => named[named.push(path) - 1]);
  return named;
}

/** The tests, the graders, the checkers and the interactor, with what lies beside those programs. */
export function judgedFiles(whole: Problem): string[] {
  const problem = { ...judgedPart(whole), authoring: undefined };
  return [...new Set([...pathsIn(problem).filter(isFile), ...impliedFiles(problem)])];
}

export async function makePortable(whole: Problem): Promise<PortableProblem> {
  const problem = judgedPart(whole);
  const named = pathsIn(problem);
  const root = named.reduce(commonFolder, problem.folder);
  // A problem's TypeScript may import from anywhere in its folder.
  const modules = problem.authoring ? filesUnder(problem.folder).filter((file) => extname(file) !== ".md") : [];
  const paths = new Set([...named.filter(isFile), ...judgedFiles(problem), ...modules]);
  const files: PortableFile[] = [];
  for (const path of [...paths].sort()) {
    files.push({ path: relative(root, path), hash: sha256({ path }), executable: (statSync(path).mode & 0o100) !== 0 });
    // A server goes on answering while a large problem is hashed.
    await setImmediate();
  }
  const manifest = { problem: mapPaths(problem, (path) => relative(root, path)), files };
  return { ...manifest, root, key: cacheKey(JSON.stringify(manifest)) };
}

function commonFolder(folder: string, path: string): string {
  return isInside(path, folder) ? folder : commonFolder(dirname(folder), path);
}

/** What the problem's own programs may import or include without the model naming it. */
function impliedFiles({ checker, interactor, tests }: Problem): string[] {
  const programs = [checker, interactor, ...tests.map((test) => test.checker)].flatMap((judge) => {
    if (!judge || judge.kind === "builtin") return [];
    return judge.kind === "module" ? { path: judge.path, includeFolders: [] } : judge.program;
  });
  return [...new Map(programs.map((program) => [program.path, program])).values()].flatMap(
    ({ path, includeFolders = [] }) => {
      const headers = [dirname(path), ...includeFolders].flatMap(filesUnder).filter((file) => HEADER.test(file));
      if (isFolder(path)) return [...filesUnder(path), ...headers];
      const isSibling = (file: string): boolean => dirname(file) === dirname(path) && extname(file) === extname(path);
      return [...filesUnder(dirname(path)).filter(isSibling), ...headers];
    },
  );
}

/** Links to files count; links to folders are not followed, since they may form a circle. */
function filesUnder(folder: string): string[] {
  if (!isFolder(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name.startsWith(".") || entry.name === "node_modules") return [];
    return entry.isDirectory() ? filesUnder(path) : isFile(path) ? path : [];
  });
}
