import type { Build } from "../languages/program.ts";
import type { Problem } from "../problem/model.ts";
import type { Grading, TestResult } from "./result.ts";
import { roundScore, scoreSubtasks } from "./scoring.ts";

/** Keeps a grading small when thousands of tests fail. */
const MAX_FAILURES_WITH_EVIDENCE = 50;

function total(values: readonly number[]): number {
  return roundScore(values.reduce((sum, value) => sum + value, 0));
}

export function firstFailure(tests: readonly TestResult[]): TestResult | undefined {
  return tests.find(({ verdict }) => verdict !== "AC" && verdict !== "SKIPPED");
}

export function gradingOf(
  problem: Problem,
  source: string,
  build: Pick<Build, "language" | "log">,
  results: readonly TestResult[],
): Grading {
  const byName = new Map(results.map((result) => [result.name, result]));
  const subtasks = scoreSubtasks(problem.subtasks, (name) => byName.get(name) as TestResult);
  const failure = firstFailure(results);
  let failures = 0;
  return {
    source,
    language: build.language,
    verdict: failure?.verdict ?? "AC",
    score: total(subtasks.map(({ score }) => score)),
    maxScore: total(subtasks.map(({ maxScore }) => maxScore)),
    message: failure?.message ?? "",
    compileLog: build.log,
    subtasks: subtasks.map((subtask) => ({ ...subtask, score: roundScore(subtask.score) })),
    tests: results.map((result) => {
      const surplus = result.evidence && result.verdict !== "AC" && ++failures > MAX_FAILURES_WITH_EVIDENCE;
      return surplus ? { ...result, evidence: undefined } : result;
    }),
  };
}

export function compileErrorOf(problem: Problem, source: string, build: Build & { ok: false }): Grading {
  const { language, log, compilesAs } = build;
  return {
    source,
    language,
    verdict: "CE",
    score: 0,
    maxScore: total(problem.subtasks.map(({ points }) => points)),
    message: compilesAs ? `${build.message} (it compiles as ${compilesAs})` : build.message,
    compileLog: log,
    compilesAs,
    subtasks: [],
    tests: [],
  };
}
