import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import * as z from "zod";
import { cacheKey, writeAtomically } from "../../base/cache.ts";
import { DicastError } from "../../base/errors.ts";
import { compareNaturally, readText } from "../../base/text.ts";
import { plural } from "../../base/units.ts";
import { shownPath } from "../host/source-lines.ts";
import type { NativeProblem } from "./describe.ts";
import { writtenFiles } from "./stamps.ts";

const LOCK_VERSION = 1;

const lockSchema = z.object({ sources: z.string(), files: z.record(z.string(), z.string()) });

export interface LockStatus {
  /** `outdated`: the data changed with its sources, as it may. `broken`: the same sources gave other data. */
  readonly state: "absent" | "intact" | "outdated" | "broken";
  /** The files that are new, gone or different. */
  readonly differing: readonly string[];
  readonly message: string;
  /** Pins the data as it now is. */
  update(): void;
}

/** The same on every machine: of every file that can bear on the data. */
function sourcesHash({ folder, solutions, authoring }: NativeProblem): string {
  const judged = new Set(solutions.filter(({ role }) => role !== "reference").map(({ path }) => path));
  const code = writtenFiles(folder).filter(
    (file) => !/^testdata\/|\.(md|pdf|png|jpe?g|svg)$/.test(file) && !judged.has(join(folder, file)),
  );
  const tests = writtenFiles(authoring.testdata).filter((file) => file !== "lock.json");
  const files = [...code.map((file) => [folder, file]), ...tests.map((file) => [authoring.testdata, file])];
  // Git may have changed the line ends.
  const text = (path: string): string => readFileSync(path, "latin1").replaceAll("\r\n", "\n");
  return files.reduce((key, [root, file]) => cacheKey(key, file, text(join(root, file))), "");
}

function readLock(path: string): z.output<typeof lockSchema> | undefined {
  if (!existsSync(path)) return undefined;
  let version: unknown;
  try {
    const stored = JSON.parse(readText(path)) as { version?: unknown };
    version = stored.version;
    if (version === LOCK_VERSION) return lockSchema.parse(stored);
  } catch {
    // Reported below, as a lock of no known version is.
  }
  if (typeof version === "number" && version > LOCK_VERSION) {
    throw new DicastError(
      `${shownPath(path)} is version ${version}, which is newer than this dicast`,
      "Upgrade dicast.",
    );
  }
  throw new DicastError(`${shownPath(path)} is damaged`, "Restore it, or delete it and run dicast generate.");
}

/** Sets the SHA-256 of each generated file against the lock's. */
export function compareWithLock(problem: NativeProblem, hashes: ReadonlyMap<string, string>): LockStatus {
  const path = join(problem.authoring.testdata, "lock.json");
  const lock = readLock(path);
  const sources = sourcesHash(problem);
  const pinned = new Map(Object.entries(lock?.files ?? {}));
  const names = [...new Set([...pinned.keys(), ...hashes.keys()])].sort(compareNaturally);
  const differing = names.filter((name) => pinned.get(name) !== hashes.get(name));
  const update = (): void => {
    if (lock?.sources === sources && differing.length === 0) return;
    const files = Object.fromEntries(names.filter((name) => hashes.has(name)).map((name) => [name, hashes.get(name)]));
    writeAtomically(path, `${JSON.stringify({ version: LOCK_VERSION, sources, files }, null, 2)}\n`);
  };
  if (!lock) return { state: "absent", differing: [], update, message: `no ${basename(path)} pins the tests yet` };
  if (differing.length === 0) return { state: "intact", differing, update, message: "the tests match the lock" };
  const listed = `${differing.slice(0, 4).join(", ")}${differing.length > 4 ? ", ..." : ""}`;
  const message = `the data differs from ${shownPath(path)} in ${plural(differing.length, "file")} (${listed})`;
  if (lock.sources !== sources) return { state: "outdated", differing, update, message };
  return { state: "broken", differing, update, message: `${message}, though nothing that it is made from has changed` };
}
