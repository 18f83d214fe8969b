// From the first failure of a search to the smallest that can be shown.
import type { Outcome, RunOptions, Trial } from "./arena.ts";
import { DEFAULT_DURATION_MS, trialsFor } from "./search.ts";
import { type Hunt, objectionTo, type Session, type Suspect } from "./session.ts";
import { shrink } from "./shrink.ts";

/** Further cases to look through for a shorter failure, when there is no description to shrink by. */
const FURTHER_CASES = 512;
const FURTHER_BATCH = 32;
/** Random leaps after shrinking is stuck. A native program runs about twenty times as many cases a second. */
const LEAPS = { native: 1000, other: 60 };
/** An endless loop is shrunk under a limit this short, and then shown to fail under the real one. */
const LOOP_LIMIT_MS = { native: 50, other: 400 };
/** A timeout on more than this is a slow solution, which would only pass again on anything much smaller. */
const MERELY_SLOW_BYTES = 20_000;

interface Minimised {
  readonly outcome: Outcome;
  readonly notes: readonly string[];
}

/** The verdict, and for a crash its cause, without the particulars that follow. */
function wayOf({ result }: Outcome): string {
  return result.verdict === "RE" ? result.message.replace(/[-\d]+/g, "").split(/[:\n]/, 1)[0] : result.verdict;
}

export async function minimise(session: Session, suspect: Suspect, hunt: Required<Hunt>): Promise<Minimised> {
  const { arena, guest, oracle, options, problem, supply } = session;
  const first = hunt.worst.outcome;
  const kind = suspect.program.staticBytes > 0 ? "native" : "other";
  let deadline = 0;
  const outOfTime = () => performance.now() > deadline;
  const needsAnswer = first.result.verdict === "WA" || first.result.verdict === "PA";
  const hurried: RunOptions | undefined =
    first.result.verdict === "TLE"
      ? { limits: { timeMs: Math.min(LOOP_LIMIT_MS[kind], problem.limits.timeMs) }, confirm: false }
      : undefined;
  /** Validator programs can be slow, and seldom object. They see every step only once one has refused a result. */
  let trusting = true;
  const alike = async (outcome: Outcome) =>
    wayOf(outcome) === wayOf(first) && (trusting || (await objectionTo(session, outcome.input)) === undefined);
  const failing = (trials: readonly Trial[]) => arena.firstFailure(suspect.program, trials, alike, hurried);

  async function firstFailure(inputs: Uint8Array[]): Promise<Outcome | undefined> {
    const answers = needsAnswer ? await oracle?.shrinking(inputs) : undefined;
    return failing(inputs.map((input, at) => ({ input, answer: answers?.[at] })));
  }

  /** It makes up no input: it only reads on through what the generator gives. */
  async function shortestFound(): Promise<Outcome> {
    let best = first;
    for (let from = hunt.cases; from < hunt.cases + FURTHER_CASES && !outOfTime(); from += FURTHER_BATCH) {
      const samples = (await supply.draw(from, FURTHER_BATCH)).filter(({ input }) => input.length < best.input.length);
      const trials = await trialsFor(
        session,
        samples.sort((a, b) => a.input.length - b.input.length),
      );
      best = (await failing(trials)) ?? best;
    }
    return best;
  }

  async function smallest(): Promise<Minimised> {
    deadline = performance.now() + Math.max(DEFAULT_DURATION_MS, options.durationMs ?? 0);
    const [tidied] = guest.described ? await guest.call("admit", { inputs: [first.input] }) : [];
    if (!(tidied instanceof Uint8Array)) {
      const why =
        tidied === undefined
          ? "Describe the input with --input to have it shrunk."
          : `It was not shrunk, as it does not fit --input: ${tidied}.`;
      return {
        outcome: await shortestFound(),
        notes: [`This is the shortest failure that the generator made. ${why}`],
      };
    }
    const { failure, complete } = await shrink(first, {
      propose: (request) => guest.call("propose", request),
      firstFailure,
      leaps: LEAPS[kind],
      seed: session.seed,
      outOfTime,
      onSmaller: ({ input }) =>
        options.onEvent?.({ type: "shrinking", source: suspect.path, inputBytes: input.length }),
    });
    return {
      outcome: failure,
      notes: complete ? [] : ["Shrinking ran out of time; a longer --duration gives it more."],
    };
  }

  if (hurried && first.input.length > MERELY_SLOW_BYTES) return { outcome: first, notes: [] };
  options.onEvent?.({ type: "shrinking", source: suspect.path, inputBytes: first.input.length });
  let { outcome, notes } = await smallest();
  if ((await objectionTo(session, outcome.input)) !== undefined) {
    trusting = false;
    ({ outcome, notes } = await smallest());
  }
  if (outcome === first && hurried) return { outcome, notes };

  // The last word is had under the real limits, against an answer that was got in the ordinary way.
  const answer = await oracle?.certain(outcome.input, outcome.answer);
  const confirmed = await arena.firstFailure(suspect.program, [{ input: outcome.input, answer }], undefined, {
    evidence: "all",
  });
  if (confirmed) return { outcome: confirmed, notes };
  const flaky =
    "The solution does not always do the same on one input: look for uninitialised memory or unseeded randomness.";
  return { outcome: first, notes: hurried ? [] : [flaky] };
}
