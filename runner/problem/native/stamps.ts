import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "../../base/errors.ts";
import { compareLexically } from "../../base/text.ts";

const NOT_SOURCES = /^(\.|node_modules$|generated$|set-aside$|__pycache__$)/;

/** Changes whenever the file is written or replaced: no program can set the change time back. */
export function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : "absent";
}

/** The files that people wrote under a folder, by relative path, in a fixed order. */
export function writtenFiles(folder: string, prefix = ""): string[] {
  const entries = unlessAbsent(() => readdirSync(join(folder, prefix), { withFileTypes: true })) ?? [];
  return entries
    .filter(({ name }) => !NOT_SOURCES.test(name))
    .sort((left, right) => compareLexically(left.name, right.name))
    .flatMap((entry) => {
      const path = join(prefix, entry.name);
      if (entry.isDirectory()) return writtenFiles(folder, path);
      return statSync(join(folder, path), { throwIfNoEntry: false })?.isFile() ? [path] : [];
    });
}

/** A record that dicast keeps for itself. One that is missing or damaged is simply made again. */
export function readRecord<T>(path: string): T | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8")) as T;
  } catch {
    return undefined;
  }
}

function unlessAbsent<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}
