import { Hono } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import * as z from "zod";
import { loginPage } from "../pages/entrance.tsx";
import { respond } from "../pages/layout.tsx";
import { addressOf, cookieName } from "../server/guards.ts";
import { bodyOf } from "../server/requests.ts";
import type { Env } from "../server/site.ts";
import { Refusal } from "../state/refusal.ts";

const credentials = z.object({ username: z.string().max(1000), password: z.string().max(1000) });
/** Only a path on this server. */
const LOCAL_PATH = /^\/[a-z][\w./?=&-]*$/;

export const entranceRoutes = new Hono<Env>()
  .get("/", (c) => {
    const { isJury, viewer } = c.var.visit.access;
    return c.redirect(isJury ? "/jury" : viewer ? "/problems" : "/login");
  })
  // DOMjudge's `submit` tells its user to look here.
  .get("/team/submission/:id", (c) => c.redirect(`/submissions/${Number(c.req.param("id"))}`))
  .get("/login", (c) => respond(c, loginPage(c.var.visit)))
  .post("/login", async (c) => {
    const { site, contest, t } = c.var.visit;
    const { username, password } = await bodyOf(c, credentials);
    try {
      const token = site.logins.startSession(await site.logins.verify(username, password, addressOf(c)));
      const secure = c.req.header("X-Forwarded-Proto") === "https";
      setCookie(c, cookieName(contest, "session"), token, { httpOnly: true, sameSite: "Lax", secure });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return respond(c, loginPage(c.var.visit, t(error.message, error.chinese), username), error.status);
    }
    return c.redirect(LOCAL_PATH.exec(c.req.query("next") ?? "")?.[0] ?? "/", 303);
  })
  .post("/logout", (c) => {
    const { site, contest, access } = c.var.visit;
    site.logins.endSession(getCookie(c, cookieName(contest, "session")) ?? "");
    if (access.viewer) contest.emit("revoked", access.viewer.username);
    deleteCookie(c, cookieName(contest, "session"));
    deleteCookie(c, cookieName(contest, "seen"));
    return c.redirect("/login", 303);
  });
