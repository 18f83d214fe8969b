import { setImmediate } from "node:timers/promises";
import type { Sandbox, Slot } from "../sandbox/run.ts";

type Retrial = (slot: Slot) => Promise<void>;

/** Second runs of one program's tests, each alone. The earliest test goes first, as its TLE may make the others moot. */
export class Retrials {
  private readonly waiting = new Map<number, Retrial>();

  constructor(private readonly sandbox: Sandbox) {}

  run(testIndex: number, retrial: Retrial): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.set(testIndex, (slot) => retrial(slot).then(resolve, reject));
      this.sandbox.alone((slot) => this.runEarliest(slot)).catch(reject);
    });
  }

  private async runEarliest(slot: Slot): Promise<void> {
    // The slot that has just come free may be about to ask too.
    await setImmediate();
    const earliest = Math.min(...this.waiting.keys());
    const retrial = this.waiting.get(earliest);
    this.waiting.delete(earliest);
    await retrial?.(slot);
  }
}
