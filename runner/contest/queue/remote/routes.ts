import { openAsBlob } from "node:fs";
import { join } from "node:path";
import { Hono } from "hono";
import { bearerAuth } from "hono/bearer-auth";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { MiB } from "../../../base/units.ts";
import type { RemoteEngine } from "./engine.ts";
import { CLAIM_ALONE, claimSchema, heartbeatSchema, orderSchema, PROTOCOL_VERSION, reportSchema } from "./protocol.ts";

const MAX_BODY_BYTES = 64 * MiB;
/** Not a refusal: a job that shared the download is tried again, and is no JE. */
const NOT_WANTED = "No open job needs that.";

export function workerRoutes(engine: RemoteEngine, token: string): Hono {
  const routes = new Hono().basePath("/worker");
  routes.use(bearerAuth({ token }), bodyLimit({ maxSize: MAX_BODY_BYTES }));
  routes.onError((error, c) => (error instanceof HTTPException ? error.getResponse() : c.text(error.message, 400)));

  routes.post("/heartbeat", async (c) => {
    const beat = await c.req.json();
    if (beat.protocol !== PROTOCOL_VERSION)
      return c.text("The worker and the server are different versions of dicast.", 426);
    return c.json(engine.hear(heartbeatSchema.parse(beat)));
  });

  routes.post("/tickets/:id/claim", async (c) => {
    const { worker, alone } = claimSchema.parse(await c.req.json());
    const ticket = engine.claim(c.req.param("id"), worker, alone);
    if (ticket === undefined) return c.body(null, 204);
    if (ticket === "alone") return c.body(null, CLAIM_ALONE);
    return c.json(
      orderSchema.encode({ problemKey: ticket.portable.key, source: ticket.work.source, task: ticket.work.task }),
    );
  });

  routes.post("/tickets/:id/result", async (c) => {
    const { worker, grading } = reportSchema.parse(await c.req.json());
    engine.report(c.req.param("id"), worker, grading);
    return c.body(null, 204);
  });

  routes.get("/problems/:key", (c) => {
    const portable = engine.portable(c.req.param("key"));
    return portable ? c.json({ problem: portable.problem, files: portable.files }) : c.text(NOT_WANTED, 503);
  });

  routes.get("/problems/:key/files/:hash", async (c) => {
    const portable = engine.portable(c.req.param("key"));
    const wanted = c.req.param("hash");
    const file = portable?.files.find(({ hash }) => hash === wanted);
    return portable && file ? new Response(await openAsBlob(join(portable.root, file.path))) : c.text(NOT_WANTED, 503);
  });
  return routes;
}
