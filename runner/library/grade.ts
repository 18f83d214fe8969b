import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import pLimit from "p-limit";
import { DicastError } from "../base/errors.ts";
import { Judge } from "../judge/judge.ts";
import type { Grading, GradingEvent } from "../judge/result.ts";
import { gradeFile } from "../judge/submitted-file.ts";
import { withFindings } from "../problem/findings.ts";
import { detectFormat } from "../problem/formats/detect.ts";
import { noTestsBeside, readTestsBeside } from "../problem/loose.ts";
import type { Problem } from "../problem/model.ts";
import { enclosingProblem } from "../problem/native/locate.ts";
import type { Sandbox } from "../sandbox/run.ts";
import { type ProblemOptions, resolveProblem, withEngine } from "./engine.ts";

/** A path, or a source that is held in memory. Its name's extension gives the language. */
export type Submission = string | { readonly name: string; readonly code: string | Uint8Array };

/** `graded` comes once for each source, in the order of the sources. */
export type GradeEvent =
  GradingEvent | { readonly type: "graded"; readonly problem: Problem; readonly grading: Grading };

export interface GradeOptions extends ProblemOptions {
  /** An id, a folder, a zip or a loaded problem. Without it, each source is graded on the tests beside it. */
  readonly problem?: string | Problem;
  readonly sources: readonly Submission[];
  /** Such as `cpp14`. By default the extension decides. */
  readonly language?: string;
  /** Run every test, even those that can no longer change the score. */
  readonly all?: boolean;
  readonly onEvent?: (event: GradeEvent) => void;
}

/** Grades each source. A failing solution is a result; a fault in the call or the problem rejects with a `DicastError`. */
export function grade(options: GradeOptions): Promise<Grading[]> {
  return withEngine(options, async (sandbox) => {
    const named = options.problem === undefined ? undefined : await resolveProblem(sandbox, options.problem, options);
    const { all, language, includeFolders, onEvent } = options;
    const finished = new AbortController();
    const judging = { all, language, onEvent, build: { includeFolders } };
    const judges = new Map<Problem, Judge>();

    async function gradeOne(source: Submission): Promise<{ problem: Problem; grading: Grading }> {
      finished.signal.throwIfAborted();
      const problem = await problemFor(sandbox, source, named, options);
      const judge = judges.get(problem) ?? new Judge(sandbox, problem);
      judges.set(problem, judge);
      const withSignal = { ...judging, signal: AbortSignal.any([finished.signal]) };
      if (typeof source === "string") return { problem, grading: await gradeFile(judge, source, withSignal) };
      return {
        problem,
        grading: await judge.grade({ name: source.name, bytes: Buffer.from(source.code), language }, withSignal),
      };
    }

    for (const source of options.sources) if (typeof source === "string") sandbox.hide(source);
    const limit = pLimit(sandbox.jobs);
    const pending = options.sources.map((source) => limit(gradeOne, source));
    const settled = Promise.allSettled(pending);
    const gradings: Grading[] = [];
    try {
      for (const next of pending) {
        const graded = await next;
        gradings.push(graded.grading);
        onEvent?.({ type: "graded", ...graded });
      }
      return gradings;
    } finally {
      finished.abort();
      await settled;
      await Promise.all(Array.from(judges.values(), (judge) => judge.close()));
    }
  });
}

/** What `dicast stress` found against a source is run first. */
async function problemFor(
  sandbox: Sandbox,
  source: Submission,
  named: Problem | undefined,
  options: GradeOptions,
): Promise<Problem> {
  if (typeof source !== "string") {
    if (!named) throw new DicastError(`name a problem to grade ${source.name} on`);
    return named;
  }
  if (named) return withFindings(named, source);
  const problem = withFindings(await resolveProblem(sandbox, await problemAround(source), options), source);
  if (problem.tests.length === 0 && existsSync(source)) throw noTestsBeside(source);
  return problem;
}

async function problemAround(source: string): Promise<string | Problem> {
  const folder = dirname(resolve(source));
  // Another judge's package keeps its tests where loose ones would be, but they come with its limits and its checker.
  const format = detectFormat(folder);
  if (format !== undefined && format !== "lemon") return folder;
  const beside = await readTestsBeside(source);
  return (beside.tests.length === 0 && enclosingProblem()) || beside;
}
