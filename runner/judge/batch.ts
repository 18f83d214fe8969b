// Runs a list of cases in one slot, and makes sure of each TLE before it counts.
import { availableParallelism, loadavg } from "node:os";
import type { Program } from "../languages/program.ts";
import type { Case } from "../problem/model.ts";
import type { RunFacts, Slot } from "../sandbox/run.ts";
import { PROBE_TIME_FACTOR, type Slowness } from "./slowness.ts";
import { type CaseResult, type Court, skipped, Trial, type TrialOptions, type Tried } from "./trial.ts";

export interface BatchOptions extends TrialOptions {
  /** The cases after a failure are skipped. */
  readonly stopAtFailure?: boolean;
  /** False lets a TLE stand without a second run, for callers that only need to know roughly. */
  readonly confirm?: boolean;
  /** Called as each result is known. */
  readonly onResult?: (result: CaseResult, index: number) => void;
}

/** What the batches of one grading share. */
export interface Siblings {
  readonly slowness: Slowness;
  /** In place of `Sandbox.alone`, for the case at this position. */
  alone(position: number, work: (slot: Slot) => Promise<void>): Promise<void>;
}

/** Queued runs hold their inputs in memory. */
const MAX_QUEUED = 256;

/** Neighbours slow a program down by sharing caches and cores, so a TLE is tried again on a quiet machine. */
function isDoubtful({ result, facts }: Tried, tested: Case, slowness: Slowness | undefined): boolean {
  if (result.verdict !== "TLE" || !facts) return false;
  if (facts.stop === null) return true;
  return (facts.shared || machineWasBusy(facts)) && !slowness?.isHopeless(tested, facts.stop);
}

function machineWasBusy({ stop, cpuMs, wallMs }: RunFacts): boolean {
  return stop === "cpu" && cpuMs !== null ? wallMs > 1.2 * cpuMs + 50 : loadavg()[0] > availableParallelism();
}

export async function runBatch(
  court: Court,
  program: Program,
  cases: readonly Case[],
  options: BatchOptions,
  siblings?: Siblings,
): Promise<CaseResult[]> {
  const slowness = siblings?.slowness;
  await court.referees.prepare(cases);
  const trial = new Trial(court, program, options);
  const results: CaseResult[] = [];
  let failed = false;
  const over = (): boolean => results.length === cases.length || failed || options.signal?.aborted === true;
  const timeLimitOf = (tested: Case): number => tested.limits?.timeMs ?? court.problem.limits.timeMs;
  const accept = (result: CaseResult): void => {
    const tested = cases[results.push(result) - 1];
    if (result.verdict !== "TLE" && (result.cpuMs ?? result.wallMs ?? 0) * PROBE_TIME_FACTOR > timeLimitOf(tested))
      slowness?.recordBorderline(tested);
    failed ||= options.stopAtFailure === true && result.verdict !== "AC";
    options.onResult?.(result, results.length - 1);
  };

  /** Goes on until it meets a doubtful result, which it returns. */
  async function pipeline(slot: Slot): Promise<Tried | undefined> {
    const rest = new AbortController();
    const cancelRest = (): void => rest.abort();
    options.signal?.addEventListener("abort", cancelRest);
    const queued: (() => Promise<Tried>)[] = [];
    try {
      const depth = court.problem.interactor ? 1 : MAX_QUEUED;
      for (const tested of over() ? [] : cases.slice(results.length, results.length + depth))
        queued.push(trial.begin(tested, slot, rest.signal));
      for (let finish = queued.shift(); finish; finish = over() ? undefined : queued.shift()) {
        const tried = await finish();
        if (options.confirm !== false && isDoubtful(tried, cases[results.length], slowness)) return tried;
        accept(tried.result);
      }
      return undefined;
    } finally {
      options.signal?.removeEventListener("abort", cancelRest);
      if (queued.length > 0) cancelRest();
      // Finishing them frees their outputs.
      for (const finish of queued) await finish().catch(() => {});
    }
  }

  async function settle(doubtful: Tried, slot: Slot): Promise<CaseResult> {
    const tested = cases[results.length];
    if (!isDoubtful(doubtful, tested, slowness)) return doubtful.result;
    if (doubtful.facts?.stop && slowness?.isWorthProbing(tested)) {
      const limits = { ...tested.limits, timeMs: PROBE_TIME_FACTOR * timeLimitOf(tested) };
      const { result, facts } = await trial.begin({ ...tested, limits }, slot, options.signal)();
      if (result.verdict === "TLE" && facts?.stop) {
        slowness.recordHopeless(tested, facts.stop);
        return doubtful.result;
      }
      if (result.verdict === "SKIPPED") return result;
      slowness.recordBorderline(tested);
    }
    return (await trial.begin(tested, slot, options.signal)()).result;
  }

  while (!over()) {
    const doubtful = await court.sandbox.slot(pipeline);
    if (!doubtful) continue;
    const retry = async (slot: Slot): Promise<void> => accept(await settle(doubtful, slot));
    await (siblings ? siblings.alone(results.length, retry) : court.sandbox.alone(retry));
  }
  return [...results, ...cases.slice(results.length).map(({ name }) => skipped(name))];
}
