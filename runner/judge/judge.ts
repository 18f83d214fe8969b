import { basename, join, resolve } from "node:path";
import type { Check } from "../../checkers/comparison.ts";
import type { Content } from "../base/content.ts";
import { DicastError } from "../base/errors.ts";
import { isInside } from "../base/paths.ts";
import { compile } from "../languages/compile.ts";
import type { Build, BuildOptions, Program, Source } from "../languages/program.ts";
import { pickLanguage } from "../languages/table.ts";
import { languageRefusal, withGrader } from "../problem/graders.ts";
import type { Case, Problem } from "../problem/model.ts";
import { type Overrides, withOverrides } from "../problem/overrides.ts";
import { type ReadOptions, readProblem } from "../problem/read.ts";
import type { Sandbox } from "../sandbox/run.ts";
import { type BatchOptions, runBatch } from "./batch.ts";
import { CaseData } from "./case-data.ts";
import { compileErrorOf, firstFailure, gradingOf } from "./grading.ts";
import { Referees } from "./referees.ts";
import type { Grading, GradingEvent, TestResult } from "./result.ts";
import { runTests } from "./test-loop.ts";
import { type CaseResult, type Court, evidenceOf, firstRound, resultWithoutRun } from "./trial.ts";

export interface GradeOptions {
  /** Run every test, even those that can no longer change the score. */
  readonly all?: boolean;
  /** Makes `grade` reject. */
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: GradingEvent) => void;
  readonly build?: BuildOptions;
  readonly evidence?: "all" | "none";
}

/** A problem that is ready for judging: its tests exist and its time limit is known. */
export async function openProblem(
  sandbox: Sandbox,
  reference: string,
  options: ReadOptions & Overrides = {},
): Promise<Problem> {
  const problem = withOverrides(await readProblem(sandbox, reference, options), options);
  return problem.derivedTime ? (await import("./derived-limit.ts")).deriveTimeLimit(sandbox, problem) : problem;
}

/** Judges programs on one problem. Any number of calls may be under way at once. */
export class Judge implements AsyncDisposable {
  private readonly court: Court;

  constructor(
    readonly sandbox: Sandbox,
    readonly problem: Problem,
  ) {
    this.court = {
      sandbox,
      problem,
      data: new CaseData(problem.binary ?? false),
      referees: new Referees(sandbox, problem),
    };
    sandbox.hide(problem.folder);
    for (const folder of new Set(problem.tests.map(({ input }) => input.path.replace(/[^/\\]*$/, ""))))
      sandbox.hide(folder);
  }

  /** Compiles a solution for this problem, with its grader if it has one. */
  async build(source: Source, options: BuildOptions = {}): Promise<Build> {
    const { problem, sandbox } = this;
    const language = await pickLanguage(source, options.preferred);
    const isEmpty = source.bytes.every((byte) => byte <= 32);
    const refusal = isEmpty
      ? `${basename(source.name)} is empty. Has it been saved?`
      : languageRefusal(problem, language.family);
    if (refusal) return { ok: false, language: language.id, log: "", message: refusal };
    const graded = withGrader(problem, source, language.family);
    const isJurys =
      problem.authoring && source.folder && isInside(resolve(source.folder), join(problem.folder, "solutions"));
    return compile(sandbox, graded.source, {
      solveHarness: async () => (await import("../problem/host/harness.ts")).solveHarness(sandbox, problem),
      ...options,
      ...graded.build,
      ...(isJurys && {
        bundleFrom: problem.folder,
        includeFolders: [...(options.includeFolders ?? []), problem.folder],
      }),
    });
  }

  async grade(source: Source, options: GradeOptions = {}): Promise<Grading> {
    const { problem, court } = this;
    const { all, signal, evidence, onEvent } = options;
    if (problem.tests.length === 0) throw new DicastError(`${problem.id} has no tests`);
    signal?.throwIfAborted();
    onEvent?.({ type: "compiling", source: source.name });
    const [build] = await Promise.all([this.build(source, options.build), court.referees.prepare(problem.tests)]);
    if (!build.ok) return compileErrorOf(problem, source.name, build);
    let done = 0;
    const onResult = (result: TestResult): void =>
      onEvent?.({ type: "tested", source: source.name, result, done: ++done, total: problem.tests.length });
    const results = await runTests(court, build.program, { all, signal, evidence, onResult });
    return gradingOf(problem, source.name, build, await this.withTranscript(build.program, results, signal));
  }

  /** For an output-only problem: `outputOf` gives the submitted output for a test, if there is one. */
  async gradeOutputs(name: string, outputOf: (test: Case) => Content | undefined): Promise<Grading> {
    const results = this.problem.tests.map(async (test): Promise<TestResult> => {
      const output = outputOf(test);
      if (!output)
        return resultWithoutRun(test.name, { verdict: "WA", message: "no output was handed in for this test" });
      const { check, evidence } = await this.examine(test, output);
      return { ...resultWithoutRun(test.name, check), credit: check.credit, evidence };
    });
    return gradingOf(this.problem, name, { language: "output", log: "" }, await Promise.all(results));
  }

  /** Runs cases in order, in one slot. */
  run(program: Program, cases: readonly Case[], options: BatchOptions = {}): Promise<CaseResult[]> {
    return runBatch(this.court, program, cases, options);
  }

  /** The checker alone. */
  async check(tested: Case, output: Content): Promise<Check> {
    return (await this.examine(tested, output)).check;
  }

  async close(): Promise<void> {
    await this.court.referees.close();
    this.court.data.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  private async examine(tested: Case, output: Content): Promise<{ check: Check } & Pick<TestResult, "evidence">> {
    await this.court.referees.prepare([tested]);
    return this.sandbox.slot(async (slot) => {
      const round = firstRound(this.court, tested, slot);
      const check = await this.court.referees.check(round, output);
      return { check, evidence: check.verdict === "AC" ? undefined : evidenceOf(round, output, check, "") };
    });
  }

  /** Listening in slows a conversation down, so it is done on a second run, and for the first failure only. */
  private async withTranscript(program: Program, results: TestResult[], signal?: AbortSignal): Promise<TestResult[]> {
    const failure = firstFailure(results);
    if (!failure?.evidence || failure.evidence.transcript || !this.court.referees.interactor?.silent) return results;
    const index = results.indexOf(failure);
    const [again] = await this.run(program, [this.problem.tests[index]], { signal, evidence: "all", confirm: false });
    return results.with(index, {
      ...failure,
      evidence: { ...failure.evidence, transcript: again.evidence?.transcript },
    });
  }
}
