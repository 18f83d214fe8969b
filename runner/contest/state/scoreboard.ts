import { EventEmitter } from "node:events";
import { Board } from "../rules/board.ts";
import type { Line } from "../rules/model.ts";
import type { Judgement, Submission } from "../store/records.ts";
import type { Access } from "./access.ts";

/** The standings as one viewer may see them. */
export function boardFor(access: Access): Board {
  const field = { ...access.contest.field(), problems: access.problems.map(({ id }) => id) };
  return new Board(field, access.contest.log(), access.hiddenFromMs);
}

/** As most are after a rejudge, which then costs the boards and their viewers nothing. */
export function sameOutcome(left: Judgement, right: Judgement): boolean {
  const outcome = ({ result }: Judgement): string => JSON.stringify([result?.verdict, result?.score, result?.subtasks]);
  return outcome(left) === outcome(right);
}

/** A board that follows the contest. `changed` has the lines that a submission or a result has changed. */
export class Scoreboard extends EventEmitter<{ changed: [readonly Line[]] }> {
  readonly access: Access;
  #board: Board | undefined;

  constructor(access: Access) {
    super();
    this.setMaxListeners(0);
    this.access = access;
    const record = (submission: Submission, replaced?: Judgement): void => {
      if (replaced && sameOutcome(replaced, submission.judgement)) return;
      const lines = this.#board?.record(access.contest.attempt(submission)) ?? [];
      if (lines.length > 0) this.emit("changed", lines);
    };
    const rebuild = (): void => {
      this.#board = undefined;
    };
    access.contest.on("submitted", record).on("judged", record).on("shifted", rebuild).on("account", rebuild);
  }

  get board(): Board {
    // The clock can pass the start or the end a moment before the timer that announces it fires.
    const { hiddenFromMs, problems } = this.access;
    if (this.#board?.hiddenFromMs !== hiddenFromMs || this.#board.field.problems.length !== problems.length) {
      this.#board = boardFor(this.access);
    }
    return this.#board;
  }
}
