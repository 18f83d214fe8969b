import { Random } from "../kit/random.ts";
import type { Outcome } from "./arena.ts";
import { DistinctCounter } from "./distinct.ts";
import type { Sample } from "./inputs/workbench.ts";
import { type Hunt, inEverySlot, mayGoOn, objectionTo, type Session, type Suspect } from "./session.ts";

const DEFAULT_DURATION_MS = 30_000;
/** Fresh cases before any climbing: enough for each generator to have its turn. */
const OPENING = 16;

interface Climber {
  readonly sample: Sample;
  readonly outcome: Outcome;
  readonly ms: number;
}

/** Climbs towards the input on which a solution is slowest, and stops early at one on which it fails. */
export async function climb(session: Session, suspect: Suspect): Promise<Hunt> {
  const { arena, options, oracle, supply } = session;
  const startedAt = performance.now();
  const random = new Random(session.seed, "climb");
  const distinct = new DistinctCounter();
  /** The slowest of each origin, so that a generator whose worst is yet to be found is not crowded out. */
  const leaders = new Map<string, Climber>();
  const ranked = () => [...leaders.values()].sort((a, b) => b.ms - a.ms);
  let failed: Climber | undefined;
  let [issued, cases] = [0, 0];

  await inEverySlot(session, async (stopped) => {
    while (!stopped() && !failed && (issued === 0 || mayGoOn(options, DEFAULT_DURATION_MS, startedAt, issued))) {
      const index = issued++;
      const best = ranked();
      const climbing = index >= OPENING && best.length > 0 && random.chance(0.8);
      const parent = climbing ? best[Math.min(...random.ints(3, 0, best.length - 1))].sample : undefined;
      const sample = await supply.large(index, parent);
      const [outcome] = await arena.run(suspect.program, [{ input: sample.input }], { evidence: "all" });
      const { verdict, cpuMs, wallMs } = outcome.result;
      const climber = { sample, outcome, ms: cpuMs ?? wallMs ?? 0 };
      const notable = verdict !== "AC" || climber.ms >= (leaders.get(sample.origin)?.ms ?? 0);
      if (notable && (await objectionTo(session, sample.input)) === undefined) {
        leaders.set(sample.origin, climber);
        if (verdict !== "AC") failed ??= climber;
      }
      distinct.add(sample.input);
      options.onEvent?.({ type: "climbing", source: suspect.path, cases: ++cases, slowestMs: ranked()[0]?.ms ?? 0 });
    }
  });

  const tally = { cases, distinct: distinct.count, elapsedMs: performance.now() - startedAt };
  const worst = failed ?? ranked()[0];
  if (!worst) return tally;
  const answer = await oracle?.certain(worst.sample.input);
  return { ...tally, worst: { sample: worst.sample, outcome: { ...worst.outcome, answer } } };
}
