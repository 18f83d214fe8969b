import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DicastError, errorCode } from "./errors.ts";

const ABANDONED_AFTER_MS = 24 * 3_600_000;

let root: string | undefined;
let nextName = 0;

/** This process's private temporary folder. It is removed on exit. */
export function scratchRoot(): string {
  if (root === undefined) {
    if (!existsSync(tmpdir()))
      throw new DicastError(`the temporary folder ${tmpdir()} does not exist`, "Check TMPDIR.");
    const parent = realpathSync(tmpdir());
    const made = mkdtempSync(join(parent, `dicast-${process.pid}-`));
    root = made;
    process.once("exit", () => removeTree(made));
    setTimeout(removeAbandoned, 2000, parent).unref();
  }
  return root;
}

/** An unused path in the private folder. */
export function scratchPath(label: string): string {
  return join(scratchRoot(), `${label}-${nextName++}`);
}

/** A new empty folder, which is removed when disposed of (`using`) or on exit. */
export function scratchFolder(label: string): { readonly path: string } & Disposable {
  const path = scratchPath(label);
  mkdirSync(path);
  return { path, [Symbol.dispose]: () => removeTree(path) };
}

export function removeTree(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 3, retryDelay: 20 });
}

/** A process that was killed outright could not clean up. The age guards against pids of another container. */
function removeAbandoned(parent: string): void {
  for (const name of readdirSync(parent)) {
    const pid = /^dicast-(\d+)-\w{6}$/.exec(name)?.[1];
    const stats = pid === undefined ? undefined : lstatSync(join(parent, name), { throwIfNoEntry: false });
    if (!stats || stats.uid !== process.getuid?.() || Date.now() - stats.mtimeMs < ABANDONED_AFTER_MS) continue;
    try {
      process.kill(Number(pid), 0);
    } catch (error) {
      if (errorCode(error) === "ESRCH") removeTree(join(parent, name));
    }
  }
}
