import { basename } from "node:path";
import { DicastError } from "../../base/errors.ts";
import { plural } from "../../base/units.ts";
import type { Problem } from "../../problem/model.ts";
import { outlineProblem } from "../../problem/native/generate.ts";
import { isNative, knownProblems } from "../../problem/native/locate.ts";
import { readProblem } from "../../problem/read.ts";
import { withSandbox } from "../settings.ts";
import { alignColumns } from "../table.ts";
import { EXIT, paint, print, printable, printJson } from "../terminal.ts";
import { kindOf, limitsOf } from "./facts.ts";

function outline(folder: string): Problem | Promise<Problem> {
  if (isNative(folder)) return outlineProblem(folder);
  return withSandbox({ sandbox: true }, (sandbox) => readProblem(sandbox, folder, { tests: false }));
}

export async function list({ json }: { json?: boolean }): Promise<void> {
  const rows: string[][] = [];
  const faults: string[] = [];
  for (const folder of knownProblems()) {
    try {
      const problem = await outline(folder);
      const { id, title, limits, tests } = problem;
      if (json) printJson({ id, title, kind: kindOf(problem), ...limits, tests: tests.length, folder });
      rows.push([
        paint.bold(printable(id)),
        printable(title),
        kindOf(problem),
        limitsOf(problem),
        plural(tests.length, "test"),
      ]);
    } catch (error) {
      if (!(error instanceof DicastError)) throw error;
      if (json) printJson({ id: basename(folder), error: error.message, folder });
      faults.push(`${paint.bold(printable(basename(folder)))}  ${paint.red(printable(error.message))}`);
      process.exitCode = EXIT.fault;
    }
  }
  if (!json) for (const line of [...alignColumns(rows, "llllr"), ...faults]) print(line);
}
