// Tests with no problem around them: a folder of pairs, or what lies beside a source.
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { DicastError } from "../base/errors.ts";
import { refuseMisnamed } from "../base/misnamed.ts";
import { MiB } from "../base/units.ts";
import type { Problem, Test } from "./model.ts";
import { type PairOptions, pairTests } from "./pairs.ts";

export const SETTINGS_FILE = "tests.yaml";
const DEFAULT_LIMITS = { timeMs: 2000, memoryBytes: 256 * MiB, outputBytes: 64 * MiB };
const TEST_FOLDERS = ["test", "tests", "testcases", "testdata", "samples", "sample", "data"];
const INPUT_FOLDER = /^in(puts?)?\//i;
const NAMING_HINT = "Name them like 1.in and 1.ans, 1.in and 1.out, or input1.txt and output1.txt.";

/** Equal points for each test, and the default limits and checker. */
export function looseProblem(folder: string, tests: readonly Test[]): Problem {
  return {
    id: basename(folder),
    title: basename(folder),
    format: "loose",
    folder,
    statements: [],
    limits: DEFAULT_LIMITS,
    assumed: ["time", "memory", "checker"],
    checker: { kind: "builtin", comparison: { kind: "tokens" } },
    tests,
    subtasks: [{ name: "tests", points: 100, scoring: "sum", tests: tests.map(({ name }) => name) }],
    validators: [],
    solutions: [],
  };
}

export async function readLooseProblem(path: string): Promise<Problem> {
  const folder = resolve(path);
  refuseMisnamed(folder, "problem.yaml");
  const tests = pairTests(folder);
  if (tests.length === 0) throw new DicastError(`there are no tests in ${path}`, NAMING_HINT);
  return withSettings(looseProblem(folder, tests), [folder]);
}

/**
 * The tests for `a.cpp`: those named after it (`a1.in`, or in a folder `a`), else all that are beside it, else those in
 * a folder such as `tests` or `input`. There may be none.
 */
export async function readTestsBeside(source: string): Promise<Problem> {
  const folder = dirname(resolve(source));
  const stem = basename(source, extname(source));
  const isNamedAfter = (input: string): boolean => {
    const [lower, own] = [input.toLowerCase(), stem.toLowerCase()];
    return lower.startsWith(own) && (/\d$/.test(own) ? /^[-_./]/ : /^[-_./\d]/).test(lower.slice(own.length));
  };
  const homes = [{ home: folder, depth: 0 }, ...TEST_FOLDERS.map((name) => ({ home: join(folder, name) }))];
  const hasInputFolder = existsSync(folder) && readdirSync(folder).some((name) => INPUT_FOLDER.test(`${name}/`));
  const searches: ({ home: string } & PairOptions)[] = [
    ...homes.map((search) => ({ ...search, only: isNamedAfter })),
    { home: join(folder, stem) },
    ...homes,
    ...(hasInputFolder ? [{ home: folder, depth: 1, only: (input: string) => INPUT_FOLDER.test(input) }] : []),
  ];
  let unanswered: unknown;
  for (const { home, ...options } of searches) {
    if (!statSync(home, { throwIfNoEntry: false })?.isDirectory()) continue;
    try {
      const tests = pairTests(home, options);
      if (tests.length > 0)
        return withSettings({ ...looseProblem(home, tests), id: stem, title: stem }, [home, folder]);
    } catch (error) {
      // A scratch input beside the source must not hide a proper folder of tests.
      if (home !== folder) throw error;
      unanswered ??= error;
    }
  }
  if (unanswered) throw unanswered;
  return withSettings({ ...looseProblem(folder, []), id: stem, title: stem }, [folder]);
}

export function noTestsBeside(source: string): DicastError {
  return new DicastError(
    `there are no tests beside ${source}`,
    `${NAMING_HINT} Or name a problem: dicast grade <problem> ${source}`,
  );
}

async function withSettings(problem: Problem, folders: readonly string[]): Promise<Problem> {
  for (const folder of new Set(folders)) refuseMisnamed(folder, SETTINGS_FILE);
  const path = folders.map((folder) => join(folder, SETTINGS_FILE)).find(existsSync);
  return path ? (await import("./loose-settings.ts")).applySettings(problem, path) : problem;
}
