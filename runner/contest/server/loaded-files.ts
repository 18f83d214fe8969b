import { statSync } from "node:fs";
import { setImmediate as breathe } from "node:timers/promises";
import { sha256 } from "../../base/cache.ts";
import type { Problem } from "../../problem/model.ts";
import { judgedFiles } from "../queue/portable.ts";

function stampOf(path: string): string {
  const { ino, size, ctimeMs } = statSync(path);
  return `${ino} ${size} ${ctimeMs}`;
}

/** A problem's tests and judges as they were when it was loaded. They are read in place, where the jury may edit them. */
export class LoadedFiles {
  readonly #files = new Map<string, { stamp: string; readonly hash: string }>();

  static async of(problem: Problem): Promise<LoadedFiles> {
    const loaded = new LoadedFiles();
    for (const path of judgedFiles(problem)) {
      loaded.#files.set(path, { stamp: stampOf(path), hash: sha256({ path }) });
      await breathe();
    }
    return loaded;
  }

  /** A file that was only touched, or written again as it was, has not changed. One that cannot be read has. */
  firstChanged(): string | undefined {
    for (const [path, known] of this.#files) {
      try {
        const stamp = stampOf(path);
        if (stamp !== known.stamp && sha256({ path }) !== known.hash) return path;
        known.stamp = stamp;
      } catch {
        return path;
      }
    }
    return undefined;
  }
}
