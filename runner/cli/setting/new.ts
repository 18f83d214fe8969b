import { readdirSync } from "node:fs";
import { join } from "node:path";
import { shownPath } from "../../problem/host/source-lines.ts";
import { createProblem } from "../../problem/native/create.ts";
import { findWorkspace } from "../../problem/native/locate.ts";
import { paint, print, printable, printJson } from "../terminal.ts";

export function create(id: string, { kind, json }: { kind: string; json?: boolean }): void {
  // An empty folder was made for the purpose, even if it lies inside another workspace.
  const workspace = (readdirSync(".").length > 0 && findWorkspace()) || process.cwd();
  const files = createProblem(workspace, id, kind);
  if (json) printJson({ problem: id, kind, folder: join(workspace, "problems", id), files });
  else {
    for (const file of files) print(printable(shownPath(file)));
    print(`\nThis is a small, complete problem to turn into yours. Next: ${paint.bold(`dicast verify ${id}`)}`);
  }
}
