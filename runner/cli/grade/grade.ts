import { existsSync, statSync } from "node:fs";
import pLimit from "p-limit";
import { DicastError } from "../../base/errors.ts";
import { Judge, openProblem } from "../../judge/judge.ts";
import type { Grading, GradingEvent } from "../../judge/result.ts";
import { gradeFile } from "../../judge/submitted-file.ts";
import { withFindings } from "../../problem/findings.ts";
import { isZip } from "../../problem/formats/detect.ts";
import { noTestsBeside, readTestsBeside } from "../../problem/loose.ts";
import type { Problem } from "../../problem/model.ts";
import { enclosingProblem, locateProblem } from "../../problem/native/locate.ts";
import { withOverrides } from "../../problem/overrides.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import type { JudgingOptions } from "../options.ts";
import { clearProgress, showProgress } from "../progress.ts";
import { gradingLines, problemHeading, summaryLines } from "../report/grading.ts";
import { overridesFrom, withSandbox } from "../settings.ts";
import { EXIT, paint, print, printable, printJson } from "../terminal.ts";

export interface GradeOptions extends JudgingOptions {
  readonly all?: boolean;
  readonly watch?: boolean;
}

interface Call {
  /** Absent when the tests lie beside the sources. */
  readonly problem?: string;
  readonly sources: readonly string[];
}

const BAR_WIDTH = 24;

export async function grade(args: readonly string[], options: GradeOptions): Promise<void> {
  const call = splitArguments(args);
  await withSandbox(options, async (sandbox) => {
    if (!options.watch) return gradeAll(sandbox, call, options);
    const { watch } = await import("../watch.ts");
    await watch([...call.sources], (signal) => gradeAll(sandbox, call, options, signal));
  });
}

function splitArguments([first, ...rest]: readonly string[]): Call {
  const isFile = statSync(first, { throwIfNoEntry: false })?.isFile() ?? false;
  const isSource = isFile
    ? !isZip(first) && !/\.(cdf|yaml)$/i.test(first) && (/\.\w/.test(first) || !locateProblem(first))
    : false;
  if (isSource) return { sources: [first, ...rest] };
  if (rest.length > 0) return { problem: first, sources: rest };
  if (!existsSync(first) && !locateProblem(first)) return { sources: [first] };
  throw new DicastError(`name a source to grade on ${first}`, `For example: dicast grade ${first} solution.cpp`);
}

async function gradeAll(
  sandbox: Sandbox,
  { problem: reference, sources }: Call,
  options: GradeOptions,
  signal?: AbortSignal,
): Promise<void> {
  const overrides = overridesFrom(options);
  const named = reference === undefined ? undefined : await openProblem(sandbox, reference, overrides);
  const judges = new Map<Problem, Judge>();
  const progress = new Map<string, GradingEvent>();
  const aborting = new AbortController();

  async function problemFor(source: string): Promise<Problem> {
    if (named) return named;
    const beside = withOverrides(await readTestsBeside(source), overrides);
    const enclosing = beside.tests.length === 0 ? enclosingProblem() : undefined;
    return enclosing ? openProblem(sandbox, enclosing, overrides) : beside;
  }

  async function gradeOne(source: string): Promise<[Problem, Grading]> {
    const problem = withFindings(await problemFor(source), source);
    if (problem.tests.length === 0 && !named && existsSync(source)) throw noTestsBeside(source);
    const judge = judges.get(problem) ?? new Judge(sandbox, problem);
    judges.set(problem, judge);
    const grading = await gradeFile(judge, source, {
      all: options.all,
      language: options.lang,
      signal: signal ? AbortSignal.any([signal, aborting.signal]) : aborting.signal,
      build: { includeFolders: overrides.includeFolders },
      onEvent: (event) => progress.set(source, event),
    }).finally(() => progress.delete(source));
    return [problem, grading];
  }

  for (const source of sources) sandbox.hide(source);
  const limit = pLimit(sandbox.jobs);
  const pending = sources.map((source) => limit(gradeOne, source));
  const settled = Promise.allSettled(pending);
  const gradings: Grading[] = [];
  let shown: Problem | undefined;
  try {
    for (const result of pending) {
      showProgress(() => Array.from(progress.values(), progressLine).join("\n"));
      const [problem, grading] = await result;
      clearProgress();
      if (options.json) printJson(grading);
      else printReport(problem, grading, problem !== shown, gradings.length === 0, sandbox.confined);
      shown = problem;
      gradings.push(grading);
      process.exitCode = Math.max(...gradings.map(exitStatus));
    }
  } finally {
    aborting.abort();
    await settled;
    await Promise.all(Array.from(judges.values(), (judge) => judge.close()));
  }
  if (gradings.length > 1 && !options.json) print(["", ...summaryLines(gradings)].join("\n"));
}

function printReport(
  problem: Problem,
  grading: Grading,
  withHeading: boolean,
  first: boolean,
  confined: boolean,
): void {
  const heading = withHeading ? [...problemHeading(problem, confined), ""] : [];
  print([...(first ? [] : [""]), ...heading, ...gradingLines(problem, grading)].join("\n"));
}

function exitStatus({ verdict, tests }: Grading): number {
  if (tests.some((test) => test.verdict === "JE")) return EXIT.fault;
  return verdict === "AC" ? EXIT.ok : EXIT.solutionFailed;
}

function progressLine(event: GradingEvent): string {
  const source = printable(event.source);
  if (event.type === "compiling") return `${source}  ${paint.dim("compiling…")}`;
  const filled = Math.round((BAR_WIDTH * event.done) / event.total);
  return `${source}  ${paint.cyan("━".repeat(filled))}${paint.dim("━".repeat(BAR_WIDTH - filled))} ${event.done}/${event.total}`;
}
