import { existsSync, statSync } from "node:fs";
import { DicastError } from "../base/errors.ts";
import { isZip } from "../problem/formats/detect.ts";
import { locateProblem } from "../problem/native/locate.ts";

export interface Call {
  /** Absent when the tests lie beside the sources. */
  readonly problem?: string;
  readonly sources: string[];
}

/** `[problem] <source...>`: the first argument is a source if it is a file and names no problem. */
export function splitArguments([first, ...rest]: readonly string[], command: string): Call {
  const isFile = statSync(first, { throwIfNoEntry: false })?.isFile() ?? false;
  // A compiled program often lies about under the problem's own name.
  const isSource = isFile && !isZip(first) && !/\.cdf$/i.test(first) && !locateProblem(first);
  if (isSource) return { sources: [first, ...rest] };
  if (rest.length > 0) return { problem: first, sources: rest };
  if (!existsSync(first) && !locateProblem(first)) return { sources: [first] };
  throw new DicastError(
    `name a source to ${command} on ${first}`,
    `For example: dicast ${command} ${first} solution.cpp`,
  );
}
