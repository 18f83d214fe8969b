import type { ServerResponse } from "node:http";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { Contest } from "../state/contest.ts";
import { Refusal } from "../state/refusal.ts";
import type { Exchange } from "./site.ts";

const HEARTBEAT_MS = 25_000;

interface StreamKind {
  readonly type: string;
  /** What keeps proxies from closing a quiet stream. */
  readonly heartbeat: string;
  /** How many may be open at once. The public share one allowance, and so cannot crowd out a team. */
  readonly limits: { readonly public: number; readonly account: number };
}

/** Replies that stay open. They are written straight to the socket, which a thousand viewers make worthwhile. */
export class Streams {
  /** By username; the public's is undefined. */
  readonly #open = new Map<string | undefined, Set<ServerResponse>>();
  readonly #kind: StreamKind;

  constructor(contest: Contest, kind: StreamKind) {
    this.#kind = kind;
    contest.on("revoked", (username) => {
      for (const response of this.#open.get(username) ?? []) response.destroy();
    });
  }

  start(c: Exchange, feed: (response: ServerResponse) => void): Response {
    const { type, heartbeat, limits } = this.#kind;
    if (c.req.method === "HEAD") return c.body(null, 200, { "Content-Type": type });
    const username = c.var.visit.access.viewer?.username;
    const own = this.#open.get(username) ?? new Set();
    if (own.size >= (username === undefined ? limits.public : limits.account)) {
      throw new Refusal(429, "Too many live connections are open.", "实时连接过多。");
    }
    const response = c.env.outgoing;
    if (response.destroyed) return RESPONSE_ALREADY_SENT;
    this.#open.set(username, own.add(response));
    const timer = setInterval(() => response.write(heartbeat), HEARTBEAT_MS);
    response.once("close", () => {
      clearInterval(timer);
      own.delete(response);
    });
    response.writeHead(200, { "Content-Type": type, "X-Accel-Buffering": "no" }).flushHeaders();
    feed(response);
    return RESPONSE_ALREADY_SENT;
  }
}
