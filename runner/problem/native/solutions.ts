import { existsSync, readdirSync } from "node:fs";
import { join, normalize } from "node:path";
import { didYouMean } from "../../base/suggest.ts";
import { compareNaturally } from "../../base/text.ts";
import type { Verdict } from "../../base/verdict.ts";
import type { DeclaredSolution, Expectation, Subtask } from "../model.ts";
import type { Manifest } from "./manifest.ts";
import type { ProblemFile } from "./schema.ts";

type Declaration = ProblemFile["solutions"][string];

const FAILURES: readonly Verdict[] = ["PA", "WA", "TLE", "MLE", "OLE", "RE"];
const NOT_A_SOLUTION = /^\.|\.(h|hpp|md|txt|d\.ts|test\.ts)$|~$/;

export function isModule(path: string): boolean {
  return /\.[cm]?[jt]s$/.test(path);
}

/** The files that lie directly in solutions/. The modules come first, as they are called without a process. */
function foundSolutions(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries
    .filter((entry) => !entry.isDirectory() && entry.name.includes(".") && !NOT_A_SOLUTION.test(entry.name))
    .map(({ name }) => name)
    .sort((left, right) => Number(isModule(right)) - Number(isModule(left)) || compareNaturally(left, right));
}

function expectVerdicts(declared: NonNullable<Declaration["verdict"]>): Expectation {
  const verdicts = [declared].flat().flatMap((verdict) => (verdict === "rejected" ? FAILURES : [verdict]));
  const permitted = [...new Set<Verdict>(["AC", ...verdicts])];
  return verdicts.includes("AC") ? { permitted } : { permitted, required: verdicts };
}

function expectations(
  manifest: Manifest,
  name: string,
  subtasks: readonly Subtask[],
  said: Declaration,
): Expectation[] {
  const bySubtask = Object.entries(said.subtasks ?? {}).map(([subtask, verdicts]) => {
    const names = subtasks.map((other) => other.name);
    const tests = subtasks[names.indexOf(subtask)]?.tests;
    if (!tests)
      throw manifest.fault(`solutions.${name}`, `there is no subtask "${subtask}"`, didYouMean(subtask, names));
    return { ...expectVerdicts(verdicts), subtask, tests };
  });
  const [least, most = least] = said.score?.split("..").map(Number) ?? [];
  return [
    ...(said.verdict ? [expectVerdicts(said.verdict)] : []),
    ...(said.score === undefined ? [] : [{ score: [least, most] as const }]),
    ...bySubtask,
  ];
}

/** The reference, the brute force, the others that problem.yaml leaves unmentioned, then the rest in its order. */
export function declaredSolutions(manifest: Manifest, subtasks: readonly Subtask[]): DeclaredSolution[] {
  const folder = join(manifest.folder, "solutions");
  const declared = new Map(Object.entries(manifest.file.solutions).map(([name, said]) => [normalize(name), said]));
  const found = foundSolutions(folder);
  const [reference, brute] = ["reference.", "brute."].map((stem) => found.find((name) => name.startsWith(stem)));
  const names = new Set([reference, brute, ...found.filter((name) => !declared.has(name)), ...declared.keys()]);
  return [...names]
    .filter((name) => name !== undefined)
    .map((name) => {
      const said = declared.get(name) ?? {};
      const expected = expectations(manifest, name, subtasks, said);
      const unsaid = expectVerdicts(name.startsWith("brute.") ? ["AC", "TLE", "MLE"] : "AC");
      return {
        name: `solutions/${name}`,
        ...manifest.program(manifest.required(`solutions.${name}`, join("solutions", name)), said),
        role: name === reference ? "reference" : name === brute ? "brute" : undefined,
        expected: expected.length > 0 ? expected : [unsaid],
      };
    });
}
