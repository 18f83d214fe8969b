import { hostname } from "node:os";
import { DicastError } from "../../base/errors.ts";
import { readText } from "../../base/text.ts";
import { plural } from "../../base/units.ts";
import { runWorker } from "../../contest/queue/remote/worker.ts";
import { isFile } from "../../problem/formats/files.ts";
import type { EngineOptions } from "../options.ts";
import { printNotice } from "../progress.ts";
import { withSandbox } from "../settings.ts";
import { paintVerdict, print, printJson } from "../terminal.ts";
import { cellText } from "./table.ts";

interface Options extends EngineOptions {
  readonly tokenFile?: string;
  readonly queue?: string;
  readonly name?: string;
}

export async function work(server: string, options: Options): Promise<void> {
  const { tokenFile, name = hostname(), json } = options;
  if (tokenFile !== undefined && !isFile(tokenFile)) throw new DicastError(`there is no file ${tokenFile}`);
  const token = (tokenFile === undefined ? process.env.DICAST_WORKER_TOKEN : readText(tokenFile))?.trim();
  if (!token) {
    throw new DicastError(
      "a worker needs the contest's token",
      "Copy worker-token from the contest's folder, and name it with --token-file.",
    );
  }
  const stopping = new AbortController();
  // Once each, so that a second signal ends the process at once.
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => {
      printNotice("Stopping once the jobs in hand are done.");
      stopping.abort();
    });
  }
  await withSandbox(options, (sandbox) => {
    if (tokenFile !== undefined) sandbox.hide(tokenFile);
    return runWorker(sandbox, {
      ...{ server, token, name, redisUrl: options.queue, signal: stopping.signal },
      onReady: () => printNotice(`${name} is judging for ${server} with ${plural(sandbox.jobs, "slot")}.`),
      onJudged: ({ source, language, verdict }) =>
        json
          ? printJson({ source, language, verdict })
          : print(`${paintVerdict(verdict, verdict.padEnd(3))} ${cellText(source)}`),
    });
  });
}
