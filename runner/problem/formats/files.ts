import { readdirSync, type Stats, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { DicastError, errorCode } from "../../base/errors.ts";
import { compareLexically } from "../../base/text.ts";

/** Links may form a circle, so a walk has to stop somewhere. */
export const MAX_DEPTH = 32;

const NO_SUCH_PATH = ["ENOTDIR", "ELOOP", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"];

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (NO_SUCH_PATH.includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false;
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

export function firstFile(folder: string, names: readonly string[]): string | undefined {
  return names.map((name) => join(folder, name)).find(isFile);
}

/** The names in a folder, in byte order and without hidden ones. A folder that is not there has none. */
export function namesIn(folder: string): string[] {
  if (!isFolder(folder)) return [];
  return readdirSync(folder)
    .filter((name) => !name.startsWith("."))
    .sort(compareLexically);
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** A file that a package's `manifest` names. It has to be there, and inside `folder`. */
export function namedFile(folder: string, name: string, manifest: string): string {
  const path = namedPath(folder, name, manifest);
  if (!isFile(path)) throw new DicastError(`${manifest} names "${name}", but there is no file ${path}`);
  return path;
}

/** Where a name from a manifest leads. Manifests that were written on Windows have backslashes. */
export function namedPath(folder: string, name: string, manifest: string): string {
  const path = resolve(folder, name.replaceAll("\\", "/"));
  if (!isInside(folder, path)) throw new DicastError(`${manifest} names "${name}", which is outside the package`);
  return path;
}

/** A name for a file in a program's working folder. */
export function plainName(name: string, manifest: string): string {
  if (!/^[^/\\\0]{1,200}$/.test(name) || /^\.\.?$/.test(name)) {
    throw new DicastError(`${manifest}: "${name}" is not a plain file name`);
  }
  return name;
}

/** A package that needs something which we cannot do is never judged as if it did not. */
export function unsupported(manifest: string, feature: string, hint?: string): DicastError {
  return new DicastError(`${manifest}: dicast does not support ${feature}`, hint);
}
