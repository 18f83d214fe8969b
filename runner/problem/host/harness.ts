import { builtFile } from "../../base/installation.ts";
import { bundleModules } from "../../languages/bundle.ts";
import type { SolveHarness } from "../../languages/program.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import { isConversation } from "../authoring.ts";
import type { Problem } from "../model.ts";
import type { SolveSetting } from "./solve.guest.ts";

/** What turns a module that exports `solve` into a program. Of the problem's files it can read input.ts alone. */
export async function solveHarness(sandbox: Sandbox, problem: Problem): Promise<SolveHarness> {
  const conversation = isConversation(problem);
  const input = conversation ? undefined : problem.authoring?.input;
  const description = input && (await bundleModules(sandbox, problem.folder, [input])).files[input];
  const setting: SolveSetting = { description, conversation, io: problem.io };
  const script = builtFile("guests", "solve.cjs");
  return { script, args: [JSON.stringify(setting)], readable: description ? [script, description] : [script] };
}
