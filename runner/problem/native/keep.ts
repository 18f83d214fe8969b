import { existsSync } from "node:fs";
import { join } from "node:path";
import { sha256, writeAtomically } from "../../base/cache.ts";
import { DicastError } from "../../base/errors.ts";
import type { Problem } from "../model.ts";
import { isWritable } from "./locate.ts";

/**
 * Adds a hand-kept test, and returns its path. It joins every subtask whose bounds it meets, and its answer comes from
 * the reference. The name comes from the content, so keeping the same input twice adds one test.
 */
export function keepTest({ id, authoring }: Problem, input: Uint8Array): string {
  if (!authoring) throw new DicastError(`${id} is not in dicast's own format, so it has no kept tests`);
  if (!isWritable(authoring.testdata)) {
    throw new DicastError(`${id} is read-only`, "Copy its folders from problems/ and testdata/ into your workspace.");
  }
  const path = join(authoring.testdata, "kept", `${sha256(input).slice(0, 10)}.in`);
  if (!existsSync(path)) writeAtomically(path, input);
  return path;
}
