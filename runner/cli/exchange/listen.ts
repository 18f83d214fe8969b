import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { relative, resolve } from "node:path";
import { json } from "node:stream/consumers";
import { DicastError, errorCode } from "../../base/errors.ts";
import { formatSize, MiB, plural } from "../../base/units.ts";
import { type SavedProblem, saveCompanionProblem } from "../../problem/formats/companion.ts";
import { printNotice } from "../progress.ts";
import { paint, print, printable, printJson } from "../terminal.ts";

/** The extension posts to all of these. Other tools have their favourites, so the first free one is taken. */
const COMPANION_PORTS = [10043, 10045, 10042, 6174, 4244, 1327, 27121];
const MAX_BODY_BYTES = 32 * MiB;

export interface ListenOptions {
  readonly port?: string;
  readonly json?: boolean;
}

export async function listen(folder: string, options: ListenOptions): Promise<void> {
  const parent = resolve(folder);
  const server = createServer({ requestTimeout: 30_000 }, async (request, response) => {
    const refusal = refusalOf(request);
    if (refusal) {
      response.writeHead(refusal.status, { connection: "close" }).end(`${refusal.reason}\n`);
      return;
    }
    try {
      show(saveCompanionProblem(await json(request), parent), options);
      response.writeHead(204).end();
    } catch (error) {
      const { message, hint } = error as DicastError;
      printNotice(["Not saved:", `${message}.`, hint].filter(Boolean).join(" "));
      response.writeHead(400).end("Not saved.\n");
    }
  });
  const port = await bind(server, options.port === undefined ? COMPANION_PORTS : [portFrom(options.port)]);
  printNotice(
    `Listening on port ${port}. Click Competitive Companion's button on a problem or a contest. Ctrl-C stops.`,
  );
}

/** Any page in the browser can post to this port, so only what no page can send is taken. */
function refusalOf({ method, headers }: IncomingMessage): { status: number; reason: string } | undefined {
  if (method !== "POST") return { status: 405, reason: "This is dicast, waiting for Competitive Companion." };
  const isLocal = /^(localhost|127\.0\.0\.1)(:\d+)?$/.test(headers.host ?? "");
  const isExtension = headers.origin === undefined || /^[a-z-]+-extension:\/\//.test(headers.origin);
  if (!isLocal || !isExtension) return { status: 403, reason: "Web pages may not post here." };
  if (!headers["content-type"]?.startsWith("application/json")) return { status: 415, reason: "Send JSON." };
  if (Number(headers["content-length"]) <= MAX_BODY_BYTES) return undefined;
  return { status: 413, reason: `State a length of at most ${formatSize(MAX_BODY_BYTES)}.` };
}

function portFrom(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new DicastError(`--port: "${text}" is not a port`);
  return Number(text);
}

async function bind(server: Server, ports: readonly number[]): Promise<number> {
  for (const port of ports) {
    try {
      await once(server.listen(port, "127.0.0.1"), "listening");
      return (server.address() as AddressInfo).port;
    } catch (error) {
      if (errorCode(error) !== "EADDRINUSE") throw error;
    }
  }
  throw new DicastError(
    `Another program is listening on ${ports.length === 1 ? "port" : "each of the ports"} ${ports.join(", ")}`,
    "Choose another with --port, and add it to the custom ports in the extension's options.",
  );
}

function show(saved: SavedProblem, options: ListenOptions): void {
  if (options.json) {
    printJson(saved);
    return;
  }
  const folder = printable(relative(".", saved.folder));
  print(`${paint.bold(printable(saved.title))}: ${plural(saved.tests, "sample")} in ${folder}`);
  for (const warning of saved.warnings) print(`  ${paint.yellow(printable(warning))}`);
}
