/** Lower goes first. */
export const LANES = { submission: 0, trial: 1, rejudge: 2 } as const;

export interface Waiter {
  readonly owner: string;
  readonly lane: (typeof LANES)[keyof typeof LANES];
}

/**
 * Decides who goes next. Owners take turns within a lane. One who already has a job running gets another only when no
 * one else is waiting and a place would still be free, so a flood never shuts the others out.
 */
export class FairLine<T extends Waiter> {
  /** Maps and sets keep the order of insertion, which is the order of turns. */
  private readonly lanes = Object.values(LANES).map(() => new Map<string, Set<T>>());
  readonly running = new Set<T>();
  waiting = 0;

  add(waiter: T): void {
    const lane = this.lanes[waiter.lane];
    lane.set(waiter.owner, (lane.get(waiter.owner) ?? new Set<T>()).add(waiter));
    this.waiting++;
  }

  /** Starts the next one, if `places` allow. */
  take(places: number): T | undefined {
    const free = places - this.running.size;
    if (free <= 0) return undefined;
    const busy = new Set([...this.running].map(({ owner }) => owner));
    const waiter = this.find((owner) => !busy.has(owner)) ?? (free > 1 ? this.find(() => true) : undefined);
    if (!waiter) return undefined;
    this.withdraw(waiter);
    this.running.add(waiter);
    this.sendToBack(waiter);
    return waiter;
  }

  finish(waiter: T): void {
    this.running.delete(waiter);
    this.sendToBack(waiter);
  }

  /** False when it was not waiting. */
  withdraw(waiter: T): boolean {
    const lane = this.lanes[waiter.lane];
    const own = lane.get(waiter.owner);
    if (!own?.delete(waiter)) return false;
    if (own.size === 0) lane.delete(waiter.owner);
    this.waiting--;
    return true;
  }

  private sendToBack({ lane, owner }: T): void {
    const own = this.lanes[lane].get(owner);
    if (own && this.lanes[lane].delete(owner)) this.lanes[lane].set(owner, own);
  }

  private find(eligible: (owner: string) => boolean): T | undefined {
    for (const lane of this.lanes) {
      for (const [owner, own] of lane) if (eligible(owner)) return own.values().next().value;
    }
    return undefined;
  }
}
