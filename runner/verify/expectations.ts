import type { Verdict } from "../base/verdict.ts";
import type { Grading, TestResult } from "../judge/result.ts";
import type { Expectation } from "../problem/model.ts";

/** Scores are sums of fractions. */
const SCORE_SLACK = 1e-6;

function inScope({ tests }: Expectation, results: readonly TestResult[]): readonly TestResult[] {
  const names = tests && new Set(tests);
  return names ? results.filter(({ name }) => names.has(name)) : results;
}

function either(verdicts: readonly Verdict[]): string {
  return verdicts.length > 5 ? "a failure" : verdicts.join(" or ");
}

function outcome({ verdict, name, message }: TestResult): string {
  return `gets ${verdict} on test ${name}${message && ` (${message.split("\n")[0]})`}`;
}

/** The skipped tests that may yet give what the expectation is waiting for. */
export function undecidedTests(expectation: Expectation, results: readonly TestResult[]): string[] {
  const { permitted, required, message, verdict } = expectation;
  const scope = inScope(expectation, results);
  const run = scope.filter((result) => result.verdict !== "SKIPPED");
  if (permitted && run.some((result) => !permitted.includes(result.verdict))) return [];
  const waiting =
    (required && !run.some((result) => required.includes(result.verdict))) ||
    (message !== undefined && !run.some((result) => result.message.includes(message))) ||
    ((permitted || verdict) && run.every((result) => result.verdict === "AC"));
  return waiting ? scope.filter((result) => result.verdict === "SKIPPED").map(({ name }) => name) : [];
}

/** How the result falls short of the expectation, as the end of a sentence about the solution. */
export function breachOf(expectation: Expectation, grading: Grading): string | undefined {
  const { permitted, required, verdict, score, subtask, message } = expectation;
  const run = inScope(expectation, grading.tests).filter((result) => result.verdict !== "SKIPPED");
  const failure = run.find((result) => result.verdict !== "AC");
  const where = subtask === undefined ? "" : ` in subtask ${subtask}`;
  const unlike = (wanted: string, result = failure): string =>
    `is declared to get ${wanted}${where}, but ${result ? outcome(result) : "no test kills it"}`;

  const forbidden = run.find((result) => permitted && !permitted.includes(result.verdict));
  if (permitted && forbidden) return unlike(either(required ?? permitted), forbidden);
  if (verdict && !verdict.includes(failure?.verdict ?? "AC")) return unlike(either(verdict));
  if (required && !run.some((result) => required.includes(result.verdict))) return unlike(either(required));
  if (message !== undefined && !run.some((result) => result.message.includes(message))) {
    return `is declared to get the message "${message}", but no test gives it`;
  }
  const earned = (grading.subtasks.find(({ name }) => name === subtask) ?? grading).score;
  if (!score || (earned >= score[0] - SCORE_SLACK && earned <= score[1] + SCORE_SLACK)) return undefined;
  const cause = failure ? (earned < score[0] ? `: it ${outcome(failure)}` : "") : ": no test kills it";
  return `is declared to score ${[...new Set(score)].join(" to ")}${where}, but scores ${Number(earned.toFixed(3))}${cause}`;
}
