import { formatDuration } from "../base/units.ts";
import type { Judge } from "../judge/judge.ts";
import type { TestResult } from "../judge/result.ts";
import type { Problem, Test } from "../problem/model.ts";
import type { Trial } from "./matrix.ts";
import type { Finding } from "./report.ts";

/** The limit should be this many times what has to pass takes, and what has to fail this many times the limit. */
const PASSING_MARGIN = 2;
const FAILING_MARGIN = 1.5;
const ROUND_LIMITS_MS = [100, 200, 300, 500, 750, 1000, 1500, 2000, 2500];

export interface Timing {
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

/** The runs that would break a declaration if they timed out. */
function mustPass(problem: Problem, trial: Trial): Timing[] {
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
  return trial.grading.tests
    .filter(({ name, verdict }) => verdict === "AC" && needed.has(name))
    .map((result) => timingOf(problem, trial, tests.get(result.name), result));
}

/** For each subtask in which it timed out as declared: its slowest run, if that is within the margin. */
async function nearMisses(judge: Judge, problem: Problem, trial: Trial): Promise<Timing[]> {
  const { program, grading } = trial;
  const results = new Map(grading.tests.map((result) => [result.name, result]));
  const hopeless = new Set<string>();
  const misses: Timing[] = [];
  for (const [index, subtask] of problem.subtasks.entries()) {
    const names = new Set(subtask.tests);
    if (!program || grading.subtasks[index].verdict !== "TLE" || subtask.tests.some((name) => hopeless.has(name)))
      continue;
    const withVerdict = (verdict: string): Test[] =>
      problem.tests.filter(({ name }) => names.has(name) && results.get(name)?.verdict === verdict);
    // One that waits for ever would do so under any limit.
    if (withVerdict("TLE").some(({ name }) => results.get(name)?.message.startsWith("idle"))) continue;
    // Large tests tend to come last.
    const tests = [...withVerdict("TLE"), ...withVerdict("SKIPPED").reverse()];
    const cases = tests.map((test) => {
      const timeMs = Math.ceil((test.limits?.timeMs ?? problem.limits.timeMs) * FAILING_MARGIN);
      return { ...test, limits: { ...test.limits, timeMs } };
    });
    const again = await judge.run(program, cases, { stopAtFailure: true, confirm: false });
    const failure = again.find(({ verdict }) => verdict !== "AC");
    if (failure) hopeless.add(failure.name);
    else misses.push(slowest(again.map((result, at) => timingOf(problem, trial, tests[at], result))) as Timing);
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
  problem: Problem,
  trials: readonly Trial[],
): Promise<{ findings: Finding[]; suggestedMs?: number }> {
  const passing = slowest(trials.flatMap((trial) => mustPass(problem, trial)));
  if (!passing || problem.outputOnly) return { findings: [] };
  const tooSlow = trials.filter(mustTimeOut);
  const misses = (await Promise.all(tooSlow.map((trial) => nearMisses(judge, problem, trial)))).flat();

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
  const summary = `suggested time limit: ${formatDuration(suggestedMs)} (the slowest run that must pass takes ${formatDuration(passing.ms)}, by ${passing.solution}${above})${advice}`;
  const findings = warnings.map((message): Finding => ({ level: "warning", topic: "time", message }));
  return { findings: [...findings, { level: "note", topic: "time", message: summary }], suggestedMs };
}
