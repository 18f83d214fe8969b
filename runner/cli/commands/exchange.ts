import type { Command } from "commander";
import { withExamples, withJson } from "../options.ts";

export function defineExchangeCommands(dicast: Command): void {
  const listen = dicast
    .command("listen")
    .description("save the problems that the Competitive Companion browser extension sends")
    .argument("[folder]", "where to make a folder for each problem", ".")
    .option("-p, --port <port>", "(default: the first free one of the extension's)");
  withExamples(withJson(listen), "dicast listen", "dicast listen contests/round-12").action(async (folder, options) =>
    (await import("../exchange/listen.ts")).listen(folder, options),
  );
}
