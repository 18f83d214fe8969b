import pLimit, { type LimitFunction } from "p-limit";
import type { HiddenPaths } from "./hidden-paths.ts";
import type { RunFacts, RunRequest, Sandbox, Service, Slot } from "./run.ts";
import type { Runner, RunnerKind } from "./runner.ts";

/** Shares runners out among a fixed number of slots. Runners are started on first need, and kept. */
export class Slots implements Sandbox {
  private readonly limit: LimitFunction;
  private readonly oneAloneAtATime = pLimit(1);
  private readonly runners = new Set<Runner>();
  /** Indexed by whether they allow child processes. */
  private readonly idle: [Runner[], Runner[]] = [[], []];
  private working = 0;
  /** Goes up whenever a second slot goes to work. */
  private overlaps = 0;
  private closed = false;

  constructor(
    readonly jobs: number,
    readonly confined: boolean,
    private readonly hidden: HiddenPaths,
    private readonly startRunner: (kind: RunnerKind) => Runner,
  ) {
    this.limit = pLimit(jobs);
  }

  slot<T>(work: (slot: Slot) => Promise<T>): Promise<T> {
    return this.limit(() => this.occupy(work));
  }

  alone<T>(work: (slot: Slot) => Promise<T>): Promise<T> {
    return this.oneAloneAtATime(async () => {
      let release = (): void => {};
      const released = new Promise<void>((resolve) => (release = resolve));
      const holdSlot = (): Promise<void> =>
        new Promise((held) =>
          this.limit(() => {
            held();
            return released;
          }),
        );
      await Promise.all(Array.from({ length: this.jobs }, holdSlot));
      return this.occupy(work).finally(release);
    });
  }

  run(request: RunRequest): Promise<RunFacts> {
    return this.slot((slot) => slot.run(request));
  }

  async start(request: RunRequest): Promise<Service> {
    const runner = this.newRunner({ children: request.children ?? false, channel: true });
    const stopping = new AbortController();
    const signal = request.signal ? AbortSignal.any([request.signal, stopping.signal]) : stopping.signal;
    const ended = runner
      .run({ ...request, signal })
      .then((outcome): RunFacts => ({ ...outcome, shared: true }))
      .finally(() => this.retire(runner));
    // Closing the sandbox rejects this, and nobody may be waiting.
    ended.catch(() => {});
    const stop = (): Promise<RunFacts> => {
      stopping.abort();
      return ended;
    };
    return {
      channel: runner.channel,
      ended,
      stop,
      interrupt: () => runner.interrupt(),
      keepOn: (core) => runner.keepOn(core),
    };
  }

  async makePipes(paths: readonly string[]): Promise<void> {
    const runner = this.borrow(false);
    await runner.makePipes(paths).finally(() => this.idle[0].push(runner));
  }

  hide(path: string): void {
    this.hidden.add(path);
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(Array.from(this.runners, (runner) => this.retire(runner)));
  }

  /** Puts a runner that was started elsewhere up for use by solutions. */
  adopt(runner: Runner): void {
    this.runners.add(runner);
    this.idle[0].push(runner);
  }

  private async occupy<T>(work: (slot: Slot) => Promise<T>): Promise<T> {
    if (++this.working > 1) this.overlaps++;
    // A lane for each of `run` and `runBeside`, and in each a runner for solutions and one for compilers.
    const lanes: (Runner | undefined)[] = [];
    const unfinished: Promise<unknown>[] = [];
    const runIn = (side: number) => (request: RunRequest) => {
      const lane = 2 * side + Number(request.children ?? false);
      if (!lanes[lane]?.alive) lanes[lane] = this.borrow(request.children ?? false);
      const overlapsBefore = this.working > 1 ? -1 : this.overlaps;
      const facts = lanes[lane]
        .run(request)
        .then((outcome) => Object.assign(outcome, { shared: overlapsBefore !== this.overlaps }));
      unfinished[lane] = facts.catch(() => {});
      return facts;
    };
    try {
      return await work({ run: runIn(0), runBeside: runIn(1) });
    } finally {
      await Promise.all(unfinished);
      for (const [lane, runner] of lanes.entries()) if (runner) this.idle[lane % 2].push(runner);
      this.working--;
    }
  }

  private borrow(children: boolean): Runner {
    for (let runner = this.idle[+children].pop(); runner; runner = this.idle[+children].pop()) {
      if (runner.alive) return runner;
      this.runners.delete(runner);
    }
    return this.newRunner({ children, channel: false });
  }

  private newRunner(kind: RunnerKind): Runner {
    if (this.closed) throw new Error("the sandbox is closed");
    const runner = this.startRunner(kind);
    this.runners.add(runner);
    return runner;
  }

  private retire(runner: Runner): Promise<void> {
    this.runners.delete(runner);
    return runner.close();
  }
}
