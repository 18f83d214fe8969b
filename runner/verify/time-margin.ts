import { formatDuration } from "../base/units.ts";
import type { Judge } from "../judge/judge.ts";
import type { TestResult } from "../judge/result.ts";
import type { Program } from "../languages/program.ts";
import type { Problem, Test } from "../problem/model.ts";
import type { Trial } from "./matrix.ts";
import type { Finding } from "./report.ts";

/** The limit should be this many times what has to pass takes, and what has to fail this many times the limit. */
const PASSING_MARGIN = 2;
const FAILING_MARGIN = 1.5;
/** A solution that has to pass and timed out is measured again under this many times the limit. */
const MEASURING_FACTOR = 5;
const ROUND_LIMITS_MS = [100, 200, 300, 500, 750, 1000, 1500, 2000, 2500];

interface Timing {
  readonly solution: string;
  readonly test: string;
  readonly ms: number;
  /** In proportion to the problem's limit, for a test that has a limit of its own. */
  readonly scaledMs: number;
}

function timingOf(problem: Problem, { solution }: Trial, test: Test | undefined, result: TestResult): Timing {
  const ms = result.cpuMs ?? result.wallMs ?? 0;
  const scaledMs = (ms * problem.limits.timeMs) / (test?.limits?.timeMs ?? problem.limits.timeMs);
  return { solution: solution.name, test: result.name, ms, scaledMs };
}

function slowest(timings: readonly Timing[]): Timing | undefined {
  return timings.reduce<Timing | undefined>(
    (most, each) => (most && most.scaledMs >= each.scaledMs ? most : each),
    undefined,
  );
}

/** Runs the tests with more time, up to the first failure. */
async function stretched(judge: Judge, trial: Trial, tests: readonly Test[], factor: number) {
  const { problem } = judge;
  const cases = tests.map((test) => {
    const timeMs = Math.ceil((test.limits?.timeMs ?? problem.limits.timeMs) * factor);
    return { ...test, limits: { ...test.limits, timeMs } };
  });
  const results = await judge.run(trial.program as Program, cases, { stopAtFailure: true, confirm: false });
  const timings = results.flatMap((result, at) =>
    result.verdict === "AC" ? timingOf(problem, trial, tests[at], result) : [],
  );
  return { timings, failure: results.find(({ verdict }) => verdict !== "AC") };
}

/** Of the named tests, those that timed out, then those that were skipped. Large tests tend to come last. */
function unfinished({ tests }: Problem, { grading }: Trial, names: ReadonlySet<string>): Test[] {
  const results = new Map(grading.tests.map((result) => [result.name, result]));
  const withVerdict = (verdict: string): Test[] =>
    tests.filter(({ name }) => names.has(name) && results.get(name)?.verdict === verdict);
  // One that waits for ever would do so under any limit.
  const slow = withVerdict("TLE").filter(({ name }) => !results.get(name)?.message.startsWith("idle"));
  return slow.length > 0 ? [...slow, ...withVerdict("SKIPPED").reverse()] : [];
}

/** The runs that would break a declaration if they timed out. Undefined when one is too slow even to be measured. */
async function mustPass(judge: Judge, trial: Trial): Promise<Timing[] | undefined> {
  const { problem } = judge;
  const { expected } = trial.solution;
  const tests = new Map(problem.tests.map((test) => [test.name, test]));
  const scored = new Set(trial.grading.subtasks.filter(({ score }) => score > 0).map(({ name }) => name));
  const scoring = problem.subtasks.flatMap((subtask) => (scored.has(subtask.name) ? subtask.tests : []));
  const needed = new Set(
    expected.flatMap(({ permitted, required, verdict, score, tests: scope }) => {
      const onlyAccepted =
        !required?.includes("PA") && (permitted ?? verdict)?.every((each) => each === "AC" || each === "PA");
      return onlyAccepted ? (scope ?? [...tests.keys()]) : score && score[0] > 0 ? scoring : [];
    }),
  );
  const timings = trial.grading.tests
    .filter(({ name, verdict }) => verdict === "AC" && needed.has(name))
    .map((result) => timingOf(problem, trial, tests.get(result.name), result));
  const late = trial.breaches.length > 0 ? unfinished(problem, trial, needed) : [];
  if (late.length === 0) return timings;
  const again = await stretched(judge, trial, late, MEASURING_FACTOR);
  return again.failure?.verdict === "TLE" ? undefined : [...timings, ...again.timings];
}

/** For each subtask in which it timed out as declared: its slowest run, if that is within the margin. */
async function nearMisses(judge: Judge, trial: Trial): Promise<Timing[]> {
  const hopeless = new Set<string>();
  const misses: Timing[] = [];
  for (const [index, subtask] of judge.problem.subtasks.entries()) {
    if (trial.grading.subtasks[index].verdict !== "TLE" || subtask.tests.some((name) => hopeless.has(name))) continue;
    const tests = unfinished(judge.problem, trial, new Set(subtask.tests));
    if (tests.length === 0) continue;
    const { timings, failure } = await stretched(judge, trial, tests, FAILING_MARGIN);
    if (failure) hopeless.add(failure.name);
    else misses.push(slowest(timings) as Timing);
  }
  return misses;
}

function mustTimeOut({ solution, breaches, grading }: Trial): boolean {
  const declared = solution.expected.some(
    ({ required, verdict, score }) => (required ?? verdict)?.includes("TLE") || (score && score[1] < grading.maxScore),
  );
  return declared && breaches.length === 0 && grading.subtasks.some(({ verdict }) => verdict === "TLE");
}

/** The limit stays while both margins hold. Else it is the nearest round one that keeps them, or their middle. */
export function suggestLimit(limitMs: number, passingMs: number, failingMs = Infinity): number {
  const [least, most] = [passingMs * PASSING_MARGIN, failingMs / FAILING_MARGIN];
  if (limitMs >= least && limitMs <= most) return limitMs;
  const seconds = [Math.ceil(least / 1000), Math.floor(most / 1000)].map((count) => count * 1000);
  const [nearest] = [...ROUND_LIMITS_MS, ...seconds]
    .filter((ms) => ms > 0 && ms >= least && ms <= most)
    .sort((left, right) => Math.abs(left - limitMs) - Math.abs(right - limitMs));
  return nearest ?? Math.max(10, Math.round(Math.sqrt(least * most) / 10) * 10);
}

export async function timeMargin(
  judge: Judge,
  trials: readonly Trial[],
): Promise<{ findings: Finding[]; suggestedMs?: number }> {
  const { problem } = judge;
  if (problem.outputOnly) return { findings: [] };
  const measured = await Promise.all(trials.map((trial) => mustPass(judge, trial)));
  const beyond = trials[measured.indexOf(undefined)]?.solution.name;
  if (beyond) {
    const message = `no time limit is suggested: ${beyond} has to pass, and takes over ${MEASURING_FACTOR} times the limit`;
    return { findings: [{ level: "note", topic: "time", message }] };
  }
  const passing = slowest(measured.flatMap((timings) => timings ?? []));
  if (!passing) return { findings: [] };
  const tooSlow = trials.filter(mustTimeOut);
  const misses = (await Promise.all(tooSlow.map((trial) => nearMisses(judge, trial)))).flat();

  const { timeMs } = problem.limits;
  const limit = `the time limit of ${formatDuration(timeMs)}`;
  const took = ({ solution, test, ms }: Timing): string => `${solution} takes ${formatDuration(ms)} on test ${test}`;
  const warnings = misses.map((miss) => `${limit} is too loose: ${took(miss)}, its slowest, and has to fail`);
  if (passing.scaledMs * PASSING_MARGIN > timeMs)
    warnings.unshift(`${limit} is too tight: ${took(passing)}, and has to pass`);

  const failingMs = Math.min(...misses.map(({ scaledMs }) => scaledMs));
  const suggestedMs = suggestLimit(timeMs, passing.scaledMs, failingMs);
  const above =
    tooSlow.length > 0 && misses.length === 0
      ? `; all that must time out take over ${FAILING_MARGIN} times the limit`
      : "";
  const squeezed = failingMs < passing.scaledMs * PASSING_MARGIN * FAILING_MARGIN;
  const advice = squeezed
    ? "; no limit leaves a margin on both sides, so make the tests harder for the slow solutions"
    : "";
  const summary = `suggested time limit: ${suggestedMs === timeMs ? "keep " : ""}${formatDuration(suggestedMs)} (the slowest run that must pass takes ${formatDuration(passing.ms)}, by ${passing.solution}${above})${advice}`;
  const findings = warnings.map((message): Finding => ({ level: "warning", topic: "time", message }));
  return { findings: [...findings, { level: "note", topic: "time", message: summary }], suggestedMs };
}
