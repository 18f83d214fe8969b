import type { Board } from "../rules/board.ts";
import { Access, ORGANISER } from "../state/access.ts";
import type { Contest } from "../state/contest.ts";
import { boardFor } from "../state/scoreboard.ts";
import { COLLECTIONS, viewOf } from "./collections.ts";
import { contestObject, stateObject } from "./objects.ts";

/** One line of an event feed. Null `data` deletes the object. */
export interface FeedEvent {
  readonly type: string;
  readonly id: string | null;
  readonly data: object | null;
}

/** Everything that the viewer may see now. */
export function* replay(access: Access, board: () => Board): Generator<FeedEvent> {
  const view = viewOf(access, board);
  yield { type: "contest", id: null, data: contestObject(access.contest) };
  for (const [type, collection] of COLLECTIONS) {
    for (const data of collection.objects(view)) yield { type, id: data.id, data };
  }
  yield { type: "state", id: null, data: stateObject(access) };
}

/** The Contest API cannot say IOI or OI, nor score subtasks. Two properties of our own let the standings be rebuilt. */
function withOwnProperties({ config: { rules }, submissions }: Contest, event: FeedEvent): FeedEvent {
  if (rules === "icpc") return event;
  const submission = submissions.get(Number((event.data as { submission_id?: string } | null)?.submission_id));
  const own = event.type === "contest" ? { rules } : { subtasks: submission?.judgement.result?.subtasks };
  return { ...event, data: { ...event.data, ...own } };
}

/** The jury's view as a file, which the ICPC resolver takes once the contest is final. */
export function* feedSnapshot(contest: Contest): Generator<FeedEvent> {
  const access = new Access(contest, ORGANISER);
  // Taken first, so that a contest that settles while this is being sent is not called final with a result missing.
  const state = stateObject(access);
  for (const event of replay(access, () => boardFor(access)))
    yield event.type === "state" ? { ...event, data: state } : withOwnProperties(contest, event);
  if (state.finalized) {
    yield { type: "state", id: null, data: { ...state, end_of_updates: new Date().toISOString() } };
  }
}

export function* jsonLines(events: Iterable<FeedEvent>): Generator<string> {
  for (const event of events) yield `${JSON.stringify(event)}\n`;
}
