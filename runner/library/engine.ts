import { openProblem } from "../judge/judge.ts";
import type { Problem } from "../problem/model.ts";
import { type Overrides, withOverrides } from "../problem/overrides.ts";
import type { ReadOptions } from "../problem/read.ts";
import { usingSandbox } from "../sandbox/index.ts";
import type { Sandbox } from "../sandbox/run.ts";

export interface EngineOptions {
  /** How many programs run at once. By default, the cores that this process may use. */
  readonly jobs?: number;
  /** False runs programs unconfined: only for code that you trust. */
  readonly sandbox?: boolean;
  /** Stops every run, and makes the call reject. */
  readonly signal?: AbortSignal;
}

export type ProblemOptions = EngineOptions & Overrides & Pick<ReadOptions, "includeFolders">;

export function withEngine<T>(
  { jobs, sandbox, signal }: EngineOptions,
  work: (sandbox: Sandbox) => Promise<T>,
): Promise<T> {
  return usingSandbox({ jobs, confined: sandbox, signal }, work);
}

export async function resolveProblem(
  sandbox: Sandbox,
  problem: string | Problem,
  options: ProblemOptions & ReadOptions,
): Promise<Problem> {
  return typeof problem === "string" ? openProblem(sandbox, problem, options) : withOverrides(problem, options);
}

/** Reads a problem in any format, by id, folder or zip, and generates its tests if they are not there yet. */
export function loadProblem(problem: string, options: ProblemOptions = {}): Promise<Problem> {
  return withEngine(options, (sandbox) => resolveProblem(sandbox, problem, options));
}
