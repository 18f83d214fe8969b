import { basename, dirname, resolve } from "node:path";
import { DicastError } from "../../base/errors.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import type { Problem } from "../model.ts";
import { detectFormat, findLemonFile } from "./detect.ts";

export interface PackageOptions {
  /** Where else to look for headers such as testlib.h. */
  readonly includeFolders?: readonly string[];
  /** False when the tests need not exist on disk, which saves running a package's generators. */
  readonly tests?: boolean;
}

/** Reads a folder in which `detectFormat` has found another judge's package. Only that format's code is loaded. */
export async function readPackage(sandbox: Sandbox, path: string, options: PackageOptions = {}): Promise<Problem> {
  const folder = resolve(path);
  const problem = await readByFormat(sandbox, folder, options);
  // In a workspace the folder's name is the id, whatever the package calls itself.
  return basename(dirname(folder)) === "problems" ? { ...problem, id: basename(folder) } : problem;
}

async function readByFormat(sandbox: Sandbox, folder: string, options: PackageOptions): Promise<Problem> {
  switch (detectFormat(folder)) {
    case "icpc":
      return (await import("./icpc/read.ts")).readIcpcProblem(folder, options);
    case "polygon":
      return (await import("./polygon/read.ts")).readPolygonProblem(sandbox, folder, options);
    case "hydro":
      return (await import("./hydro.ts")).readHydroProblem(folder, options);
    case "luogu":
      return (await import("./luogu.ts")).readLuoguProblem(folder, options);
    case "lemon":
      return (await import("./lemon.ts")).readLemonProblem(folder, findLemonFile(folder) ?? folder, options);
    default:
      throw new DicastError(`${folder} is not a package in a format that dicast reads`);
  }
}
