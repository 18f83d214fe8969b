import { type Command, Option } from "commander";
import { withEngineOptions, withExamples, withIncludes, withJson } from "../options.ts";

export function defineExchangeCommands(dicast: Command): void {
  const importing = dicast
    .command("import")
    .description("copy an ICPC, Polygon, Hydro, Luogu or LemonLime package into problems/")
    .argument("<package>", "a folder or a zip, with one problem or several")
    .option("--id <id>", "the problem's id (default: the package's name)");
  withExamples(withEngineOptions(importing), "dicast import hello.zip", "dicast import regional-2018/").action(
    async (path, options) => (await import("../exchange/import.ts")).importCommand(path, options),
  );

  const formats = ["icpc", "hydro", "plain"];
  const exporting = dicast
    .command("export")
    .description("write a problem in another judge's format")
    .argument("<problem>", "an id, a folder or a zip")
    .addOption(new Option("-f, --format <format>", "the format to write").choices(formats).makeOptionMandatory())
    .option("-o, --output <path>", "a new folder, or a name that ends in .zip (default: <format>/<id>)");
  withExamples(
    withIncludes(withEngineOptions(exporting)),
    "dicast export robot --format icpc",
    "dicast export robot --format hydro -o robot.zip",
  ).action(async (problem, options) => (await import("../exchange/export.ts")).exportCommand(problem, options));

  const listen = dicast
    .command("listen")
    .description("save the problems that the Competitive Companion browser extension sends")
    .argument("[folder]", "where to make a folder for each problem", ".")
    .option("-p, --port <port>", "the port on 127.0.0.1 (default: the first free one of the extension's)");
  withExamples(withJson(listen), "dicast listen", "dicast listen contests/round-12").action(async (folder, options) =>
    (await import("../exchange/listen.ts")).listen(folder, options),
  );
}
