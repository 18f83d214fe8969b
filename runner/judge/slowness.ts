// A TLE that shared the machine is tried again alone. For a brute force on a long list of tests that would hold up every
// core again and again, so the first such test is given twice the time: a program that cannot finish even then was not
// stopped by its neighbours.
import { contentSize } from "../base/content.ts";
import type { Case, Subtask } from "../problem/model.ts";
import type { StopReason } from "../sandbox/run.ts";

export const PROBE_TIME_FACTOR = 2;
/** Inputs that were made to one size differ a little in length. */
const LIKE_SIZE = 0.9;
/** With fewer, trying each again costs no more than the longer run. */
const LEAST_TESTS = 3;

interface Group {
  /** For each time limit and way of being stopped, the smallest input on which twice the time was not enough. */
  readonly hopelessFrom: Map<string, number>;
  /** It has finished near the limit, so each of its TLEs is in doubt. */
  borderline: boolean;
}

function circumstances({ limits }: Case, stop: StopReason): string {
  return `${limits?.timeMs} ${stop}`;
}

/** What is known of one program's speed, in each subtask that goes on after a failure. */
export class Slowness {
  private readonly groups = new Map<string, Group>();

  constructor(subtasks: readonly Subtask[], all: boolean) {
    for (const { tests, scoring, stopAtFailure } of subtasks.toReversed()) {
      const goesOn = all || scoring === "max" || (scoring === "sum" && !stopAtFailure);
      const group: Group = { hopelessFrom: new Map(), borderline: false };
      if (goesOn && tests.length >= LEAST_TESTS) for (const name of tests) this.groups.set(name, group);
    }
  }

  isHopeless(tested: Case, stop: StopReason): boolean {
    const group = this.groups.get(tested.name);
    const from = group?.hopelessFrom.get(circumstances(tested, stop)) ?? Infinity;
    return group?.borderline === false && contentSize(tested.input) >= LIKE_SIZE * from;
  }

  isWorthProbing({ name }: Case): boolean {
    return this.groups.get(name)?.borderline === false;
  }

  recordHopeless(tested: Case, stop: StopReason): void {
    this.groups.get(tested.name)?.hopelessFrom.set(circumstances(tested, stop), contentSize(tested.input));
  }

  recordBorderline({ name }: Case): void {
    const group = this.groups.get(name);
    if (group) group.borderline = true;
  }
}
