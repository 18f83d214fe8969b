// Spreads a problem's tests over the slots.
import type { Program } from "../languages/program.ts";
import { runBatch, type Siblings } from "./batch.ts";
import type { TestResult } from "./result.ts";
import { Retrials } from "./retrials.ts";
import { Relevance } from "./scoring.ts";
import { Slowness } from "./slowness.ts";
import { type Court, skipped, type TrialOptions } from "./trial.ts";

/** Quick tests go to a slot in batches of about this length, which saves a round trip for each. */
const BATCH_MS = 40;

export interface LoopOptions extends TrialOptions {
  /** Skip nothing. */
  readonly all?: boolean;
  readonly onResult?: (result: TestResult) => void;
}

/** The result of every test, in order. They are the same with any number of slots. */
export async function runTests(court: Court, program: Program, options: LoopOptions): Promise<TestResult[]> {
  const { tests, subtasks } = court.problem;
  const relevance = new Relevance(tests, subtasks);
  const matters = (index: number): boolean => options.all === true || relevance.matters(index);
  const slowness = new Slowness(subtasks, options.all === true);
  const retrials = new Retrials(court.sandbox);
  const results: (TestResult | undefined)[] = tests.map(() => undefined);
  const inFlight = new Map<AbortController, readonly number[]>();
  let [next, stopped] = [0, false];
  const wanted = (index: number): boolean => !stopped && !results[index] && matters(index);

  function stop(): void {
    stopped = true;
    for (const batch of inFlight.keys()) batch.abort();
  }

  function record(index: number, result: TestResult): void {
    if (result.verdict === "SKIPPED") return;
    results[index] = result;
    options.onResult?.(result);
    if (result.verdict === "AC") return;
    relevance.record(index, result);
    for (const [batch, indices] of inFlight) {
      if (indices.some((other) => !results[other] && !matters(other))) batch.abort();
    }
  }

  async function lane(): Promise<void> {
    for (let size = 1, indices: number[] = []; ; indices = indices.filter(wanted)) {
      const share = Math.min(size, Math.ceil((tests.length - next) / court.sandbox.jobs));
      for (; indices.length < share && next < tests.length; next++) if (wanted(next)) indices.push(next);
      if (indices.length === 0) return;
      const [batch, running] = [new AbortController(), indices];
      inFlight.set(batch, running);
      const onResult = (result: TestResult, position: number): void => record(running[position], result);
      const cases = running.map((index) => tests[index]);
      const siblings: Siblings = { slowness, alone: (position, work) => retrials.run(running[position], work) };
      const done = await runBatch(court, program, cases, { ...options, signal: batch.signal, onResult }, siblings);
      inFlight.delete(batch);
      const eachMs = done.reduce((sum, { wallMs }) => sum + (wallMs ?? BATCH_MS), 0) / done.length;
      size = Math.max(1, Math.min(4 * size, Math.floor(BATCH_MS / eachMs)));
    }
  }

  options.signal?.throwIfAborted();
  options.signal?.addEventListener("abort", stop);
  const lanes = Array.from({ length: Math.min(court.sandbox.jobs, tests.length) }, lane);
  await Promise.all(lanes).finally(async () => {
    stop();
    options.signal?.removeEventListener("abort", stop);
    await Promise.allSettled(lanes);
  });
  options.signal?.throwIfAborted();
  return tests.map(({ name }, index) => (matters(index) && results[index]) || skipped(name));
}
