import { resolve } from "node:path";
import { DicastError } from "../../base/errors.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import type { Problem } from "../model.ts";
import { detectFormat } from "./detect.ts";
import { unsupported } from "./files.ts";

export interface PackageOptions {
  /** Where else to look for headers such as testlib.h. */
  readonly includeFolders?: readonly string[];
  /** False when the tests need not exist on disk, which saves running a package's generators. */
  readonly tests?: boolean;
}

/** Reads a folder in which `detectFormat` has found another judge's package. */
export async function readPackage(_sandbox: Sandbox, path: string, _options: PackageOptions = {}): Promise<Problem> {
  const folder = resolve(path);
  const format = detectFormat(folder);
  if (format === undefined) throw new DicastError(`${path} is not a package in a format that dicast reads`);
  throw unsupported(path, `${format} packages`);
}
