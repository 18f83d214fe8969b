import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { type Content, contentChunks } from "./content.ts";
import { errorCode } from "./errors.ts";
import { hold, markInUse, trimNowAndThen } from "./eviction.ts";
import { removeTree } from "./scratch.ts";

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

/** The folder of a finished entry, if there is one. It is not evicted while this process lives. */
export function findCached(kind: string, key: string): string | undefined {
  const folder = join(cacheRoot(), kind, key);
  if (!markInUse(folder)) return undefined;
  hold(folder);
  return folder;
}

/**
 * The cache's folder for a key. On a miss, `fill` writes into an empty folder, which becomes the entry only if it
 * succeeds. Two processes may both fill; the first to finish wins. A `held` entry stays while this process lives.
 */
export async function cachedFolder(
  kind: string,
  key: string,
  fill: (folder: string) => Promise<void>,
  { held = true } = {},
): Promise<string> {
  const folder = join(cacheRoot(), kind, key);
  if (held) hold(folder);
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
  trimNowAndThen(cacheRoot());
  return folder;
}
