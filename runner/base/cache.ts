import { createHash, randomUUID } from "node:crypto";
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { type Content, contentChunks } from "./content.ts";
import { errorCode } from "./errors.ts";
import { removeTree } from "./scratch.ts";
import { parseSize } from "./units.ts";

/** An entry that was used this recently may be in use by another process, so it is never evicted. */
const IN_USE_MS = 30 * 60_000;
const TRIM_EVERY_MS = 5 * 60_000;

const making = new Map<string, Promise<string>>();

export function cacheRoot(): string {
  const configured = process.env.XDG_CACHE_HOME;
  return join(configured && isAbsolute(configured) ? configured : join(homedir(), ".cache"), "dicast");
}

/** The SHA-256 of some content, in hexadecimal. */
export function sha256(content: Content): string {
  const hash = createHash("sha256");
  for (const chunk of contentChunks(content)) hash.update(chunk);
  return hash.digest("hex");
}

/** A key that changes when any of the parts does. */
export function cacheKey(...parts: readonly (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("hex").slice(0, 32);
}

/** Readers see the old file or the new one, never a part. */
export function writeAtomically(path: string, data: string | Uint8Array, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    writeFileSync(draft, data, { mode });
    renameSync(draft, path);
  } catch (error) {
    removeTree(draft);
    throw error;
  }
}

/** The folder of a finished entry, if there is one. Looking it up marks it as in use. */
export function findCached(kind: string, key: string): string | undefined {
  const folder = join(cacheRoot(), kind, key);
  return markInUse(folder) ? folder : undefined;
}

/** Holders of an entry call this when they use it again. False when it has been evicted. */
export function markInUse(entry: string): boolean {
  const stats = statSync(entry, { throwIfNoEntry: false });
  if (stats && Date.now() - stats.mtimeMs > IN_USE_MS / 10) utimesSync(entry, new Date(), new Date());
  return stats !== undefined;
}

/**
 * The cache's folder for a key. On a miss, `fill` writes into an empty folder, which becomes the entry only if it
 * succeeds. Two processes may both fill; the first to finish wins.
 */
export async function cachedFolder(
  kind: string,
  key: string,
  fill: (folder: string) => Promise<void>,
): Promise<string> {
  const folder = join(cacheRoot(), kind, key);
  if (markInUse(folder)) return folder;
  const pending = making.get(folder) ?? makeEntry(folder, fill).finally(() => making.delete(folder));
  making.set(folder, pending);
  return pending;
}

/** A small JSON value, computed once for a key. */
export async function cachedValue<T>(kind: string, key: string, compute: () => Promise<T>): Promise<T> {
  const folder = await cachedFolder(kind, key, async (draft) => {
    writeFileSync(join(draft, "value.json"), JSON.stringify(await compute()));
  });
  return JSON.parse(readFileSync(join(folder, "value.json"), "utf8")) as T;
}

async function makeEntry(folder: string, fill: (folder: string) => Promise<void>): Promise<string> {
  const draft = `${folder}.${randomUUID()}.tmp`;
  const discardDraft = (): void => removeTree(draft);
  mkdirSync(draft, { recursive: true, mode: 0o700 });
  process.setMaxListeners(process.getMaxListeners() + 1).once("exit", discardDraft);
  try {
    await fill(draft);
    renameSync(draft, folder);
  } catch (error) {
    const lostTheRace = ["ENOTEMPTY", "EEXIST"].includes(errorCode(error) ?? "") && markInUse(folder);
    if (!lostTheRace) throw error;
  } finally {
    process.off("exit", discardDraft).setMaxListeners(process.getMaxListeners() - 1);
    discardDraft();
  }
  trimNowAndThen();
  return folder;
}

function trimNowAndThen(): void {
  const stamp = join(cacheRoot(), "trimmed");
  if (Date.now() - (statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0) < TRIM_EVERY_MS) return;
  writeFileSync(stamp, "");
  trimCache(parseSize(process.env.DICAST_CACHE_LIMIT ?? "4GB"));
}

/** Evicts the least recently used entries until the cache fits. */
export function trimCache(limitBytes: number): void {
  const entries = children(cacheRoot())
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
