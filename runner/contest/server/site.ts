import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { Translate } from "../pages/words.ts";
import { Access, ORGANISER } from "../state/access.ts";
import type { Contest } from "../state/contest.ts";
import { Scoreboard } from "../state/scoreboard.ts";
import { Desk } from "./desk.ts";
import type { Judging } from "./judging.ts";
import { Logins, newToken } from "./logins.ts";

/** The parts of a running contest. */
export class Site {
  readonly contest: Contest;
  readonly judging: Judging;
  readonly desk: Desk;
  readonly logins: Logins;
  /** Teams get the public one too. */
  readonly boards: Readonly<Record<"public" | "jury", Scoreboard>>;
  /** Commands on this machine read it from the store. */
  readonly controlToken = newToken();

  constructor(contest: Contest, judging: Judging) {
    this.contest = contest;
    this.judging = judging;
    this.desk = new Desk(contest, judging);
    this.logins = new Logins(contest);
    this.boards = {
      public: new Scoreboard(new Access(contest, undefined)),
      jury: new Scoreboard(new Access(contest, ORGANISER)),
    };
  }

  scoreboardFor(access: Access): Scoreboard {
    return access.isJury ? this.boards.jury : this.boards.public;
  }
}

/** Who is asking, and how they want it shown. */
export interface Visit {
  readonly site: Site;
  readonly contest: Contest;
  readonly access: Access;
  readonly language: "en" | "zh";
  readonly t: Translate;
  readonly theme: "light" | "dark" | undefined;
  /** The id of the last clarification that this browser has shown. */
  readonly seen: number;
  /** When the request began. The live stream makes up for whatever has happened since. */
  readonly stamp: number;
  readonly url: URL;
}

export interface Env {
  Bindings: HttpBindings;
  Variables: { visit: Visit };
}

export type Exchange = Context<Env>;

/** Milliseconds since 1970 that never step back. */
export function stamp(): number {
  return performance.timeOrigin + performance.now();
}
