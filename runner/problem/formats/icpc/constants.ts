import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { cachedFolder, cacheKey } from "../../../base/cache.ts";
import { filesBelow } from "../files.ts";
import type { Manifest } from "./manifest.ts";

const FOLDERS = ["statement", "submissions", "include", "input_validators", "output_validator", "output_validators"];

export function fillConstants(text: string, constants: Manifest["constants"]): string {
  return text.replace(/\{\{([\w.]+)\}\}/g, (sequence, name: string) => constants.get(name) ?? sequence);
}

/** Where the package's programs and statements lie with their constants filled in: a copy, if it has any. */
export async function withConstants(folder: string, constants: Manifest["constants"]): Promise<string> {
  if (constants.size === 0) return folder;
  // As Latin-1, every byte survives the round trip through a string, whatever the file is.
  const asBytes = new Map([...constants].map(([name, value]) => [name, Buffer.from(value).toString("latin1")]));
  const files = FOLDERS.flatMap((name) => filesBelow(join(folder, name))).map((path) => ({
    name: join(basename(folder), relative(folder, path)),
    mode: statSync(path).mode,
    bytes: Buffer.from(fillConstants(readFileSync(path, "latin1"), asBytes), "latin1"),
  }));
  const key = cacheKey(...files.flatMap(({ name, mode, bytes }) => [name, String(mode), bytes]));
  const entry = await cachedFolder("constants", key, async (draft) => {
    for (const { name, mode, bytes } of files) {
      mkdirSync(dirname(join(draft, name)), { recursive: true });
      writeFileSync(join(draft, name), bytes, { mode });
    }
  });
  return join(entry, basename(folder));
}
