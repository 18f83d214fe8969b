import { relative } from "node:path";
import { plural } from "../../base/units.ts";
import { importPackages } from "../../problem/formats/import.ts";
import { findWorkspace } from "../../problem/native/locate.ts";
import type { EngineOptions } from "../options.ts";
import { withSandbox } from "../settings.ts";
import { paint, print, printable, printJson } from "../terminal.ts";

export interface ImportCommandOptions extends EngineOptions {
  readonly id?: string;
}

export async function importCommand(path: string, options: ImportCommandOptions): Promise<void> {
  const workspace = findWorkspace() ?? process.cwd();
  const imports = await withSandbox(options, (sandbox) => importPackages(sandbox, path, workspace, { id: options.id }));
  for (const { id, folder, problem } of imports) {
    const { title, format, tests, notes = [] } = problem;
    if (options.json) {
      printJson({ problem: id, title, format, folder, tests: tests.length, notes });
      continue;
    }
    print(
      `${paint.bold(id)}: ${printable(title)} (${format}, ${plural(tests.length, "test")}) is now in ${printable(relative(".", folder))}`,
    );
    for (const note of notes) print(`  ${paint.yellow(printable(note))}`);
  }
  if (!options.json) print(paint.dim(`Next: dicast verify${imports.length === 1 ? ` ${imports[0].id}` : ""}`));
}
