import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { BuildOptions, Source } from "../languages/program.ts";
import type { Problem } from "./model.ts";

/** Why the problem does not take this family of languages, if it does not. */
export function languageRefusal(problem: Problem, family: string): string | undefined {
  const withGrader = problem.graders && !problem.gradersOptional ? Object.keys(problem.graders) : undefined;
  const allowed = [problem.families, withGrader].find((families) => families && !families.includes(family));
  return allowed && `${problem.id} takes solutions in ${allowed.join(", ")} only`;
}

/** The source together with the problem's grader for its family. The grader's files replace any of the same name. */
export function withGrader(problem: Problem, source: Source, family: string): { source: Source; build: BuildOptions } {
  const grader = problem.graders?.[family];
  if (!grader) return { source, build: {} };
  const files = Object.fromEntries(grader.files.map((path) => [basename(path), readFileSync(path)]));
  const ownName = source.stagedAs !== undefined && !Object.hasOwn(files, source.stagedAs) ? source.stagedAs : undefined;
  return {
    source: { ...source, companions: { ...source.companions, ...files }, stagedAs: grader.solutionName ?? ownName },
    build: { entry: grader.entry },
  };
}
