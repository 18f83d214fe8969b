import { accessSync, constants, existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { cacheKey, cacheRoot } from "../../base/cache.ts";
import { packageRoot } from "../../base/installation.ts";
import { compareNaturally } from "../../base/text.ts";
import { detectFormat } from "../formats/detect.ts";

export const MANIFEST = "problem.yaml";

function isProblem(folder: string): boolean {
  return existsSync(join(folder, MANIFEST));
}

function* ancestors(folder: string): Generator<string> {
  yield folder;
  if (dirname(folder) !== folder) yield* ancestors(dirname(folder));
}

/** The folders of a workspace's problems, with those that were imported in another format. */
export function problemsIn(workspace: string): string[] {
  const parent = join(workspace, "problems");
  if (!existsSync(parent) || !statSync(parent).isDirectory()) return [];
  const names = readdirSync(parent).sort(compareNaturally);
  return names
    .map((name) => join(parent, name))
    .filter((folder) => isProblem(folder) || existsSync(join(folder, "tests.yaml")) || detectFormat(folder));
}

/** The nearest folder, from the working folder up, that has problems in `problems/`. */
export function findWorkspace(): string | undefined {
  return [...ancestors(process.cwd())].find((folder) => problemsIn(folder).length > 0);
}

/** The problem whose folder holds the working folder. */
export function enclosingProblem(): string | undefined {
  return [...ancestors(process.cwd())].find(isProblem);
}

/** The problem in our own format that has this file among its solutions. */
export function problemOfSolution(path: string): string | undefined {
  const solutions = [...ancestors(resolve(path))].find((folder) => basename(folder) === "solutions");
  return solutions && isNative(dirname(solutions)) ? dirname(solutions) : undefined;
}

/** Every problem that an id can name: the workspace's, then the shipped ones that those do not shadow. */
export function knownProblems(): string[] {
  const own = problemsIn(findWorkspace() ?? packageRoot);
  const ids = new Set(own.map((folder) => basename(folder)));
  return [...own, ...problemsIn(packageRoot).filter((folder) => !ids.has(basename(folder)))];
}

/** The folder of a problem, given its id; for one in our own format, also given that folder or its problem.yaml. */
export function locateProblem(idOrPath: string): string | undefined {
  const path = resolve(idOrPath);
  const folder = basename(path) === MANIFEST ? dirname(path) : path;
  return isProblem(folder) ? folder : knownProblems().find((known) => basename(known) === idOrPath);
}

export function isNative(folder: string): boolean {
  return isProblem(folder) && detectFormat(folder) === undefined;
}

/** Beside `problems/` in a workspace; inside the folder of a problem that stands alone. */
export function testdataFolder(folder: string): string {
  const inside = join(folder, "testdata");
  if (basename(dirname(folder)) !== "problems" || existsSync(inside)) return inside;
  return join(dirname(dirname(folder)), "testdata", basename(folder));
}

/** An installed package counts as read-only, and so does a folder that only root's privilege would let us write. */
export function isWritable(folder: string): boolean {
  if (folder.split(sep).includes("node_modules")) return false;
  const nearest = [...ancestors(folder)].find((path) => existsSync(path)) ?? sep;
  try {
    accessSync(nearest, constants.W_OK);
    return (statSync(nearest).mode & 0o222) !== 0;
  } catch {
    return false;
  }
}

export function generatedFolder(folder: string): string {
  const beside = join(testdataFolder(folder), "generated");
  return isWritable(beside) ? beside : join(cacheRoot(), "generated", cacheKey(folder));
}
