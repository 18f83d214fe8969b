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
  /** For each way of being stopped, the smallest input on which twice the time was not enough. */
  readonly hopelessFrom: Map<StopReason, number>;
  /** It has finished near the limit, so each of its TLEs is in doubt. */
  borderline: boolean;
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

  isHopeless({ name, input }: Case, stop: StopReason): boolean {
    const group = this.groups.get(name);
    return group?.borderline === false && contentSize(input) >= LIKE_SIZE * (group.hopelessFrom.get(stop) ?? Infinity);
  }

  isWorthProbing({ name }: Case): boolean {
    return this.groups.get(name)?.borderline === false;
  }

  recordHopeless({ name, input }: Case, stop: StopReason): void {
    this.groups.get(name)?.hopelessFrom.set(stop, contentSize(input));
  }

  recordBorderline({ name }: Case): void {
    const group = this.groups.get(name);
    if (group) group.borderline = true;
  }
}
