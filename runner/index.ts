// The library: `import { grade, stress, loadProblem } from "dicast"`.
export { type Comparison, parseComparison } from "../checkers/index.ts";
export { DicastError } from "./base/errors.ts";
export { onNotice } from "./base/notices.ts";
export type { Verdict } from "./base/verdict.ts";
export type { Evidence, Grading, SubtaskResult, TestResult } from "./judge/result.ts";
export { type EngineOptions, loadProblem, type ProblemOptions } from "./library/engine.ts";
export { type GradeEvent, type GradeOptions, grade, type Submission } from "./library/grade.ts";
export { type StressEvent, type StressOptions, type StressResult, stress } from "./library/stress.ts";
export type { Checker, Problem, Subtask, Test } from "./problem/model.ts";
