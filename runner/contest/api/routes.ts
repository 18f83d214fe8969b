import { Hono } from "hono";
import * as z from "zod";
import { version } from "../../../package.json";
import { streamed } from "../server/chunks.ts";
import { forAccounts, forViewers } from "../server/guards.ts";
import { bodyOf, download } from "../server/requests.ts";
import type { Env, Exchange } from "../server/site.ts";
import { Streams } from "../server/streams.ts";
import type { Contest } from "../state/contest.ts";
import { found, Refusal } from "../state/refusal.ts";
import { COLLECTIONS, viewOf } from "./collections.ts";
import { jsonLines, replay } from "./feed.ts";
import { LiveFeed } from "./live-feed.ts";
import { type ApiObject, clarificationObject, contestObject, stateObject, submissionObject } from "./objects.ts";
import { scoreboardObject } from "./standings.ts";
import { uploadFrom, zipOf } from "./uploads.ts";

const NDJSON = "application/x-ndjson";

const SINGLE_ENDPOINTS = {
  contest: "id name formal_name start_time duration scoreboard_freeze_duration scoreboard_type penalty_time",
  state: "started frozen ended thawed finalized end_of_updates",
  scoreboard: "time contest_time state rows",
  "event-feed": "type id data",
};

const clarificationSchema = z.object({
  text: z.string(),
  problem_id: z.string().nullish(),
  to_team_id: z.string().nullish(),
  reply_to_id: z.string().nullish(),
});

function scoreboardOf(c: Exchange) {
  return c.var.visit.site.scoreboardFor(c.var.visit.access);
}

/** With `wanted`, the submissions that cannot be that object are not even described. */
function objectsOf(c: Exchange, wanted?: string): Iterable<ApiObject> {
  const view = viewOf(c.var.visit.access, () => scoreboardOf(c).board);
  const number = Number(wanted);
  const submissions = view.submissions.filter(
    ({ id, judgement }) => !wanted || id === number || judgement.id === number,
  );
  return found(COLLECTIONS.get(c.req.param("type") ?? "")).objects({ ...view, submissions });
}

/** A parameter such as `team_id=x` keeps the objects with that value. */
function* filteredArray(objects: Iterable<ApiObject>, query: Record<string, string>): Generator<string> {
  const filters = Object.entries(query).filter(([name]) => name.endsWith("_id"));
  let separator = "";
  yield "[";
  for (const object of objects) {
    if (filters.some(([name, value]) => (object[name] ?? "") !== value)) continue;
    yield separator + JSON.stringify(object);
    separator = ",";
  }
  yield "]";
}

function created(c: Exchange, object: ApiObject): Response {
  return c.json(object, 201, { Location: `${c.req.path}/${object.id}` });
}

function contestRoutes(streams: Streams): Hono<Env> {
  return new Hono<Env>()
    .use(forViewers, (c, next) => {
      found(c.req.param("contest") === c.var.visit.contest.id || undefined);
      return next();
    })
    .get("/", (c) => c.json(contestObject(c.var.visit.contest)))
    .get("/state", (c) => c.json(stateObject(c.var.visit.access)))
    .get("/scoreboard", (c) => c.json(scoreboardObject(c.var.visit.access, scoreboardOf(c).board)))
    .get("/access", (c) => {
      const { viewer, isJury } = c.var.visit.access;
      const collections = [...COLLECTIONS].map(([type, { properties }]) => [type, properties]);
      return c.json({
        capabilities: isJury ? ["admin_clar"] : viewer ? ["team_submit", "team_clar"] : [],
        endpoints: [...Object.entries(SINGLE_ENDPOINTS), ...collections].map(([type, properties]) => {
          return { type, properties: properties.split(" ") };
        }),
      });
    })
    .get("/account", forAccounts, (c) => {
      const { username, name, role } = found(c.var.visit.access.viewer);
      const kind = role === "team" ? { type: "team", team_id: username } : { type: "judge" };
      return c.json({ id: username, username, name, ...kind });
    })
    .get("/event-feed", (c) => {
      const { access } = c.var.visit;
      if (c.req.query("since_token") !== undefined) {
        throw new Refusal(400, "This feed has no tokens. Read it from the start.", "此事件流没有令牌，请从头读取。");
      }
      if (c.req.query("stream") === "false")
        return streamed(c, NDJSON, jsonLines(replay(access, () => scoreboardOf(c).board)));
      return streams.start(c, (response) => {
        new LiveFeed(access, scoreboardOf(c)).writeTo(response).catch(() => response.destroy());
      });
    })
    .post("/submissions", forAccounts, async (c) => {
      const { site, access } = c.var.visit;
      return created(c, submissionObject(access, await site.desk.submit(access, await uploadFrom(c))));
    })
    .get("/submissions/:id/files", forAccounts, async (c) => {
      const { contest, access } = c.var.visit;
      const { id, fileName, time } = found(access.opens(Number(c.req.param("id"))));
      return download(c, "files.zip", "application/zip", await zipOf(fileName, contest.store.source(id), time));
    })
    .post("/clarifications", forAccounts, async (c) => {
      const { site, access, contest } = c.var.visit;
      const { text, problem_id, to_team_id, reply_to_id } = await bodyOf(c, clarificationSchema);
      const message = { text, problem: problem_id ?? "", to: to_team_id ?? "", replyTo: reply_to_id ?? "" };
      return created(c, clarificationObject(contest, await site.desk.clarify(access, message)));
    })
    .get("/:type", (c) => streamed(c, "application/json", filteredArray(objectsOf(c), c.req.query())))
    .get("/:type/:id", (c) =>
      c.json(found([...objectsOf(c, c.req.param("id"))].find(({ id }) => id === c.req.param("id")))),
    );
}

export function apiRoutes(contest: Contest): Hono<Env> {
  // Each reader of the feed costs memory in proportion to the contest.
  const streams = new Streams(contest, { type: NDJSON, heartbeat: "\n", limits: { public: 16, account: 8 } });
  const information = {
    version: "2023-06",
    version_url: "https://ccs-specs.icpc.io/2023-06/contest_api",
    provider: { name: "dicast", version },
  };
  return new Hono<Env>()
    .get("/", (c) => c.json(information))
    .get("/contests", forViewers, (c) => c.json([contestObject(c.var.visit.contest)]))
    .route("/contests/:contest", contestRoutes(streams));
}
