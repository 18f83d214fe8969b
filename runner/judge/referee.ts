import type { Check } from "../../checkers/comparison.ts";
import type { Content } from "../base/content.ts";
import type { Case } from "../problem/model.ts";
import type { RunLimits, Slot } from "../sandbox/run.ts";
import type { Utterance } from "./result.ts";

/** One run of a solution on a case. Only a multi-pass problem has more than one. */
export interface Round {
  readonly case: Case;
  /** Counts from 1. */
  readonly pass: number;
  /** What this pass reads: the case's input with clean line ends, or the last ruling's `nextInput`. */
  readonly input: Content;
  readonly answer: Content | undefined;
  /** The solution's limits. */
  readonly limits: RunLimits;
  /** What the last ruling asked to be kept. */
  readonly memo: unknown;
  /** The slot that is held for this round. Checkers use `run`, interactors `runBeside`. */
  readonly slot: Slot;
}

export interface Ruling extends Check {
  /** With AC: run the solution again, on this. */
  readonly nextInput?: Content;
  readonly memo?: unknown;
}

export interface InteractorRuling extends Ruling {
  /** False when it ruled on what the solution said, not on its falling silent. Absent when that is unknown. */
  readonly sawEnd?: boolean;
  readonly transcript?: readonly Utterance[];
  /** What it wrote for the problem's checker to judge, as testlib's interactors do. */
  readonly output?: Content;
}

/** The interactor's ends of two named pipes. The judge holds both open, so opening them never blocks. */
export interface Pipes {
  readonly stdin: string;
  readonly stdout: string;
}

/** Where an interactor meets the solution. */
export interface Meeting {
  readonly pipes: Pipes;
  /** The core that both are to run on, if any. */
  readonly core: number | undefined;
}

/** A custom checker or interactor. Its own faults come back as JE rulings, not as exceptions. */
export interface Referee {
  check(round: Round, output: Content): Promise<Ruling>;
  /**
   * Resolves once the solution may start. The interactor sees the end of its input only after the solution has ended,
   * and its writes never fail. It must end by itself, or with JE soon after `signal` fires.
   */
  interact(
    round: Round,
    meeting: Meeting,
    signal: AbortSignal,
  ): Promise<{ readonly ruling: Promise<InteractorRuling> }>;
  /** It reports no transcript of its own, so the judge has to listen in to get one. */
  readonly silent: boolean;
  close(): Promise<void>;
}
