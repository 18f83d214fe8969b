import { bundleModules } from "../../languages/bundle.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import { DEFAULT_JURY_LIMITS } from "../authoring.ts";
import type { Problem } from "../model.ts";
import { HostPool } from "./pool.ts";
import type { ProblemGuest } from "./problem.guest.ts";
import type { Operations } from "./protocol.ts";

export interface ProblemHost<Guest extends Operations = ProblemGuest> {
  readonly pool: HostPool<Guest>;
  /** The bundled file of each source. */
  readonly files: Readonly<Record<string, string>>;
}

/** Bundles some of a problem's modules. No process starts until the first call. */
export async function openProblemHost<Guest extends Operations = ProblemGuest>(
  sandbox: Sandbox,
  problem: Problem,
  sources: readonly (string | undefined)[],
  { root = problem.folder, guest = "problem" } = {},
): Promise<ProblemHost<Guest>> {
  const entries = sources.filter((source) => source !== undefined);
  const bundle = entries.length > 0 ? await bundleModules(sandbox, root, entries) : undefined;
  const limits = problem.authoring?.juryLimits ?? DEFAULT_JURY_LIMITS;
  return { pool: new HostPool(sandbox, { guest, bundle, limits }), files: bundle?.files ?? {} };
}
