// Keeps the cache under its cap. An entry's modification time says when it was last in use, to every process.
import { randomUUID } from "node:crypto";
import { lstatSync, readdirSync, renameSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "./errors.ts";
import { removeTree } from "./scratch.ts";
import { parseSize } from "./units.ts";

/** An entry that was marked this recently is never evicted. */
const IN_USE_MS = 30 * 60_000;
const MARK_EVERY_MS = 3 * 60_000;
const TRIM_EVERY_MS = 5 * 60_000;

const held = new Set<{ readonly entry: string; readonly owner: WeakRef<object> }>();
const heldForGood = new Set<string>();
let beating = false;

/** False when there is no such entry. */
export function markInUse(entry: string): boolean {
  const stats = statSync(entry, { throwIfNoEntry: false });
  if (stats && Date.now() - stats.mtimeMs > MARK_EVERY_MS) unlessGone(() => utimesSync(entry, new Date(), new Date()));
  return stats !== undefined;
}

/** Keeps an entry marked for as long as its owner, or else this process, lives, so that a contest never loses its tests or its checker. */
export function hold(entry: string, owner?: object): void {
  if (owner) held.add({ entry, owner: new WeakRef(owner) });
  else heldForGood.add(entry);
  if (!beating) setInterval(markHeld, MARK_EVERY_MS).unref();
  beating = true;
}

function markHeld(): void {
  heldForGood.forEach(markInUse);
  for (const claim of held) if (!claim.owner.deref() || !markInUse(claim.entry)) held.delete(claim);
}

export function trimNowAndThen(root: string): void {
  const stamp = join(root, "trimmed");
  if (Date.now() - (statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0) < TRIM_EVERY_MS) return;
  writeFileSync(stamp, "");
  trimCache(root, parseSize(process.env.DICAST_CACHE_LIMIT ?? "4GB"));
}

/** Evicts the least recently used entries until the cache fits. */
export function trimCache(root: string, limitBytes: number): void {
  const entries = children(root)
    .flatMap(children)
    .map((path) => ({ path, bytes: diskUse(path), usedAt: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((left, right) => left.usedAt - right.usedAt);
  let total = entries.reduce((sum, entry) => sum + entry.bytes, 0);
  for (const { path, bytes, usedAt } of entries) {
    if (total <= limitBytes || Date.now() - usedAt < IN_USE_MS) break;
    // Renaming first means that no reader finds half an entry.
    const doomed = `${path}.${randomUUID()}.tmp`;
    unlessGone(() => renameSync(path, doomed));
    removeTree(doomed);
    total -= bytes;
  }
}

function children(folder: string): string[] {
  return unlessGone(() => readdirSync(folder).map((name) => join(folder, name))) ?? [];
}

function diskUse(path: string): number {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  return children(path).reduce((sum, child) => sum + diskUse(child), 0);
}

/** Another process may be trimming too. */
function unlessGone<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}
