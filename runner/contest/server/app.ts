import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { DicastError } from "../../base/errors.ts";
import { announce } from "../../base/notices.ts";
import { KiB } from "../../base/units.ts";
import { apiRoutes } from "../api/routes.ts";
import { errorPage } from "../pages/entrance.tsx";
import { respond } from "../pages/layout.tsx";
import { scoreboardPage } from "../pages/scoreboard.tsx";
import { contestantRoutes } from "../routes/contestant.tsx";
import { entranceRoutes } from "../routes/entrance.ts";
import { juryRoutes } from "../routes/jury.tsx";
import { found, Refusal } from "../state/refusal.ts";
import { StorageError } from "../store/database.ts";
import { serveAsset } from "./assets.ts";
import { DISK_FULL, MAX_INPUT_BYTES, tooLarge } from "./desk.ts";
import { anonymousVisit, forViewers, identify, isApi, safeHeaders, sameOriginOnly } from "./guards.ts";
import { Live } from "./live.ts";
import { discardBody, isScripted, wantsJson } from "./requests.ts";
import type { Env, Exchange, Site } from "./site.ts";
import { Streams } from "./streams.ts";

function refusalFor(error: Error, c: Exchange): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof StorageError) return DISK_FULL;
  if (error instanceof DicastError && c.var.visit.access.isJury) {
    const text = [error.message, error.hint ?? []].flat().join("\n");
    return new Refusal(409, text, text);
  }
  announce(`${c.req.method} ${c.req.path} failed: ${process.env.DICAST_DEBUG ? error.stack : error.message}`);
  return new Refusal(500, "The server failed. Tell the jury.", "服务器出错，请告知裁判。");
}

async function explain(error: Error, c: Exchange): Promise<Response> {
  await discardBody(c);
  const { visit } = c.var;
  const { status, message, chinese } = refusalFor(error, c);
  if (isApi(c) && status === 401) c.header("WWW-Authenticate", 'Basic realm="contest", charset="UTF-8"');
  if (isApi(c) || wantsJson(c)) return c.json({ code: status, message }, status);
  if (isScripted(c)) return c.text(visit.t(message, chinese), status);
  if (status === 401 && c.req.method === "GET" && c.req.header("Authorization") === undefined) {
    return c.redirect(`/login?next=${encodeURIComponent(visit.url.pathname + visit.url.search)}`);
  }
  return respond(c, errorPage(visit, status, visit.t(message, chinese)), status);
}

export function createApp(site: Site): Hono<Env> {
  const live = new Live(site);
  const pageStreams = new Streams(site.contest, {
    type: "text/event-stream",
    heartbeat: ":\n\n",
    limits: { public: 10_000, account: 100 },
  });
  const { sourceSize } = site.contest.config.limits;
  const limitBody = bodyLimit({
    // A form may hold the source twice and an input, and a browser doubles each line end.
    maxSize: 3 * sourceSize + 2 * MAX_INPUT_BYTES + 64 * KiB,
    onError: () => Promise.reject(tooLarge(sourceSize)),
  });
  return new Hono<Env>({ strict: false })
    .use(safeHeaders, (c, next) => {
      c.set("visit", anonymousVisit(c, site));
      return next();
    })
    .all("/worker/*", (c) => site.judging.queue.serveWorker(c.req.raw))
    .get("/assets/:name", serveAsset)
    .use(sameOriginOnly, identify)
    .post("*", limitBody)
    .get("/scoreboard", forViewers, (c) => respond(c, scoreboardPage(c.var.visit, c.req.query("view"))))
    .get("/live", (c) => {
      const { visit } = c.var;
      const { board, since } = c.req.query();
      const scoreboard = board === "own" ? site.scoreboardFor(visit.access) : site.boards.public;
      return pageStreams.start(c, (response) => {
        live.watch(
          visit,
          response,
          board && visit.access.seesContest ? scoreboard : undefined,
          Number(since) || visit.stamp,
        );
      });
    })
    .route("/api", apiRoutes(site.contest))
    .route("/jury", juryRoutes)
    .route("/", entranceRoutes)
    .route("/", contestantRoutes)
    .notFound(() => found<Response>(undefined))
    .onError(explain);
}
