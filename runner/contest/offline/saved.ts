import { join } from "node:path";
import { cacheKey, writeAtomically } from "../../base/cache.ts";
import { DicastError } from "../../base/errors.ts";
import { readText } from "../../base/text.ts";
import type { Paper } from "../export/results.ts";

const VERSION = 1;

interface Saved {
  readonly version: number;
  /** Of everything that the result depends on. */
  readonly key: string;
  readonly paper: Paper;
}

/** One student's result on one problem, in a file of its own, so that an interruption loses only what was running. */
export class SavedPaper {
  private readonly path: string;

  constructor(folder: string, student: string, problem: string) {
    this.path = join(folder, `${cacheKey(student, problem)}.json`);
  }

  read(key: string): Paper | undefined {
    let saved: Partial<Saved> | null;
    try {
      saved = JSON.parse(readText(this.path));
    } catch {
      // Missing or damaged: either way it is graded again.
      return undefined;
    }
    if ((saved?.version ?? 0) > VERSION) {
      throw new DicastError(
        `${this.path} was written by a newer dicast`,
        "Update dicast, or pass --fresh to grade everything again.",
      );
    }
    return saved?.version === VERSION && saved.key === key ? saved.paper : undefined;
  }

  write(key: string, paper: Paper): void {
    writeAtomically(this.path, JSON.stringify({ version: VERSION, key, paper } satisfies Saved));
  }
}
