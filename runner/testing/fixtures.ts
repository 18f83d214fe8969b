// Helpers for tests only.
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { execa, type Options } from "execa";
import { afterAll } from "vitest";
import { builtFile } from "../base/installation.ts";

const folders: string[] = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A new temporary folder that holds these files, by relative path. It lasts until the end of the test file. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "dicast-test-")));
  folders.push(folder);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Runs the built command as a user would. It does not reject on a non-zero status. */
export function dicast(args: string[], options: Options = {}) {
  return execa(process.execPath, [builtFile("dicast.cjs"), ...args], { reject: false, ...options, encoding: "utf8" });
}

/** For `test.skipIf(lacks("go"))`. In CI nothing is skipped, so a missing tool fails there. */
export function lacks(...tools: string[]): boolean {
  const onPath = (tool: string) =>
    (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, tool)));
  return !process.env.CI && !tools.every(onPath);
}
