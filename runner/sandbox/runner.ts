import type { Duplex } from "node:stream";
import type { RunFacts, RunRequest } from "./run.ts";

export type Outcome = Omit<RunFacts, "shared">;

/** Something that runs requests one after another: a launcher, or its unconfined stand-in. */
export interface Runner {
  readonly alive: boolean;
  /** The other end of a service's descriptor 3. It is there once `run` has been called. */
  readonly channel: Duplex;
  run(request: RunRequest): Promise<Outcome>;
  makePipes(paths: readonly string[]): Promise<void>;
  interrupt(): void;
  keepOn(core: number | undefined): void;
  close(): Promise<void>;
}

export interface RunnerKind {
  readonly children: boolean;
  readonly channel: boolean;
}
