import type { ServerResponse } from "node:http";
import { crc32 } from "node:zlib";
import { inChunks } from "../server/chunks.ts";
import { coalesced } from "../server/live.ts";
import type { Access } from "../state/access.ts";
import type { Scoreboard } from "../state/scoreboard.ts";
import type { Clarification, Judgement, Submission } from "../store/records.ts";
import { type FeedEvent, replay } from "./feed.ts";
import { type ApiObject, clarificationObject, judgementObject, stateObject, submissionObject } from "./objects.ts";
import { awardObjects } from "./standings.ts";

const SUMMARY_DELAY_MS = 250;
const MAX_BACKLOG = 200_000;

/** The feed for one reader: everything so far, then each change. Only what differs from the last word on it is sent. */
export class LiveFeed {
  readonly #access: Access;
  readonly #scoreboard: Scoreboard;
  /** Events are worked out when their turn comes, so a slow reader gets the present state and never a stale one. */
  #backlog: (() => Iterable<FeedEvent>)[] = [];
  #wake: (() => void) | undefined;
  /** By type and id, a digest of what the reader has. */
  readonly #sent = new Map<string, number>();

  constructor(access: Access, scoreboard: Scoreboard) {
    this.#access = access;
    this.#scoreboard = scoreboard;
  }

  async writeTo(response: ServerResponse): Promise<void> {
    const { contest } = this.#access;
    const later = (events: () => Iterable<FeedEvent>): void => {
      if (this.#backlog.push(events) > MAX_BACKLOG) response.destroy();
      this.#wake?.();
    };
    const everything = (): void => later(() => this.#everything());
    const summary = coalesced(SUMMARY_DELAY_MS, () => later(() => this.#summary()));
    const submitted = (submission: Submission, replaced?: Judgement): void => {
      later(() => this.#submission(submission, replaced));
      summary();
    };
    const clarified = (clarification: Clarification): void => {
      const shown = this.#access.clarification(clarification);
      if (shown) later(() => [event("clarifications", clarificationObject(contest, shown))]);
    };
    const listen = (how: "on" | "off"): void => {
      contest[how]("shifted", everything)[how]("account", everything)[how]("clarification", clarified);
      contest[how]("submitted", submitted)[how]("judged", submitted);
    };
    listen("on");
    response.once("close", () => {
      listen("off");
      this.#wake?.();
    });

    everything();
    while (!response.destroyed) {
      for await (const chunk of inChunks(this.#lines(this.#backlog.splice(0)))) {
        if (response.destroyed) return;
        if (!response.write(chunk)) response.once("drain", () => this.#wake?.());
        while (response.writableNeedDrain && !response.destroyed) await this.#sleep();
      }
      if (this.#backlog.length === 0 && !response.destroyed) await this.#sleep();
    }
  }

  #sleep(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }

  *#lines(backlog: readonly (() => Iterable<FeedEvent>)[]): Generator<string> {
    for (const events of backlog) {
      for (const each of events()) {
        const [key, line] = [keyOf(each), JSON.stringify(each)];
        const digest = each.data === null ? undefined : crc32(line);
        if (this.#sent.get(key) === digest) continue;
        if (digest === undefined) this.#sent.delete(key);
        else this.#sent.set(key, digest);
        yield `${line}\n`;
      }
    }
  }

  /** What the reader has and may no longer see, such as a disqualified team, is deleted, dependents first. */
  *#everything(): Generator<FeedEvent> {
    const stale = new Set(this.#sent.keys());
    for (const each of replay(this.#access, () => this.#scoreboard.board)) {
      stale.delete(keyOf(each));
      yield each;
    }
    for (const key of [...stale].reverse()) {
      const [type, id] = key.split("/");
      yield { type, id, data: null };
    }
  }

  *#submission(submission: Submission, replaced: Judgement | undefined): Generator<FeedEvent> {
    if (!this.#access.lists(submission)) return;
    yield event("submissions", submissionObject(this.#access, submission));
    if (replaced) yield { type: "judgements", id: String(replaced.id), data: null };
    const judgement = judgementObject(this.#access, submission);
    if (judgement) yield event("judgements", judgement);
  }

  *#summary(): Generator<FeedEvent> {
    for (const award of awardObjects(this.#access, this.#scoreboard.board)) yield event("awards", award);
    yield { type: "state", id: null, data: stateObject(this.#access) };
  }
}

function event(type: string, data: ApiObject): FeedEvent {
  return { type, id: data.id, data };
}

function keyOf({ type, id }: FeedEvent): string {
  return `${type}/${id}`;
}
