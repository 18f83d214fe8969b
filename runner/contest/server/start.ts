import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import { getRequestListener } from "@hono/node-server";
import { DicastError, errorCode } from "../../base/errors.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import { loadAccounts } from "../accounts/manage.ts";
import { contestFiles } from "../config/files.ts";
import { readContestConfig } from "../config/read.ts";
import { openJudgeQueue } from "../queue/open.ts";
import { Contest } from "../state/contest.ts";
import { followClock } from "../state/schedule.ts";
import { tryLock } from "../store/database.ts";
import { createApp } from "./app.ts";
import { Judging } from "./judging.ts";
import { languagesOnOffer } from "./languages.ts";
import { openContestProblem } from "./problems.ts";
import { Site } from "./site.ts";

const EVERY_ADDRESS: Readonly<Record<string, readonly string[]>> = { "0.0.0.0": ["IPv4"], "::": ["IPv4", "IPv6"] };
/** A whole room connects at the start. */
const BACKLOG = 4096;
/** Longer than clients keep an idle connection, so that the server never closes one that is just being reused. */
const KEEP_ALIVE_MS = 130_000;

interface ServeOptions {
  readonly folder: string;
  readonly sandbox: Sandbox;
  /** 0 picks a free one. */
  readonly port: number;
  readonly host?: string;
  /** The Redis through which workers take the jobs. */
  readonly queue?: string;
}

export interface RunningServer extends AsyncDisposable {
  readonly site: Site;
  /** The first works from this machine. */
  readonly urls: readonly string[];
}

export class AlreadyServed extends DicastError {}

export async function startServer(options: ServeOptions): Promise<RunningServer> {
  const { folder, sandbox } = options;
  const { languages } = readContestConfig(folder);
  const lock = tryLock(contestFiles(folder).lock);
  if (!lock)
    throw new AlreadyServed(`${folder} is already being served`, "Stop the other `dicast contest serve` first.");

  const undo: (() => unknown)[] = [lock[Symbol.dispose]];
  const close = async (): Promise<void> => {
    for (const step of undo.splice(0).reverse()) await step();
  };
  try {
    const contest = Contest.open(folder);
    undo.push(() => contest.store.close());
    sandbox.hide(contest.files.folder);
    const queue = await openJudgeQueue({ sandbox, folder, redisUrl: options.queue });
    const judging = new Judging(contest, queue, (entry) => openContestProblem(sandbox, folder, entry));
    undo.push(() => judging.close());
    await loadAccounts(contest);
    contest.saveLanguages(await languagesOnOffer(languages, options.queue === undefined));
    await judging.start();
    undo.push(followClock(contest)[Symbol.dispose]);

    const site = new Site(contest, judging);
    const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, getRequestListener(createApp(site).fetch));
    const urls = await listen(server, options);
    undo.push(() => server.close().closeAllConnections());
    contest.store.saveSetting("control", { url: urls[0], token: site.controlToken });
    return { site, urls, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function listen(server: Server, { port, host = "127.0.0.1" }: ServeOptions): Promise<string[]> {
  await once(server.listen({ port, host, backlog: BACKLOG }), "listening").catch((error) => {
    const code = errorCode(error);
    if (code === "EADDRINUSE") throw new DicastError(`port ${port} is in use`, "Choose another with --port.");
    if (code === "EACCES") throw new DicastError(`port ${port} needs privileges`, "Choose one above 1023 with --port.");
    throw new DicastError(
      `cannot listen on ${host} (${code})`,
      "Give --host one of this machine's addresses, or 0.0.0.0.",
    );
  });
  const bound = server.address() as AddressInfo;
  const families = EVERY_ADDRESS[bound.address];
  const outward = Object.values(networkInterfaces())
    .flatMap((each) => each ?? [])
    .filter(({ family, internal, scopeid }) => families?.includes(family) && !internal && !scopeid);
  return [families ? "127.0.0.1" : bound.address, ...outward.map(({ address }) => address)].map((address) => {
    return `http://${address.includes(":") ? `[${address}]` : address}:${bound.port}`;
  });
}
