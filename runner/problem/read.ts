import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, extname } from "node:path";
import { DicastError } from "../base/errors.ts";
import { didYouMean } from "../base/suggest.ts";
import type { Sandbox } from "../sandbox/run.ts";
import { detectFormat, isZip } from "./formats/detect.ts";
import { readLooseProblem } from "./loose.ts";
import type { Problem } from "./model.ts";
import { isNative, knownProblems, locateProblem } from "./native/locate.ts";

export interface ReadOptions {
  /** Where else to look for headers such as testlib.h. */
  readonly includeFolders?: readonly string[];
  /** False when the tests need not exist on disk, which saves generating them. */
  readonly tests?: boolean;
}

/** Reads a problem in any format, given its id, its folder or a zip of that. Each reader is loaded only if needed. */
export async function readProblem(sandbox: Sandbox, reference: string, options: ReadOptions = {}): Promise<Problem> {
  if (isZip(reference)) {
    const problem = await readProblem(sandbox, await (await import("./formats/zip.ts")).unpackZip(reference), options);
    const id = basename(reference, extname(reference));
    return problem.format === "loose"
      ? { ...problem, id, title: problem.title === problem.id ? id : problem.title }
      : problem;
  }
  if (detectFormat(reference)) return (await import("./formats/read.ts")).readPackage(sandbox, reference, options);
  const folder = locateProblem(reference);
  if (folder && isNative(folder)) return (await import("./native/read.ts")).readNativeProblem(sandbox, folder, options);
  if (folder) return detectFormat(folder) ? readProblem(sandbox, folder, options) : readLooseProblem(folder);
  if (statSync(reference, { throwIfNoEntry: false })?.isDirectory()) return readLooseProblem(reference);
  throw unknownProblem(reference);
}

function unknownProblem(reference: string): DicastError {
  if (existsSync(reference)) {
    return new DicastError(
      `${reference} is a file, not a problem`,
      "A problem is an id, a folder or a zip, and comes before the sources.",
    );
  }
  const nearby = existsSync(dirname(reference)) ? readdirSync(dirname(reference)) : [];
  const guess = didYouMean(basename(reference), [...knownProblems().map((folder) => basename(folder)), ...nearby]);
  return new DicastError(
    `there is no problem "${reference}"`,
    guess ?? "`dicast list` shows the ids; a folder or a zip will do too.",
  );
}
