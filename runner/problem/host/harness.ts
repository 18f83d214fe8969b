import { realpathSync } from "node:fs";
import { join } from "node:path";
import { DicastError } from "../../base/errors.ts";
import { builtFile } from "../../base/installation.ts";
import { isInside } from "../../base/paths.ts";
import { bundleModules } from "../../languages/bundle.ts";
import type { SolveHarness } from "../../languages/program.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import { isConversation } from "../authoring.ts";
import type { Problem } from "../model.ts";
import type { SolveSetting } from "./solve.guest.ts";
import { shownPath, sourcesOf } from "./source-lines.ts";

function isSecret({ folder, authoring, checker }: Problem, path: string): boolean {
  const named = [authoring?.generators, checker?.kind === "module" ? checker.path : undefined];
  const isNamed = named.some((file) => file !== undefined && realpathSync(file) === path);
  return isNamed || isInside(path, join(realpathSync(folder), "solutions"));
}

/** What turns a module that exports `solve` into a program. Of the problem's files it can read input.ts alone. */
export async function solveHarness(sandbox: Sandbox, problem: Problem): Promise<SolveHarness> {
  const conversation = isConversation(problem);
  const input = conversation ? undefined : problem.authoring?.input;
  const description = input && (await bundleModules(sandbox, problem.folder, [input])).files[input];
  const secret = description && sourcesOf(description).find((path) => isSecret(problem, path));
  if (secret) {
    throw new DicastError(
      `${shownPath(input)} imports ${shownPath(secret)}, which a contestant's TypeScript could then read`,
      "Move what the description needs into a module of its own.",
    );
  }
  const setting: SolveSetting = { description, conversation, io: problem.io };
  const script = builtFile("guests", "solve.cjs");
  return { script, args: [JSON.stringify(setting)], readable: description ? [script, description] : [script] };
}
