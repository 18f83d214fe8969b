import type { Sandbox } from "../../sandbox/run.ts";
import type { Problem } from "../model.ts";
import { writePackage } from "./draft.ts";
import { writeHydro } from "./hydro.ts";
import { writeIcpc } from "./icpc.ts";
import { writePlain } from "./plain.ts";

const WRITERS = { icpc: writeIcpc, hydro: writeHydro, plain: writePlain };

export type ExportFormat = keyof typeof WRITERS;

/** Writes a new folder or zip, and returns what the format could not say. */
export function exportProblem(
  sandbox: Sandbox,
  problem: Problem,
  format: ExportFormat,
  target: string,
): Promise<string[]> {
  return writePackage(target, async (draft) => {
    if (problem.format === format) draft.copy("", problem.folder);
    else await WRITERS[format](sandbox, draft, problem);
    draft.lose(
      Object.keys(problem.authoring?.recipes ?? {}).length > 0,
      "The generators are left out: the tests are plain files.",
    );
  });
}
