import { sha256 } from "../base/cache.ts";
import type { Proposal, ProposalRequest } from "./inputs/workbench.ts";

const MAX_BATCH = 32;

export interface Shrinking<Failure extends { readonly input: Uint8Array }> {
  propose(request: ProposalRequest): Promise<{ proposals: Proposal[]; next?: number }>;
  /** The first of the inputs that fails in the same way. Its `input` is the very object that was given. */
  firstFailure(inputs: Uint8Array[]): Promise<Failure | undefined>;
  /** How many random leaps to try whenever the systematic steps are stuck. */
  readonly leaps: number;
  readonly seed: number;
  outOfTime(): boolean;
  onSmaller?(failure: Failure): void;
}

/**
 * Makes a failing input simpler until nothing more helps. It always takes the first proposal that fails, so the result
 * does not depend on how many are tried at once. `complete` is false when time ran out.
 */
export async function shrink<Failure extends { readonly input: Uint8Array }>(
  first: Failure,
  shrinking: Shrinking<Failure>,
): Promise<{ failure: Failure; complete: boolean }> {
  const tried = new Set<string>();
  let failure = first;

  /** One pass over the proposals. Says whether any helped. */
  async function sweep(leaps?: ProposalRequest["leaps"]): Promise<boolean> {
    const before = failure;
    let from: number | undefined = 0;
    for (let count = 2; from !== undefined && !shrinking.outOfTime(); count = Math.min(MAX_BATCH, 2 * count)) {
      const { proposals, next } = await shrinking.propose({ input: failure.input, from, count, leaps });
      const keyed = new Map(proposals.toReversed().map((proposal) => [sha256(proposal.input), proposal]));
      const fresh = [...keyed].filter(([key]) => !tried.has(key)).sort(([, a], [, b]) => a.position - b.position);
      const smaller = fresh.length > 0 ? await shrinking.firstFailure(fresh.map(([, { input }]) => input)) : undefined;
      from = next;
      for (const [key, { input, position }] of fresh) {
        tried.add(key);
        if (input !== smaller?.input) continue;
        failure = smaller;
        shrinking.onSmaller?.(failure);
        if (leaps) return true;
        // The same edit may well help again.
        from = position;
        count = 1;
        break;
      }
    }
    return failure !== before;
  }

  for (let round = 0; ; round++) {
    if (await sweep()) continue;
    if (await sweep({ seed: `${shrinking.seed} ${round}`, total: shrinking.leaps })) continue;
    return { failure, complete: !shrinking.outOfTime() };
  }
}
