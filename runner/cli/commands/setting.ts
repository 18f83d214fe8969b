import { type Command, Option } from "commander";
import { withEngineOptions, withExamples, withIncludes, withJson } from "../options.ts";

export const KINDS = ["standard", "checker", "interactive", "multi-pass", "output-only", "function"] as const;

export function defineSettingCommands(dicast: Command): void {
  const list = dicast.command("list").description("list the problems of this workspace, and the shipped ones");
  withExamples(withJson(list), "dicast list").action(async (options) =>
    (await import("../setting/list.ts")).list(options),
  );

  const show = dicast
    .command("show")
    .description("print a problem's statement, limits and samples")
    .argument("<problem>", "an id, a folder or a zip")
    .option("-l, --lang <language>", "the statement's language, such as en or zh (default: the locale's)")
    .option("--editorial", "print the editorial instead");
  withExamples(withEngineOptions(show), "dicast show puzzle", "dicast show robot --lang zh").action(
    async (problem, options) => (await import("../setting/show.ts")).show(problem, options),
  );

  const create = dicast
    .command("new")
    .description("start a problem that already verifies, and a workspace if there is none")
    .argument("<id>", "the name of its folder in problems/")
    .addOption(new Option("-k, --kind <kind>", "the kind of problem").choices(KINDS).default("standard"));
  withExamples(withJson(create), "dicast new pairs", "dicast new guess --kind interactive").action(
    async (id, options) => (await import("../setting/new.ts")).create(id, options),
  );

  const generate = dicast
    .command("generate")
    .description("make the tests that are missing or out of date, and pin them in the lock")
    .argument("[problem...]", "ids or folders (default: this problem, else all of the workspace)")
    .option("--update-lock", "pin the data even if it has changed for no reason in the sources");
  withExamples(withIncludes(withEngineOptions(generate)), "dicast generate", "dicast generate puzzle").action(
    async (problems, options) => (await import("../setting/generate.ts")).generate(problems, options),
  );

  const verify = dicast
    .command("verify")
    .description("find what is wrong with a problem: its tests, solutions, checker and time limit")
    .argument("[problem...]", "ids, folders or zips, in any format (default: this problem, else all of the workspace)")
    .option("--all", "run every solution on every test")
    .option("--strict", "fail on warnings too");
  withExamples(withIncludes(withEngineOptions(verify)), "dicast verify", "dicast verify puzzle robot").action(
    async (problems, options) => (await import("../setting/verify.ts")).verify(problems, options),
  );
}
