import { setMaxListeners } from "node:events";
import { existsSync, readdirSync, realpathSync, statSync, watch as watchFolder } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { DicastError, errorCode } from "../base/errors.ts";
import { clearProgress, printNotice } from "./progress.ts";
import { paint, printable } from "./terminal.ts";

/** An editor saves in several steps, which should lead to one run. */
const SETTLE_MS = 60;
const MAX_DEPTH = 4;
const NOT_OF_INTEREST = /^\.|~$|^#.*#$|\.(sw[a-p]|tmp|o|class|pyc)$|^(node_modules|__pycache__|generated)$/;

/** Beside a source: its headers, and its tests or their folder. */
const BEARS_ON_A_SOURCE = /^[^.].*\.(h|hpp|in|out|ans)$|^(tests?|samples?|tests\.yaml)$/;

interface Snapshot {
  /** The folders in which a change could happen. */
  readonly folders: ReadonlySet<string>;
  readonly stamp: string;
}

/** Editors replace a file when they save it, so it is its folder that is watched, and the files that are compared. */
function snapshot(paths: readonly string[]): Snapshot {
  const folders = new Set<string>();
  const stamps: string[] = [];
  const visit = (path: string, depth: number): void => {
    try {
      const stats = statSync(path, { bigint: true });
      if (!stats.isDirectory()) {
        folders.add(dirname(realpathSync(path)));
        stamps.push([path, stats.ino, stats.size, stats.mtimeNs].join());
      } else if (depth <= MAX_DEPTH) {
        folders.add(path);
        for (const name of readdirSync(path)) if (!NOT_OF_INTEREST.test(name)) visit(join(path, name), depth + 1);
      }
    } catch (error) {
      // It is being saved just now, or is not ours to read.
      if (errorCode(error) === undefined) throw error;
    }
  };
  for (const path of paths.map((given) => resolve(given))) {
    folders.add(dirname(path));
    visit(path, 0);
    const siblings = existsSync(dirname(path)) ? readdirSync(dirname(path)) : [];
    for (const name of siblings) if (BEARS_ON_A_SOURCE.test(name)) visit(join(dirname(path), name), MAX_DEPTH);
  }
  return { folders, stamp: stamps.join("\n") };
}

/** Resolves once the files differ from the snapshot. */
function changed(paths: readonly string[], before: Snapshot): Promise<void> {
  return new Promise((done) => {
    const stop = new AbortController();
    const watched = new Set<string>();
    let due = false;
    const soon = (): void => {
      if (!due) setTimeout(compare, SETTLE_MS);
      due = true;
    };
    function compare(): void {
      due = false;
      const now = snapshot(paths);
      if (now.stamp !== before.stamp) {
        stop.abort();
        done();
        return;
      }
      for (const folder of now.folders) {
        if (watched.has(folder) || !existsSync(folder)) continue;
        watched.add(folder);
        watchFolder(folder, { signal: stop.signal }, soon).on("error", soon);
        // Something may have changed before the watching began.
        soon();
      }
    }
    setMaxListeners(0, stop.signal);
    compare();
  });
}

/** Runs the action now and after each change to the sources, or to their tests. A change aborts a run that is still going. */
export async function watch(
  paths: readonly string[],
  action: (signal: AbortSignal) => Promise<unknown>,
): Promise<never> {
  for (;;) {
    const stale = new AbortController();
    const change = changed(paths, snapshot(paths)).then(() => stale.abort());
    try {
      await action(stale.signal);
    } catch (error) {
      if (!stale.signal.aborted) report(error);
    }
    clearProgress();
    if (!stale.signal.aborted) printNotice("Watching for changes. Press Ctrl-C to stop.");
    await change;
    printNotice(`\nChanged at ${new Date().toTimeString().slice(0, 8)}`);
  }
}

/** A half-written test or a missing file is something that the next save may mend. */
function report(error: unknown): void {
  if (!(error instanceof DicastError) && errorCode(error) === undefined) throw error;
  clearProgress();
  const { message, hint } = error as DicastError;
  process.stderr.write(`${paint.red("error:")} ${printable([message, hint].filter(Boolean).join("\n"))}\n`);
}
