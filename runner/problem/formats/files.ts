import { readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { extname, join, resolve } from "node:path";
import { DicastError, errorCode } from "../../base/errors.ts";
import { isInside } from "../../base/paths.ts";
import { compareLexically, readText } from "../../base/text.ts";
import { formatSize, MiB } from "../../base/units.ts";
import type { Statement } from "../model.ts";

/** Links may form a circle, so a walk has to stop somewhere. */
export const MAX_DEPTH = 32;
export const MAX_ENTRIES = 400_000;

const HIDDEN = /^\./;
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

/** The text of a file that describes a package. */
export function manifestText(path: string, maxBytes = 32 * MiB): string {
  if (statSync(path).size > maxBytes) throw new DicastError(`${path} is larger than ${formatSize(maxBytes)}`);
  const text = readText(path);
  if (text.includes("\0")) throw new DicastError(`${path} is not UTF-8 text`, "Save it with the encoding UTF-8.");
  return text;
}

export function firstFile(folder: string, names: readonly string[]): string | undefined {
  return names.map((name) => join(folder, name)).find(isFile);
}

/** The names in a folder, in byte order and without hidden ones. A folder that is not there has none. */
export function namesIn(folder: string, skipped = HIDDEN): string[] {
  if (!isFolder(folder)) return [];
  return readdirSync(folder)
    .filter((name) => !skipped.test(name))
    .sort(compareLexically);
}

/** Every file in a folder and its subfolders, through links too. */
export function filesBelow(folder: string, skipped = HIDDEN): string[] {
  const files: string[] = [];
  const walk = (path: string, ancestors: readonly string[]): void => {
    const real = realpathSync.native(path);
    if (ancestors.includes(real)) throw new DicastError(`${path} is a link that leads in a circle`);
    if (ancestors.length > MAX_DEPTH) throw new DicastError(`${path} lies more than ${MAX_DEPTH} folders deep`);
    for (const child of namesIn(path, skipped).map((name) => join(path, name))) {
      if (++visited > MAX_ENTRIES) throw new DicastError(`${folder} has more than ${MAX_ENTRIES} entries`);
      if (isFolder(child)) walk(child, [...ancestors, real]);
      else if (isFile(child)) files.push(child);
    }
  };
  let visited = 0;
  if (isFolder(folder)) walk(folder, []);
  return files;
}

const STATEMENT_TYPES = new Map<string, Statement["type"]>([
  [".md", "markdown"],
  [".html", "html"],
  [".tex", "tex"],
  [".pdf", "pdf"],
  [".txt", "text"],
]);

/** One statement, or none if there is no such file or it is of no type that we know. */
export function statementAt(path: string, language: string): Statement[] {
  const type = STATEMENT_TYPES.get(extname(path));
  return type && isFile(path) ? [{ language, type, path }] : [];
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
  if (!isInside(path, folder)) throw new DicastError(`${manifest} names "${name}", which is outside the package`);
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
