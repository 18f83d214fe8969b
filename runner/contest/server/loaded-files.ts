import { statSync } from "node:fs";
import { setImmediate as breathe } from "node:timers/promises";
import { sha256 } from "../../base/cache.ts";
import { isFile } from "../../problem/formats/files.ts";
import type { Problem } from "../../problem/model.ts";
import { mapPaths } from "../queue/portable.ts";

function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
}

/** A problem's tests and judges as they were when it was loaded. They are read in place, where the jury may edit them. */
export class LoadedFiles {
  readonly #files = new Map<string, { stamp: string; readonly hash: string }>();

  static async of(problem: Problem): Promise<LoadedFiles> {
    const paths = new Set<string>();
    mapPaths({ ...problem, statements: [], validators: [], solutions: [], authoring: undefined }, (path) => {
      if (isFile(path)) paths.add(path);
      return path;
    });
    const loaded = new LoadedFiles();
    for (const path of paths) {
      loaded.#files.set(path, { stamp: stampOf(path), hash: sha256({ path }) });
      await breathe();
    }
    return loaded;
  }

  /** A file that was only touched, or written again as it was, has not changed. */
  firstChanged(): string | undefined {
    for (const [path, known] of this.#files) {
      const stamp = stampOf(path);
      if (stamp === known.stamp) continue;
      if (!isFile(path) || sha256({ path }) !== known.hash) return path;
      known.stamp = stamp;
    }
    return undefined;
  }
}
