import { once } from "node:events";
import { Agent, type IncomingMessage, request } from "node:http";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import type { Login } from "../accounts/file.ts";
import type { SubmittedSource } from "../queue/job.ts";

export interface Reply {
  readonly status: number;
  readonly body: string;
}

/** One browser at a contest: a team's, or without a login, a spectator's. It is light, since it shares the cores. */
export class Visitor {
  /** With a timeout, the agent drops an idle connection just before the server would. */
  private readonly agent = new Agent({ keepAlive: true, timeout: 60_000 });
  private readonly headers: Record<string, string>;

  constructor(
    private readonly contest: { readonly url: string; readonly folder: string },
    login?: Login,
  ) {
    this.headers = login ? { authorization: `Basic ${btoa(`${login.username}:${login.password}`)}` } : {};
  }

  async get(path: string): Promise<Reply> {
    return replyOf(await this.send(path));
  }

  /** The submission's id is in the body of a 201. */
  async submit(problem: string, { name, language = "", bytes }: SubmittedSource): Promise<Reply> {
    const form = new FormData();
    form.set("problem", problem);
    form.set("language", language);
    form.set("code[]", new File([Buffer.from(bytes)], name));
    const encoded = new Response(form);
    const type = encoded.headers.get("content-type") ?? "";
    const path = `/api/contests/${basename(this.contest.folder)}/submissions`;
    return replyOf(await this.send(path, { type, bytes: Buffer.from(await encoded.arrayBuffer()) }));
  }

  /** Opens the live stream, with the scoreboard's changes. Without `onEvent` they are only received. */
  async watch(onEvent?: (name: string, data: string) => void): Promise<void> {
    const stream = await this.send("/live?board=public");
    if (stream.statusCode !== 200) throw new Error(`the live stream was refused with status ${stream.statusCode}`);
    const lines = onEvent ? createInterface({ input: stream }) : stream.resume();
    let name = "";
    // A stream ends only by being cut.
    lines.on("error", () => {});
    lines.on("line", (line: string) => {
      if (line.startsWith("event: ")) name = line.slice("event: ".length);
      else if (line.startsWith("data: ")) onEvent?.(name, line.slice("data: ".length));
    });
  }

  leave(): void {
    this.agent.destroy();
  }

  private async send(path: string, body?: { type: string; bytes: Buffer }): Promise<IncomingMessage> {
    const headers = { ...this.headers, ...(body && { "content-type": body.type }) };
    const call = request(new URL(path, this.contest.url), {
      agent: this.agent,
      method: body ? "POST" : "GET",
      headers,
    });
    const [response] = await once(call.end(body?.bytes), "response");
    call.on("error", () => {});
    return response;
  }
}

async function replyOf(response: IncomingMessage): Promise<Reply> {
  return { status: response.statusCode ?? 0, body: await text(response) };
}
