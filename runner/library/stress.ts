import { dirname, resolve } from "node:path";
import { DicastError } from "../base/errors.ts";
import { looseProblem, readTestsBeside, SETTINGS_FILE } from "../problem/loose.ts";
import type { Problem } from "../problem/model.ts";
import { enclosingProblem } from "../problem/native/locate.ts";
import type { HuntOptions, StressResult } from "../stress/request.ts";
import { stressSources } from "../stress/stress.ts";
import { type ProblemOptions, resolveProblem, withEngine } from "./engine.ts";

export type { StressEvent, StressResult } from "../stress/request.ts";

export interface StressOptions extends ProblemOptions, HuntOptions {
  /** An id, a folder, a zip or a loaded problem. Without it, the limits and checker are those beside the first source. */
  readonly problem?: string | Problem;
  /** Paths. */
  readonly sources: readonly string[];
}

async function problemBeside(source: string): Promise<Problem> {
  try {
    return { ...(await readTestsBeside(source)), tests: [] };
  } catch (error) {
    // The tests themselves are not needed, so an input that lacks its answer is no obstacle. Bad settings are.
    if (!(error instanceof DicastError) || error.message.includes(SETTINGS_FILE)) throw error;
    return looseProblem(dirname(resolve(source)), []);
  }
}

/** Looks for a small input on which each source fails. A fault in the call, the generator or the brute force rejects. */
export function stress(options: StressOptions): Promise<StressResult[]> {
  const { sources } = options;
  return withEngine(options, async (sandbox) => {
    if (sources.length === 0) return [];
    const named = options.problem ?? enclosingProblem() ?? (await problemBeside(sources[0]));
    const problem = await resolveProblem(sandbox, named, { ...options, tests: false });
    return stressSources(sandbox, problem, sources, options);
  });
}
