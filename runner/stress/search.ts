import type { Outcome, Trial } from "./arena.ts";
import { DistinctCounter } from "./distinct.ts";
import type { Sample } from "./inputs/workbench.ts";
import { type Hunt, inEverySlot, mayGoOn, requireValid, type Session, type Suspect } from "./session.ts";

export const DEFAULT_DURATION_MS = 10_000;
/** Batches are sized to take about this long: enough to hide the round trips, and little to lose at the end. */
const BATCH_MS = 200;
const MAX_BATCH = 256;
/** Batches that may finish while an earlier one is still running. */
const MAX_AHEAD = 64;

type Failure = Outcome & { readonly at: number };

interface Batch {
  readonly samples: readonly Sample[];
  readonly failures: ReadonlyMap<Suspect, Failure>;
}

export async function trialsFor({ oracle }: Session, samples: readonly Sample[]): Promise<Trial[]> {
  const answers = await oracle?.searching(samples);
  return samples.map(({ input }, at) => ({ input, answer: answers?.[at] }));
}

/** A wrong answer is believed only against an answer that was got in the ordinary way. */
async function isGenuine({ oracle, arena }: Session, { program }: Suspect, { input, answer, result }: Outcome) {
  if (!oracle || !answer || (result.verdict !== "WA" && result.verdict !== "PA")) return true;
  const certain = await oracle.certain(input, answer);
  if (certain && Buffer.compare(certain, answer) === 0) return true;
  return certain !== undefined && (await arena.firstFailure(program, [{ input, answer: certain }])) !== undefined;
}

/**
 * Runs every suspect on the same numbered cases until it fails. Batches run side by side but are counted in order, so
 * a suspect's finding is its failure with the lowest number, however many slots there are.
 */
export async function search(session: Session, suspects: readonly Suspect[]): Promise<Map<Suspect, Hunt>> {
  const { options, supply, arena } = session;
  const startedAt = performance.now();
  const hunts = new Map<Suspect, Hunt>();
  /** The lowest case on which each has been seen to fail, counted or not. */
  const failsAt = new Map<Suspect, number>();
  const finished = new Map<number, Batch>();
  const running = new Set<Promise<void>>();
  const distinct = new DistinctCounter();
  let [issued, counted, batchSize] = [0, 0, 1];
  const tally = () => ({
    cases: counted,
    distinct: Math.min(counted, distinct.count),
    elapsedMs: performance.now() - startedAt,
  });

  function count(): void {
    for (let batch = finished.get(counted); batch; batch = finished.get(counted)) {
      finished.delete(counted);
      for (const [at, sample] of batch.samples.entries()) {
        distinct.add(sample.input);
        counted++;
        for (const [suspect, outcome] of batch.failures) {
          if (outcome.at === at && !hunts.has(suspect)) hunts.set(suspect, { ...tally(), worst: { sample, outcome } });
        }
      }
    }
    options.onEvent?.({ type: "searching", ...tally(), failed: hunts.size });
  }

  async function runBatch(): Promise<void> {
    // The last batches are smaller, so that the slots end together.
    const share = Math.ceil(((options.cases ?? Infinity) - issued) / session.sandbox.jobs);
    const [from, size] = [issued, Math.min(batchSize, share)];
    const began = performance.now();
    issued += size;
    const samples = await supply.draw(from, size);
    const trials = await trialsFor(session, samples);
    const failures = new Map<Suspect, Failure>();
    for (const suspect of suspects) {
      if ((failsAt.get(suspect) ?? Infinity) < from) continue;
      const failure = await arena.firstFailure(suspect.program, trials, (outcome) =>
        isGenuine(session, suspect, outcome),
      );
      if (!failure) continue;
      await requireValid(session, samples[failure.at]);
      failures.set(suspect, failure);
      failsAt.set(suspect, Math.min(from + failure.at, failsAt.get(suspect) ?? Infinity));
    }
    const fitting = Math.ceil((size * BATCH_MS) / (performance.now() - began));
    batchSize = Math.min(MAX_BATCH, 4 * size, Math.max(fitting, Math.ceil(size * 0.75)));
    finished.set(from, { samples, failures });
    count();
  }

  // Alone, because it tells how long the brute force takes to start.
  await runBatch();
  await inEverySlot(session, async (stopped) => {
    while (!stopped() && failsAt.size < suspects.length && mayGoOn(options, DEFAULT_DURATION_MS, startedAt, issued)) {
      const work = finished.size < MAX_AHEAD || running.size === 0 ? runBatch() : Promise.race(running);
      running.add(work);
      await work.finally(() => running.delete(work));
    }
  });
  return new Map(suspects.map((suspect) => [suspect, hunts.get(suspect) ?? tally()]));
}
