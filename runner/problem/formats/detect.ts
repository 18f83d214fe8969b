import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { contentHead } from "../../base/content.ts";
import { decodeText } from "../../base/text.ts";
import { KiB } from "../../base/units.ts";
import type { Problem } from "../model.ts";
import { firstFile, isFile, isFolder } from "./files.ts";

export type ForeignFormat = Exclude<Problem["format"], "dicast" | "loose">;

export const HYDRO_CONFIGS = ["config.yaml", "config.yml", "Config.yaml", "Config.yml"];

const HYDRO_KEYS = /^\W*(subtasks|cases|time|memory|filename|checker_type|checker|interactor)["']?\s*:/m;
const LUOGU_KEYS = /\b(timeLimit|memoryLimit|subtaskId|score|isPretest)["']?\s*:/;

export function isZip(path: string): boolean {
  return /\.(zip|kpp)$/i.test(path) && isFile(path);
}

/** Which other judge's package this is, if any. It looks at names, and at the start of at most two files. */
export function detectFormat(path: string): ForeignFormat | undefined {
  if (!isFolder(path)) return isLemonFile(path) ? "lemon" : undefined;
  const has = (name: string): boolean => statSync(join(path, name), { throwIfNoEntry: false }) !== undefined;
  if (has("tests.yaml")) return undefined;
  if (has("problem.xml")) return "polygon";
  if (findLemonFile(path)) return "lemon";
  const icpcFolders = ["data/secret", "data/sample", "problem_statement", "submissions/accepted"];
  if (has("domjudge-problem.ini") || icpcFolders.some((name) => isFolder(join(path, name)))) return "icpc";

  if (firstFile(join(path, "testdata"), HYDRO_CONFIGS)) return "hydro";
  if (has("problem.yaml")) {
    const isExport = has("testdata") && readdirSync(path).some((name) => /^problem(_\w+)?\.md$/.test(name));
    return isExport ? "hydro" : undefined;
  }
  const config = startOf(firstFile(path, HYDRO_CONFIGS));
  if (HYDRO_KEYS.test(config)) return "hydro";
  if (LUOGU_KEYS.test(config) || startOf(firstFile(path, ["checker.cpp"])).includes("testlib.h")) return "luogu";
  return undefined;
}

/** The `.cdf` of a LemonLime contest, given the file itself, the contest's folder or one task's folder in `data/`. */
export function findLemonFile(path: string): string | undefined {
  if (!isFolder(path)) return isLemonFile(path) ? path : undefined;
  const parent = dirname(resolve(path));
  const contest = isFolder(join(path, "data")) ? path : basename(parent) === "data" ? dirname(parent) : undefined;
  if (contest === undefined) return undefined;
  return readdirSync(contest)
    .sort()
    .map((name) => join(contest, name))
    .find(isLemonFile);
}

function isLemonFile(path: string): boolean {
  return /\.cdf$/i.test(path) && !basename(path).startsWith(".") && isFile(path);
}

function startOf(path: string | undefined): string {
  // A file in UTF-16 is recognised too, so that its reader refuses it and it is not passed over.
  return path === undefined ? "" : decodeText(contentHead({ path }, 16 * KiB)).replaceAll("\0", "");
}
