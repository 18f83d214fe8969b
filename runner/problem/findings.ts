// The failing inputs that `dicast stress` saves beside a source, which grading then runs first.
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { sha256, writeAtomically } from "../base/cache.ts";
import { compareNaturally } from "../base/text.ts";
import type { Case, Problem, Test } from "./model.ts";

/** Given to a case with no answer, it accepts any output, which leaves crashes and limits to judge. */
export const ANY_OUTPUT: Case["checker"] = { kind: "builtin", comparison: { kind: "tokens" } };

const SUFFIX = ".stress";

/** What was found with no problem at hand is for the source as such; the rest is for one problem. */
function folderOf(problem: Problem | undefined, sourcePath: string): string {
  const folder = `${resolve(sourcePath)}${SUFFIX}`;
  return !problem || problem.format === "loose"
    ? folder
    : join(folder, encodeURIComponent(problem.id).replace(/^\./, "_"));
}

function inputsIn(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  const names = readdirSync(folder).filter((name) => name.endsWith(".in"));
  return names.sort(compareNaturally).map((name) => join(folder, name));
}

const answerBeside = (input: string) => input.replace(/in$/, "ans");

/** Returns the path of the input. Saving the same input again only renews its answer. */
export function saveFinding(problem: Problem, sourcePath: string, input: Uint8Array, answer?: Uint8Array): string {
  const folder = folderOf(problem, sourcePath);
  const saved = inputsIn(folder);
  const last = Math.max(0, ...saved.map((path) => Number.parseInt(basename(path), 10) || 0));
  const path = saved.find((each) => sha256({ path: each }) === sha256(input)) ?? join(folder, `${last + 1}.in`);
  if (answer) writeAtomically(answerBeside(path), answer);
  writeAtomically(path, input);
  return path;
}

/** The problem with the source's findings as its first tests, in a subtask of their own. */
export function withFindings(problem: Problem, sourcePath: string): Problem {
  const inputs = new Set([undefined, problem].flatMap((owner) => inputsIn(folderOf(owner, sourcePath))));
  if (inputs.size === 0 || problem.outputOnly) return problem;
  const root = folderOf(undefined, sourcePath);
  const needsAnswers = problem.tests.some((test) => test.answer);
  const tests = [...inputs].map((path): Test => {
    const test = { name: `${basename(root)}${path.slice(root.length, -".in".length)}`, input: { path } };
    if (existsSync(answerBeside(path))) return { ...test, answer: { path: answerBeside(path) } };
    return needsAnswers && !problem.interactor ? { ...test, checker: ANY_OUTPUT } : test;
  });
  // A search of the source's folder for tests may have come upon them already.
  const isOwn = new Set(problem.tests.filter((test) => !inputs.has(test.input.path)).map((test) => test.name));
  const subtasks = isOwn.size === 0 ? [] : problem.subtasks;
  return {
    ...problem,
    tests: [...tests, ...problem.tests.filter((test) => isOwn.has(test.name))],
    subtasks: [
      { name: "stress", points: subtasks.length > 0 ? 0 : 100, scoring: "all", tests: tests.map((test) => test.name) },
      ...subtasks.map((subtask) => ({ ...subtask, tests: subtask.tests.filter((name) => isOwn.has(name)) })),
    ],
  };
}
