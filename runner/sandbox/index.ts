import { rmSync } from "node:fs";
import { availableParallelism, homedir } from "node:os";
import { cacheRoot } from "../base/cache.ts";
import { DicastError } from "../base/errors.ts";
import { packageRoot } from "../base/installation.ts";
import { scratchRoot } from "../base/scratch.ts";
import { HiddenPaths } from "./hidden-paths.ts";
import { Launcher } from "./launcher.ts";
import { launcherBinary } from "./launcher-binary.ts";
import type { RunFacts, Sandbox } from "./run.ts";
import type { RunnerKind } from "./runner.ts";
import { Slots } from "./slots.ts";
import { UnconfinedRunner } from "./unconfined.ts";

export interface SandboxOptions {
  /** How many programs run at once. By default, the cores that this process may use. */
  readonly jobs?: number;
  /** False runs programs with no confinement at all. */
  readonly confined?: boolean;
  /** Acts as if the kernel's Landlock were no newer than this, in order to test the paths for older kernels. */
  readonly maxLandlockVersion?: number;
}

/** Rejects, saying why, where programs cannot be confined. */
export async function openSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const { jobs = availableParallelism(), confined = true, maxLandlockVersion } = options;
  if (!Number.isInteger(jobs) || jobs < 1) throw new DicastError(`jobs is a whole number, 1 or more, not ${jobs}`);
  const hidden = new HiddenPaths();
  if (!confined) return new Slots(jobs, false, hidden, ({ channel }) => new UnconfinedRunner(channel));
  if (process.platform !== "linux" || !["x64", "arm64"].includes(process.arch)) {
    throw new DicastError(
      `cannot confine programs on ${process.platform} ${process.arch}: the sandbox needs Linux on x86-64 or arm64`,
      "For code that you trust, pass --no-sandbox.",
    );
  }
  const binary = await launcherBinary();
  let knownLandlockVersion: number | undefined;
  const startLauncher = (kind: RunnerKind): Launcher =>
    new Launcher({ ...kind, binary, hidden, maxLandlockVersion, knownLandlockVersion });
  const first = startLauncher({ children: false, channel: false });
  for (const path of [packageRoot, cacheRoot(), scratchRoot(), homedir()]) hidden.add(path);
  const slots = new Slots(jobs, true, hidden, startLauncher);
  slots.adopt(first);
  knownLandlockVersion = await first.landlockVersion;
  return Object.assign(slots, { landlockVersion: knownLandlockVersion });
}

/** Opens a sandbox for the length of some work. The signal closes it early, which stops every run and fails the work. */
export async function usingSandbox<T>(
  { signal, ...options }: SandboxOptions & { readonly signal?: AbortSignal },
  work: (sandbox: Sandbox) => Promise<T>,
): Promise<T> {
  const sandbox = await openSandbox(options);
  const close = (): Promise<void> => sandbox.close();
  signal?.addEventListener("abort", close);
  try {
    signal?.throwIfAborted();
    return await work(sandbox).finally(() => signal?.throwIfAborted());
  } finally {
    signal?.removeEventListener("abort", close);
    await close();
  }
}

/** Removes the scratch files that hold a run's large outputs. */
export function discardFiles(facts: RunFacts): void {
  for (const content of [facts.stdout, ...Object.values(facts.collected)]) {
    if (!(content instanceof Uint8Array)) rmSync(content.path, { force: true });
  }
}
