import { Hono } from "hono";
import * as z from "zod";
import type { Login } from "../accounts/file.ts";
import { addAccount, resetPassword } from "../accounts/manage.ts";
import { readContestConfig } from "../config/read.ts";
import { balloonsPage } from "../pages/jury/balloons.tsx";
import { chartsPage } from "../pages/jury/charts.tsx";
import { overviewPage, Reloaded } from "../pages/jury/overview.tsx";
import { rejudgePage, rejudgesPage } from "../pages/jury/rejudges.tsx";
import { revealPage } from "../pages/jury/reveal.tsx";
import { NewLogin, teamsPage } from "../pages/jury/teams.tsx";
import { respond } from "../pages/layout.tsx";
import { EXPORTS } from "../server/downloads.ts";
import { forJury } from "../server/guards.ts";
import { bodyOf, checked, done, download, wantsJson } from "../server/requests.ts";
import type { Env, Exchange } from "../server/site.ts";
import { found } from "../state/refusal.ts";
import { endRejudge, previewRejudge, startRejudge } from "../state/rejudge.ts";
import { adjustClock, CLOCK_ACTIONS } from "../state/schedule.ts";
import { selectionSchema } from "../state/selection.ts";
import type { Rejudge } from "../store/records.ts";
import { fragment } from "./fragment.ts";

/** One line of text that accounts.csv can hold. */
const cell = z
  .string()
  .overwrite((text) => text.replace(/[\s\p{Cc}\ufffd]+/gu, " ").trim())
  .max(200);
const teamForm = z.object({ name: cell.min(1), organization: cell.optional(), location: cell.optional() });
const extensionForm = z.object({ minutes: z.coerce.number().int().min(1).max(1440) });
const balloonForm = z.object({ team: z.string(), problem: z.string() });

function teamOf(c: Exchange, username = c.req.param("username")) {
  return found(c.var.visit.access.teams.find((team) => team.username === username));
}

function rejudgeOf(c: Exchange): Rejudge {
  return found(c.var.visit.contest.rejudges.get(Number(c.req.param("id"))));
}

function showLogin(c: Exchange, login: Login): Response | Promise<Response> {
  return fragment(c, login.name, <NewLogin visit={c.var.visit} login={login} />);
}

function afterRejudge(c: Exchange, rejudge: Rejudge): Response {
  return wantsJson(c) ? c.json(previewRejudge(c.var.visit.contest, rejudge)) : done(c, `/jury/rejudges/${rejudge.id}`);
}

export const juryRoutes = new Hono<Env>()
  .use(forJury)
  .get("/", (c) => respond(c, overviewPage(c.var.visit)))
  .get("/charts", (c) => respond(c, chartsPage(c.var.visit)))
  .get("/reveal", (c) => respond(c, revealPage(c.var.visit)))
  .get("/export/:name", async (c) => {
    const name = c.req.param("name");
    const write = found(EXPORTS.get(name));
    return download(c, name, "application/octet-stream", await write(c.var.visit.contest));
  })
  .post("/clock/:action", async (c) => {
    const action = checked(z.enum(CLOCK_ACTIONS), c.req.param("action"));
    adjustClock(c.var.visit.contest, action, action === "extend" ? (await bodyOf(c, extensionForm)).minutes : 0);
    return done(c, action === "thaw" ? "/scoreboard" : "/jury");
  })
  .post("/problems/:id/reload", async (c) => {
    const { site, contest, access } = c.var.visit;
    const { id, title } = found(access.readable(c.req.param("id")));
    const entries = readContestConfig(contest.files.folder).problems;
    await site.judging.load([found(entries.find((entry) => entry.id === id))], entries);
    return wantsJson(c) ? c.json(contest.problem(id)) : fragment(c, title, <Reloaded visit={c.var.visit} id={id} />);
  })
  .get("/teams", (c) => respond(c, teamsPage(c.var.visit)))
  .post("/teams", async (c) =>
    showLogin(c, await addAccount(c.var.visit.contest, { role: "team", ...(await bodyOf(c, teamForm)) })),
  )
  .post("/teams/:username/password", async (c) => showLogin(c, await resetPassword(c.var.visit.contest, teamOf(c))))
  .post("/teams/:username/:action", (c) => {
    const disqualified = checked(z.enum(["disqualify", "reinstate"]), c.req.param("action")) === "disqualify";
    c.var.visit.contest.saveAccount({ ...teamOf(c), disqualified });
    return done(c, "/jury/teams");
  })
  .get("/rejudges", (c) => respond(c, rejudgesPage(c.var.visit)))
  .post("/rejudges", async (c) => afterRejudge(c, startRejudge(c.var.visit.contest, await bodyOf(c, selectionSchema))))
  .get("/rejudges/:id", (c) => {
    const preview = previewRejudge(c.var.visit.contest, rejudgeOf(c));
    return wantsJson(c) ? c.json(preview) : respond(c, rejudgePage(c.var.visit, preview));
  })
  .post("/rejudges/:id/:action", (c) => {
    endRejudge(c.var.visit.contest, rejudgeOf(c), checked(z.enum(["apply", "cancel"]), c.req.param("action")));
    return afterRejudge(c, rejudgeOf(c));
  })
  .get("/balloons", (c) => respond(c, balloonsPage(c.var.visit)))
  .post("/balloons", async (c) => {
    const { contest } = c.var.visit;
    const { team, problem } = await bodyOf(c, balloonForm);
    contest.store.deliverBalloon(teamOf(c, team).username, found(contest.problem(problem)).id);
    return done(c, "/jury/balloons");
  });
