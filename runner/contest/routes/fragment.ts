import type { Child } from "hono/jsx";
import { respond } from "../pages/layout.tsx";
import { isScripted } from "../server/requests.ts";
import type { Exchange } from "../server/site.ts";

/** The reply to a post that has something to show: in place where the script runs, else as a page of its own. */
export function fragment(c: Exchange, title: string, body: Child): Response | Promise<Response> {
  return isScripted(c) ? c.html(String(body)) : respond(c, { title, body });
}
