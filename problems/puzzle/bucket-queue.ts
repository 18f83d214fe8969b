const BUCKETS = 1024;

/** A priority queue for keys that never fall, and that are never 1024 or more above the last one popped. */
export class BucketQueue {
  /** The key of what was popped last. */
  key = 0;
  private size = 0;
  private pushed = 0;
  /** Each bucket is a list of entries, which count from 1. */
  private readonly head = new Int32Array(BUCKETS);
  private readonly nextEntry: Int32Array;
  private readonly entryState: Int32Array;
  /** A bit for each bucket that is not empty, to cross long gaps quickly. */
  private readonly occupied = new Int32Array(BUCKETS / 32);

  constructor(mostPushes: number) {
    this.nextEntry = new Int32Array(mostPushes + 1);
    this.entryState = new Int32Array(mostPushes + 1);
  }

  clear(leastKey: number): void {
    this.key = leastKey;
    this.size = 0;
    this.pushed = 0;
    this.head.fill(0);
    this.occupied.fill(0);
  }

  push(state: number, key: number): void {
    const bucket = key & (BUCKETS - 1);
    const entry = ++this.pushed;
    this.entryState[entry] = state;
    this.nextEntry[entry] = this.head[bucket];
    this.head[bucket] = entry;
    this.occupied[bucket >> 5] |= 1 << bucket;
    this.size++;
  }

  /** A state with the least key, or -1. */
  pop(): number {
    if (this.size-- === 0) return -1;
    let bucket = this.key & (BUCKETS - 1);
    while (this.head[bucket] === 0) {
      this.occupied[bucket >> 5] &= ~(1 << bucket);
      const ahead = this.occupied[bucket >> 5] >> bucket;
      this.key += ahead === 0 ? 32 - (bucket & 31) : 31 - Math.clz32(ahead & -ahead);
      bucket = this.key & (BUCKETS - 1);
    }
    const entry = this.head[bucket];
    this.head[bucket] = this.nextEntry[entry];
    return this.entryState[entry];
  }
}
