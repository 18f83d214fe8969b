import { join, resolve } from "node:path";
import { plural } from "../../base/units.ts";
import { openProblem } from "../../judge/judge.ts";
import { type ExportFormat, exportProblem } from "../../problem/export/index.ts";
import type { EngineOptions } from "../options.ts";
import { withSandbox } from "../settings.ts";
import { paint, print, printable, printJson } from "../terminal.ts";

export interface ExportOptions extends EngineOptions {
  readonly format: ExportFormat;
  readonly output?: string;
  readonly include?: string[];
}

export async function exportCommand(reference: string, options: ExportOptions): Promise<void> {
  const { format, include: includeFolders } = options;
  await withSandbox(options, async (sandbox) => {
    const problem = await openProblem(sandbox, reference, { includeFolders });
    const target = options.output ?? join(format, problem.id);
    const losses = await exportProblem(sandbox, problem, format, target);
    if (options.json) {
      printJson({ problem: problem.id, format, path: resolve(target), tests: problem.tests.length, losses });
      return;
    }
    print(
      `${paint.bold(printable(problem.id))}: ${plural(problem.tests.length, "test")} written to ${printable(target)}`,
    );
    if (losses.length > 0) print(`What changes in the ${format} format:`);
    for (const loss of losses) print(`  - ${printable(loss)}`);
  });
}
