// Runs a list of cases in one slot, and makes sure of each TLE before it counts.
import { availableParallelism, loadavg } from "node:os";
import type { Program } from "../languages/program.ts";
import type { Case } from "../problem/model.ts";
import type { RunFacts, Slot } from "../sandbox/run.ts";
import { type CaseResult, type Court, skipped, Trial, type TrialOptions, type Tried } from "./trial.ts";

export interface BatchOptions extends TrialOptions {
  /** The cases after a failure are skipped. */
  readonly stopAtFailure?: boolean;
  /** False lets a TLE stand without a second run, for callers that only need to know roughly. */
  readonly confirm?: boolean;
  /** Called as each result is known. */
  readonly onResult?: (result: CaseResult, index: number) => void;
}

/** What is known of one program's speed. */
export interface Slowness {
  /** The groups of cases in which it had to be stopped even when it ran alone. */
  readonly proven: Set<string>;
  groupOf(tested: Case): string;
}

/** Queued runs hold their inputs in memory. */
const MAX_QUEUED = 256;

/**
 * Neighbours slow a program down by sharing caches and cores, so a TLE is tried again on a quiet machine. Once that has
 * shown the program to be too slow for a group of tests, only its near misses in that group get the second run.
 */
function isDoubtful({ result, facts }: Tried, proven: boolean): boolean {
  if (result.verdict !== "TLE" || !facts) return false;
  if (facts.stop === null) return true;
  return !proven && (facts.shared || machineWasBusy(facts));
}

function machineWasBusy({ stop, cpuMs, wallMs }: RunFacts): boolean {
  return stop === "cpu" && cpuMs !== null ? wallMs > 1.2 * cpuMs + 50 : loadavg()[0] > availableParallelism();
}

export async function runBatch(
  court: Court,
  program: Program,
  cases: readonly Case[],
  options: BatchOptions,
  slowness?: Slowness,
): Promise<CaseResult[]> {
  await court.referees.prepare(cases);
  const trial = new Trial(court, program, options);
  const results: CaseResult[] = [];
  let failed = false;
  const over = (): boolean => results.length === cases.length || failed || options.signal?.aborted === true;
  const isProven = (tested: Case): boolean => slowness?.proven.has(slowness.groupOf(tested)) ?? false;
  const accept = (result: CaseResult): void => {
    results.push(result);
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
        if (options.confirm !== false && isDoubtful(tried, isProven(cases[results.length]))) return tried;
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

  while (!over()) {
    const doubtful = await court.sandbox.slot(pipeline);
    if (!doubtful) continue;
    const tested = cases[results.length];
    await court.sandbox.alone(async (slot) => {
      const tried = isDoubtful(doubtful, isProven(tested))
        ? await trial.begin(tested, slot, options.signal)()
        : doubtful;
      if (tried.result.verdict === "TLE" && tried.facts?.stop) slowness?.proven.add(slowness.groupOf(tested));
      accept(tried.result);
    });
  }
  return [...results, ...cases.slice(results.length).map(({ name }) => skipped(name))];
}
