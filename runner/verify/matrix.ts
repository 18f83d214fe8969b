import { statSync } from "node:fs";
import { DicastError } from "../base/errors.ts";
import type { Judge } from "../judge/judge.ts";
import type { Grading, TestResult } from "../judge/result.ts";
import { gradeFile } from "../judge/submitted-file.ts";
import type { Program } from "../languages/program.ts";
import { jurySource } from "../problem/jury-program.ts";
import type { DeclaredSolution } from "../problem/model.ts";
import { breachOf, undecidedTests } from "./expectations.ts";
import type { Finding, SolutionRow } from "./report.ts";

/** A declared solution, graded. */
export interface Trial {
  readonly solution: DeclaredSolution;
  readonly grading: Grading;
  /** Absent when it did not compile, or is a folder of outputs. */
  readonly program: Program | undefined;
  readonly breaches: readonly string[];
}

/** Judging stops at a subtask's first failure. Tests that it skipped are run only while an expectation hangs on them. */
async function settle(judge: Judge, trial: Omit<Trial, "breaches">): Promise<Grading> {
  const { solution, program } = trial;
  let { tests } = trial.grading;
  for (const expectation of solution.expected) {
    for (let names = undecidedTests(expectation, tests); program && names.length > 0; ) {
      const wanted = new Set(names);
      const cases = judge.problem.tests.filter(({ name }) => wanted.has(name));
      const results = await judge.run(program, cases, { stopAtFailure: true });
      const byName = new Map<string, TestResult>(results.map((result) => [result.name, result]));
      tests = tests.map((result) => byName.get(result.name) ?? result);
      names = undecidedTests(expectation, tests);
    }
  }
  return { ...trial.grading, tests };
}

function breachesOf({ expected }: DeclaredSolution, grading: Grading): string[] {
  if (grading.verdict === "CE") {
    const declared = expected.some(({ verdict, required }) => (verdict ?? required)?.includes("CE"));
    return declared ? [] : [`does not compile: ${grading.message}`];
  }
  const fault = grading.tests.find(({ verdict }) => verdict === "JE");
  if (fault) return [`could not be judged on test ${fault.name}: ${fault.message}`];
  return [...new Set(expected.flatMap((expectation) => breachOf(expectation, grading) ?? []))];
}

/** Grades a solution and holds it to its declaration. One that cannot be built here gives a finding instead. */
export async function trySolution(judge: Judge, solution: DeclaredSolution, all: boolean): Promise<Trial | Finding> {
  const { problem } = judge;
  try {
    if (problem.outputOnly && statSync(solution.path).isDirectory()) {
      const grading = await gradeFile(judge, solution.path, {});
      return { solution, grading, program: undefined, breaches: breachesOf(solution, grading) };
    }
    const { source, build: options } = jurySource(solution);
    const first = await judge.grade(source, { all, build: options, evidence: "none" });
    const build = await judge.build(source, options);
    const program = build.ok ? build.program : undefined;
    const grading = await settle(judge, { solution, grading: first, program });
    return { solution, grading, program, breaches: breachesOf(solution, grading) };
  } catch (error) {
    if (!(error instanceof DicastError)) throw error;
    const level = solution.role === "reference" && problem.authoring ? "error" : "warning";
    return { level, topic: "solutions", message: `${solution.name} was not tried: ${error.message}` };
  }
}

export function rowOf({ solution, grading, breaches }: Trial): SolutionRow {
  const times = grading.tests.flatMap(({ cpuMs, wallMs }) => cpuMs ?? wallMs ?? []);
  const { verdict, score, subtasks } = grading;
  const slowestMs = times.length > 0 ? times.reduce((most, ms) => Math.max(most, ms)) : null;
  return { solution: solution.name, verdict, score, slowestMs, subtasks, asDeclared: breaches.length === 0 };
}
