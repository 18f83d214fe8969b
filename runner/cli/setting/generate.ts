import { parse, resolve } from "node:path";
import { DicastError } from "../../base/errors.ts";
import { formatDuration, plural } from "../../base/units.ts";
import { refreshEditorFiles } from "../../problem/native/create.ts";
import { generateTests } from "../../problem/native/generate.ts";
import { findWorkspace, isNative, isWritable } from "../../problem/native/locate.ts";
import { readProblem } from "../../problem/read.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import type { EngineOptions } from "../options.ts";
import { clearProgress, showProgress } from "../progress.ts";
import { withSandbox } from "../settings.ts";
import { EXIT, paint, print, printable, printJson } from "../terminal.ts";
import { forEachProblem } from "./selection.ts";

interface GenerateOptions extends EngineOptions {
  readonly include?: string[];
  readonly updateLock?: boolean;
}

async function generateOne(sandbox: Sandbox, idOrPath: string, options: GenerateOptions): Promise<void> {
  const startedAt = performance.now();
  const includeFolders = options.include?.map((folder) => resolve(folder));
  const { id, folder, authoring } = await readProblem(sandbox, idOrPath, { includeFolders, tests: false });
  if (!authoring) throw new DicastError(`${id} is not in dicast's own format, so there is nothing to generate`);
  const onProgress = (done: number, total: number): void =>
    showProgress(() => `${printable(id)}: ${done} of ${total} tests`);
  const { problem, made, lock } = await generateTests(sandbox, folder, { includeFolders, onProgress }).finally(
    clearProgress,
  );

  const refused = lock.state === "broken" && !options.updateLock;
  const pinned = !refused && isWritable(authoring.testdata);
  if (pinned) lock.update();
  if (refused) process.exitCode = EXIT.fault;
  const redone = new Set(made.map((file) => parse(file).name)).size;
  if (options.json) {
    const counts = { tests: problem.tests.length, generated: redone };
    return printJson({ problem: id, ok: !refused, ...counts, lock: lock.state, differing: lock.differing });
  }
  const work =
    redone > 0 ? `${redone} generated in ${formatDuration(performance.now() - startedAt)}` : "all up to date";
  const state =
    lock.state === "intact" ? `; ${lock.message}` : lock.state === "absent" && pinned ? "; pinned in lock.json" : "";
  print(`${paint.bold(printable(id))}: ${plural(problem.tests.length, "test")}, ${work}${state}`);
  if (lock.differing.length === 0) return;
  print(
    `  ${(refused ? paint.red : paint.yellow)(printable(lock.message))}${pinned ? "; the lock now pins the new data" : ""}`,
  );
  if (refused)
    print("  dicast verify finds a generator that is not deterministic. --update-lock pins the data as it is.");
}

export async function generate(named: readonly string[], options: GenerateOptions): Promise<void> {
  const workspace = findWorkspace();
  if (workspace && isWritable(workspace)) refreshEditorFiles(workspace);
  await withSandbox(options, (sandbox) =>
    forEachProblem(named, options, async (idOrPath) => {
      // A workspace may also hold imported packages, which bring their tests.
      if (named.length > 0 || isNative(idOrPath)) await generateOne(sandbox, idOrPath, options);
    }),
  );
}
