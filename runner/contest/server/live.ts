import type { ServerResponse } from "node:http";
import { MiB } from "../../base/units.ts";
import { boardFoot, boardRow } from "../pages/board-rows.ts";
import { badgesOf, clarificationNotice, verdictNotice } from "../pages/notices.ts";
import type { Line } from "../rules/model.ts";
import { Access } from "../state/access.ts";
import { type Scoreboard, sameOutcome } from "../state/scoreboard.ts";
import type { Submission } from "../store/records.ts";
import type { LiveEvents } from "../web/events.ts";
import { type Site, stamp, type Visit } from "./site.ts";

/** Changes that come this close together go out together. */
const BOARD_DELAY_MS = 15;
/** The jury's pages change with every submission, and are not fetched more often than this. */
const JURY_DELAY_MS = 400;
/** A viewer who has stopped reading is dropped, and catches up on reconnecting. */
const MAX_BACKLOG_BYTES = 8 * MiB;

interface Watcher {
  readonly visit: Visit;
  readonly response: ServerResponse;
  readonly scoreboard: Scoreboard | undefined;
}

function frame<Name extends keyof LiveEvents>(name: Name, data: LiveEvents[Name]): Buffer {
  return Buffer.from(`event: ${name}\ndata: ${JSON.stringify(data)}\n\n`);
}

function send({ response }: Watcher, bytes: Buffer): void {
  if (response.writableLength > MAX_BACKLOG_BYTES) response.destroy();
  else response.write(bytes);
}

/** Runs the action once, a while after the first of any number of calls. */
export function coalesced(delayMs: number, action: () => void): () => void {
  let due = false;
  return () => {
    if (due) return;
    due = true;
    setTimeout(() => {
      due = false;
      action();
    }, delayMs).unref();
  };
}

/** Server-sent events for the pages. Boards get the rows that changed; everything else is told to fetch itself again. */
export class Live {
  readonly #watchers = new Set<Watcher>();
  /** When things last changed, so that a page is told what it missed before it connected. */
  #shifted = stamp();
  #reloaded = 0;
  #juryTouched = 0;
  #announced = 0;
  readonly #touched = new Map<string, number>();
  readonly #lines = new Map<Scoreboard, Map<string, { readonly line: Line; readonly at: number }>>();

  constructor({ contest, boards }: Site) {
    for (const scoreboard of Object.values(boards)) this.#follow(scoreboard);
    const shift = coalesced(0, () => {
      for (const [scoreboard, lines] of this.#lines) {
        lines.clear();
        // Only a board that has been built reports its changes.
        void scoreboard.board;
      }
      this.#shifted = stamp();
      for (const watcher of this.#watchers) this.#refresh(watcher, true);
    });
    const reload = coalesced(0, () => {
      this.#reloaded = stamp();
      for (const watcher of this.#watchers) if (!watcher.scoreboard) this.#refresh(watcher, true);
    });
    const touchJury = coalesced(JURY_DELAY_MS, () => {
      this.#juryTouched = stamp();
      for (const watcher of this.#watchers) if (watcher.visit.access.isJury) this.#refresh(watcher, false);
    });
    const shiftIfFinal = coalesced(0, () => {
      if (!boards.public.access.frozen && contest.settled) shift();
    });
    const onSubmission = (submission: Submission): void => {
      touchJury();
      for (const watcher of this.#watchers) {
        const notice = verdictNotice(watcher.visit, submission);
        if (notice) send(watcher, frame("notice", notice));
      }
    };
    const touchOwner = (submission: Submission): void => {
      this.#touched.set(submission.team, stamp());
      for (const watcher of this.#watchers) if (watcher.visit.access.owns(submission)) this.#refresh(watcher, false);
    };
    contest.on("shifted", shift).on("account", shift).on("reloaded", reload).on("rejudge", touchJury);
    contest.on("submitted", touchJury).on("submitted", touchOwner);
    contest.on("judged", (submission, replaced) => {
      if (replaced && sameOutcome(replaced, submission.judgement)) return;
      onSubmission(submission);
      if (contest.counts(submission)) shiftIfFinal();
      // Even the moment at which a hidden result arrives would say how long the program ran.
      const owner = new Access(contest, contest.accounts.get(submission.team));
      if (!owner.withholds(submission)) touchOwner(submission);
    });
    contest.on("clarification", (clarification) => {
      const party = clarification.from ?? clarification.to;
      this.#juryTouched = stamp();
      if (party === null) this.#announced = stamp();
      else this.#touched.set(party, stamp());
      for (const watcher of this.#watchers) {
        if (!watcher.visit.access.clarification(clarification)) continue;
        const notice = clarificationNotice(watcher.visit, clarification);
        if (notice) send(watcher, frame("notice", notice));
        this.#refresh(watcher, false);
      }
    });
  }

  /** `since` is the stamp of the page. */
  watch(visit: Visit, response: ServerResponse, scoreboard: Scoreboard | undefined, since: number): void {
    const watcher = { visit, response, scoreboard };
    this.#watchers.add(watcher);
    response.once("close", () => this.#watchers.delete(watcher));
    send(watcher, frame("hello", { now: Date.now(), username: visit.access.viewer?.username ?? "" }));
    if (scoreboard) send(watcher, this.#boardFrame(scoreboard, since));
    const { viewer, isJury } = visit.access;
    const touched = viewer
      ? [this.#announced, this.#touched.get(viewer.username) ?? 0, isJury ? this.#juryTouched : 0]
      : [];
    const shifted = Math.max(this.#shifted, scoreboard ? 0 : this.#reloaded);
    if (Math.max(shifted, ...touched) >= since) this.#refresh(watcher, shifted >= since);
  }

  #refresh(watcher: Watcher, everything: boolean): void {
    send(watcher, frame("refresh", { everything, badges: badgesOf(watcher.visit) }));
  }

  #follow(scoreboard: Scoreboard): void {
    const changes = new Map<string, { line: Line; at: number }>();
    this.#lines.set(scoreboard, changes);
    let sent = stamp();
    const flush = coalesced(BOARD_DELAY_MS, () => {
      const watchers = [...this.#watchers].filter((watcher) => watcher.scoreboard === scoreboard);
      const since = sent;
      sent = stamp();
      if (watchers.length === 0) return;
      const bytes = this.#boardFrame(scoreboard, since);
      for (const watcher of watchers) send(watcher, bytes);
    });
    scoreboard.on("changed", (lines) => {
      for (const line of lines) changes.set(line.id, { line, at: stamp() });
      flush();
    });
  }

  #boardFrame(scoreboard: Scoreboard, since: number): Buffer {
    const { contest } = scoreboard.access;
    const changes = [...(this.#lines.get(scoreboard)?.values() ?? [])].filter(({ at }) => at >= since);
    const rows = changes.map(({ line }) => boardRow(contest, line));
    return frame("board", { rows, foot: boardFoot(scoreboard.board) });
  }
}
