import { basename } from "node:path";
import { DicastError } from "../../base/errors.ts";
import { packageRoot } from "../../base/installation.ts";
import { enclosingProblem, findWorkspace, problemsIn } from "../../problem/native/locate.ts";
import { clearProgress } from "../progress.ts";
import { EXIT, paint, printable, printJson } from "../terminal.ts";

/** Those named; else the problem that the user is in; else the workspace's; else the shipped ones. */
function selectProblems(named: readonly string[]): readonly string[] {
  if (named.length > 0) return named;
  const here = enclosingProblem();
  return here ? [here] : problemsIn(findWorkspace() ?? packageRoot);
}

/** One problem's fault is reported, and does not stop the others. */
export async function forEachProblem(
  named: readonly string[],
  { json }: { json?: boolean },
  work: (idOrPath: string) => Promise<void>,
): Promise<void> {
  for (const idOrPath of selectProblems(named)) {
    try {
      await work(idOrPath);
    } catch (error) {
      if (!(error instanceof DicastError)) throw error;
      clearProgress();
      const message = [error.message, error.hint].filter(Boolean).join("\n");
      if (json)
        printJson({
          problem: basename(idOrPath),
          ok: false,
          findings: [{ level: "error", topic: "package", message }],
        });
      process.stderr.write(`${paint.red("error:")} ${printable(message)}\n`);
      process.exitCode = EXIT.fault;
    }
  }
}
