// One interactive run.
import { Transcript } from "../problem/transcript.ts";
import { claimCore } from "../sandbox/cores.ts";
import type { RunFacts, RunRequest, Sandbox } from "../sandbox/run.ts";
import type { InteractorRuling, Referee, Round } from "./referee.ts";
import type { Failure } from "./run-verdict.ts";
import { connect } from "./wires.ts";

/** How long an interactor may go on after the solution has failed, in case it is about to reject what was said. */
const JURY_GRACE_MS = 2000;

export interface Conversation {
  readonly facts: RunFacts;
  readonly ruling: InteractorRuling;
  readonly juryEndedFirst: boolean;
}

export interface ConversationOptions {
  readonly request: RunRequest;
  /** Record what is said, for an interactor that does not. */
  readonly listen: boolean;
  readonly failed: (facts: RunFacts) => boolean;
}

export async function converse(
  sandbox: Sandbox,
  referee: Referee,
  round: Round,
  options: ConversationOptions,
): Promise<Conversation> {
  const transcript = new Transcript();
  using wires = await connect(sandbox, options.listen ? (from, bytes) => transcript.add(from, bytes) : undefined);
  using claim = claimCore();
  const { core } = claim;
  const [stopSolution, stopJury] = [new AbortController(), new AbortController()];
  const cancel = (): void => stopSolution.abort();
  options.request.signal?.addEventListener("abort", cancel);
  if (options.request.signal?.aborted) cancel();
  let [solutionEnded, juryEndedFirst] = [false, false];
  let grace: NodeJS.Timeout | undefined;
  try {
    const started = await referee.interact(round, { pipes: wires.ends.jury, core }, stopJury.signal);
    const ruled = started.ruling.then((ruling) => {
      juryEndedFirst = !solutionEnded;
      if (ruling.verdict === "WA" || ruling.verdict === "JE") cancel();
      else wires.hangUp("jury");
      return ruling;
    });
    ruled.catch(cancel);
    const facts = await round.slot.run({
      ...options.request,
      pipes: wires.ends.solution,
      core,
      signal: stopSolution.signal,
    });
    solutionEnded = true;
    wires.hangUp("solution");
    if (options.failed(facts)) grace = setTimeout(() => stopJury.abort(), JURY_GRACE_MS);
    const ruling = await ruled;
    return {
      facts,
      juryEndedFirst,
      ruling: options.listen ? { ...ruling, transcript: transcript.utterances() } : ruling,
    };
  } catch (error) {
    stopJury.abort();
    throw error;
  } finally {
    clearTimeout(grace);
    options.request.signal?.removeEventListener("abort", cancel);
  }
}

/** The solution's own failure, if that is what decides the test; otherwise the interactor's ruling does. */
export function decidingFailure(
  { facts, ruling, juryEndedFirst }: Conversation,
  failure: Failure | undefined,
): Failure | undefined {
  const rejected = ruling.verdict === "WA" || ruling.verdict === "JE";
  const idle = facts.stop === "wall";
  // What the solution did after it was rejected is a consequence, not a cause. So is waiting for a stuck interactor.
  if (rejected && (juryEndedFirst || (ruling.sawEnd === false && (ruling.verdict === "WA" || idle)))) return undefined;
  if (!failure || !idle) return failure;
  return { ...failure, message: `${failure.message}. Is the output flushed after each line?` };
}
