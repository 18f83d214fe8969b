import type { MiddlewareHandler } from "hono";
import { accepts } from "hono/accepts";
import { getCookie } from "hono/cookie";
import { auth as basicCredentials } from "hono/utils/basic-auth";
import { timingSafeEqual } from "hono/utils/buffer";
import { translator } from "../pages/words.ts";
import { Access, ORGANISER } from "../state/access.ts";
import type { Contest } from "../state/contest.ts";
import { Refusal } from "../state/refusal.ts";
import { type Env, type Exchange, type Site, stamp, type Visit } from "./site.ts";

const POLICY = [
  "default-src 'none'",
  ...["script", "style", "font", "connect", "frame"].map((kind) => `${kind}-src 'self'`),
  "img-src 'self' data:",
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
];

/** For a problem's own HTML and SVG, which may have styles but never run anything. */
export const DOCUMENT_POLICY =
  "sandbox allow-same-origin; default-src 'none'; style-src 'self' 'unsafe-inline'; font-src 'self'; img-src 'self' data:; frame-ancestors 'self'";

const SAFE_HEADERS = Object.entries({
  "Content-Security-Policy": POLICY.join("; "),
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Cache-Control": "no-store",
});

const LOG_IN_FIRST = new Refusal(401, "Log in first.", "请先登录。");

/** They go on Node's own response, so that every reply has them, however it is made. A route may set others. */
export const safeHeaders: MiddlewareHandler<Env> = (c, next) => {
  for (const [name, value] of SAFE_HEADERS) c.env.outgoing.setHeader(name, value);
  return next();
};

/** A browser says where each post comes from. A request that does not say is a script's, and has no one's cookies. */
export const sameOriginOnly: MiddlewareHandler<Env> = (c, next) => {
  const [site, origin] = [c.req.header("Sec-Fetch-Site"), c.req.header("Origin")];
  const ownOrigin = origin === undefined || (URL.canParse(origin) && new URL(origin).host === c.req.header("Host"));
  if (["GET", "HEAD"].includes(c.req.method) || (site ? site === "same-origin" : ownOrigin)) return next();
  throw new Refusal(403, "This request came from another site.", "该请求来自其他网站。");
};

/** Cookies are shared by all of a host's ports, and so by the contests on them. */
export function cookieName(contest: Contest, purpose: "session" | "seen"): string {
  return `dicast-${purpose}-${contest.id}`;
}

export function addressOf(c: Exchange): string {
  return c.env.incoming.socket.remoteAddress ?? "";
}

export function isApi(c: Exchange): boolean {
  return /^\/api(\/|$)/.test(c.req.path);
}

export function anonymousVisit(c: Exchange, site: Site): Visit {
  const preferred =
    getCookie(c, "dicast-language") ??
    accepts(c, { header: "Accept-Language", supports: ["en", "zh", "zh-CN", "zh-TW"], default: "en" });
  const language = preferred.startsWith("zh") ? "zh" : "en";
  return {
    site,
    contest: site.contest,
    access: new Access(site.contest, undefined),
    language,
    t: translator(language),
    theme: (["light", "dark"] as const).find((theme) => theme === getCookie(c, "dicast-theme")),
    seen: Number(getCookie(c, cookieName(site.contest, "seen"))) || 0,
    stamp: stamp(),
    url: new URL(c.req.url),
  };
}

/** A password in the request, or else a session's cookie. */
async function viewerOf(c: Exchange): Promise<Access["viewer"]> {
  const { logins, contest, controlToken } = c.var.visit.site;
  const header = c.req.header("Authorization");
  if (header === undefined) {
    const token = getCookie(c, cookieName(contest, "session"));
    return token === undefined ? undefined : logins.accountOf(token);
  }
  const credentials = basicCredentials(c.req.raw);
  if (credentials) return logins.verify(credentials.username, credentials.password, addressOf(c));
  if (await timingSafeEqual(header, `Bearer ${controlToken}`)) return ORGANISER;
  throw LOG_IN_FIRST;
}

export const identify: MiddlewareHandler<Env> = async (c, next) => {
  const { visit } = c.var;
  c.set("visit", { ...visit, access: new Access(visit.contest, await viewerOf(c)) });
  await next();
};

function requires(passes: (access: Access) => boolean): MiddlewareHandler<Env> {
  return (c, next) => {
    const { access } = c.var.visit;
    if (passes(access)) return next();
    throw access.viewer ? new Refusal(403, "This is for the jury.", "此页面仅供裁判使用。") : LOG_IN_FIRST;
  };
}

export const forViewers = requires((access) => access.seesContest);
export const forAccounts = requires((access) => access.viewer !== undefined);
export const forJury = requires((access) => access.isJury);
