import { existsSync } from "node:fs";
import { DicastError } from "../base/errors.ts";
import { MiB } from "../base/units.ts";
import { confinesSignals } from "./landlock.ts";
import { launcherBinary } from "./launcher-binary.ts";
import type { Sandbox } from "./run.ts";

/** The protections in force, one to a line. It makes one confined run, and rejects if that fails. */
export async function describeProtections(sandbox: Sandbox): Promise<string[]> {
  if (sandbox.landlockVersion === undefined) return ["none: programs run unconfined, with all your rights"];
  // Given no argument, the launcher just exits with status 2.
  const probe = await launcherBinary();
  const limits = { cpuMs: 5000, wallMs: 10_000, memoryBytes: 64 * MiB, outputBytes: MiB };
  const { exitCode } = await sandbox.run({ argv: [probe], readable: [probe], limits });
  if (exitCode !== 2) throw new DicastError("a confined test program did not run");
  const hasTree = existsSync(`/proc/self/task/${process.pid}/children`);
  return [
    `Landlock version ${sandbox.landlockVersion}: a run reads only its toolchain, and writes only its own folder`,
    "seccomp allow-list: no network, no child processes, no changes to other files or processes",
    `signals are confined by ${confinesSignals(sandbox.landlockVersion) ? "Landlock" : "a filter for each run"}`,
    "all capabilities dropped",
    `limits on CPU time, memory, output, files and threads${hasTree ? "" : " (this kernel hides the memory of a compiler's child processes)"}`,
  ];
}
