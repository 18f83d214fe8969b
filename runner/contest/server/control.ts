import { DicastError } from "../../base/errors.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import { contestFiles } from "../config/files.ts";
import { Store } from "../store/store.ts";
import { AlreadyServed, startServer } from "./start.ts";

/** The jury's routes, for a command. */
export interface Control extends AsyncDisposable {
  /** A post when there is a body. */
  call<Reply>(path: string, body?: object): Promise<Reply>;
}

/** Reaches the contest's server, or stands in for it on a private port while none runs. */
export async function openControl(folder: string, sandbox: Sandbox): Promise<Control> {
  const own = await startServer({ folder, sandbox, port: 0 }).catch((error) => {
    if (!(error instanceof AlreadyServed)) throw error;
  });
  const store = new Store(contestFiles(folder).database, true);
  const { url, token } = store.setting("control") ?? {};
  store.close();
  const headers = { Authorization: `Bearer ${token}`, Accept: "application/json", "Content-Type": "application/json" };
  return {
    async call(path, body) {
      const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
      const response = await fetch(`${url}${path}`, request).catch(() => {
        throw new DicastError(`the server of ${folder} does not answer`, "If it is starting, try again in a moment.");
      });
      const reply = await response.json();
      if (!response.ok) throw new DicastError(reply.message);
      return reply;
    },
    [Symbol.asyncDispose]: async () => own?.[Symbol.asyncDispose](),
  };
}
