import { hash } from "node:crypto";

const EXACT_UP_TO = 1 << 17;

/** Counts different inputs in constant memory: exactly at first, then from an ever thinner sample of their hashes. */
export class DistinctCounter {
  private readonly kept = new Set<number>();
  private thinning = 1;

  add(input: Uint8Array): void {
    const key = Number.parseInt(hash("sha1", input).slice(0, 13), 16);
    if (key % this.thinning !== 0 || this.kept.add(key).size <= EXACT_UP_TO) return;
    this.thinning *= 2;
    for (const old of this.kept) if (old % this.thinning !== 0) this.kept.delete(old);
  }

  get count(): number {
    return this.kept.size * this.thinning;
  }
}
