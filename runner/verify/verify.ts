import pLimit from "p-limit";
import { DicastError } from "../base/errors.ts";
import { Judge, openProblem } from "../judge/judge.ts";
import { isConversation } from "../problem/authoring.ts";
import { solveHarness } from "../problem/host/harness.ts";
import type { DeclaredSolution, Problem } from "../problem/model.ts";
import type { NativeProblem } from "../problem/native/describe.ts";
import { GenerationError, generateTests } from "../problem/native/generate.ts";
import type { LockStatus } from "../problem/native/lock.ts";
import { Workshop } from "../problem/native/workshop.ts";
import { readProblem } from "../problem/read.ts";
import { encodingFault } from "../problem/statement-text.ts";
import type { Sandbox } from "../sandbox/run.ts";
import { lenientChecker } from "./checker.ts";
import { unreachedBounds, unsteadyGenerators } from "./generators.ts";
import { rowOf, type Trial, trySolution } from "./matrix.ts";
import type { Finding, Verification } from "./report.ts";
import { bruteDisagreement, referenceFailure } from "./small-cases.ts";
import { duplicateTests, invalidTests } from "./tests.ts";
import { timeMargin } from "./time-margin.ts";

const LEVELS: readonly Finding["level"][] = ["error", "warning", "note"];
const LOCK_LEVELS = { absent: "note", outdated: "warning", broken: "error" } as const;

export interface VerifyOptions {
  readonly includeFolders?: readonly string[];
  /** Run every solution on every test. */
  readonly all?: boolean;
  readonly onStep?: (step: string) => void;
}

/** One problem's examination, and what it has found so far. */
class Inquiry {
  readonly findings: Finding[] = [];
  trials: Trial[] = [];
  suggestedTimeLimitMs: number | undefined;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly options: VerifyOptions,
  ) {}

  /** A fault in the problem is a finding, and does not keep the other checks from running. */
  async attempt(topic: Finding["topic"], step: string, check: () => Promise<readonly Finding[]>): Promise<void> {
    this.options.onStep?.(step);
    try {
      for (const finding of await check()) this.findings.push(finding);
    } catch (error) {
      if (!(error instanceof DicastError)) throw error;
      const whole = [error.message, error.hint].filter(Boolean).join("\n");
      for (const message of error instanceof GenerationError ? error.faults : [whole]) {
        this.findings.push({ level: "error", topic, message });
      }
    }
  }

  async examine(problem: Problem): Promise<void> {
    const { sandbox } = this;
    // It refuses a description that would give secrets away.
    await solveHarness(sandbox, problem);
    await using judge = new Judge(sandbox, problem);
    const garbled = problem.statements.flatMap((statement) => encodingFault(statement) ?? []);
    for (const message of [...(problem.notes ?? []), ...garbled])
      this.findings.push({ level: "warning", topic: "package", message });
    if (problem.validators.length === 0 && !problem.authoring?.input) {
      this.findings.push({ level: "warning", topic: "tests", message: "nothing validates the tests" });
    }
    await this.attempt("tests", "looking for duplicates", async () => duplicateTests(problem));
    for (const validator of problem.authoring ? [] : problem.validators) {
      await this.attempt("tests", "validating", () => invalidTests(sandbox, problem, validator));
    }
    await this.attempt("checker", "trying the checker", () => lenientChecker(sandbox, problem, judge));
    await this.attempt("solutions", "grading", () => this.trySolutions(judge));
    if (problem.authoring) await this.attempt("package", "bundling", () => this.examineSources(judge));
  }

  private async trySolutions(judge: Judge): Promise<Finding[]> {
    const { problem } = judge;
    const solutions = problem.solutions.filter((solution) => canBeSubmitted(problem, solution));
    const tried = await pLimit(this.sandbox.jobs).map(solutions, (solution, index) => {
      this.options.onStep?.(`grading ${index + 1} of ${solutions.length}: ${solution.name}`);
      return trySolution(judge, solution, this.options.all ?? false);
    });
    const trials = tried.filter((each): each is Trial => "grading" in each);
    this.trials = trials;
    const findings = tried.flatMap((each): Finding[] =>
      "grading" in each
        ? each.breaches.map((breach) => ({
            level: "error",
            topic: "solutions",
            message: `${each.solution.name} ${breach}`,
          }))
        : [each],
    );
    if (
      !problem.outputOnly &&
      trials.every(({ grading, breaches }) => grading.verdict !== "AC" && breaches.length === 0)
    ) {
      findings.push({
        level: "warning",
        topic: "solutions",
        message: "no solution shows that the problem can be solved",
      });
    }
    this.options.onStep?.("measuring the time limit's margin");
    const margin = await timeMargin(judge, trials);
    this.suggestedTimeLimitMs = margin.suggestedMs;
    return [...findings, ...margin.findings];
  }

  private async examineSources(judge: Judge): Promise<Finding[]> {
    const problem = judge.problem as NativeProblem;
    const { jobs } = this.sandbox;
    const described = problem.authoring.input !== undefined;
    const roles = ["reference", "brute"] as const;
    const hasBoth = roles.every((role) => problem.solutions.some((solution) => solution.role === role));
    const compare = hasBoth && described && !isConversation(problem);
    await using workshop = await Workshop.open(this.sandbox, problem, compare ? roles : []);
    await this.attempt("determinism", "generating again", () => unsteadyGenerators(workshop, problem, jobs));
    if (described) await this.attempt("bounds", "looking at bounds", () => unreachedBounds(workshop, problem, jobs));
    const [reference, brute] = roles.map((role) => this.trials.find(({ solution }) => solution.role === role));
    if (compare) {
      await this.attempt("brute", "comparing with the brute force", () =>
        bruteDisagreement(workshop, judge, brute, jobs),
      );
    } else if (described && isConversation(problem) && reference?.program) {
      const { program } = reference;
      await this.attempt("brute", "trying small cases", () => referenceFailure(workshop, judge, program, jobs));
    }
    return [];
  }
}

function lockFindings({ state, message }: LockStatus, { id }: Problem): Finding[] {
  if (state === "intact") return [];
  const advice = state === "broken" ? "" : `: run dicast generate ${id}`;
  return [{ level: LOCK_LEVELS[state], topic: "lock", message: message + advice }];
}

/** A function problem's reference may be a module that only supplies the answers. */
function canBeSubmitted({ graders, authoring }: Problem, { path }: DeclaredSolution): boolean {
  return !graders || (path !== authoring?.reference && path !== authoring?.brute);
}

/** Is this problem sound? It may be in any format. Throws only when it cannot be read at all. */
export async function verifyProblem(
  sandbox: Sandbox,
  idOrPath: string,
  options: VerifyOptions = {},
): Promise<Verification> {
  const { includeFolders } = options;
  let problem = await readProblem(sandbox, idOrPath, { includeFolders, tests: false });
  const inquiry = new Inquiry(sandbox, options);
  await inquiry.attempt("tests", "preparing the tests", async () => {
    const generation = problem.authoring && (await generateTests(sandbox, problem.folder, { includeFolders }));
    problem = generation?.problem ?? (await openProblem(sandbox, idOrPath, { includeFolders }));
    await inquiry.examine(problem);
    return generation ? lockFindings(generation.lock, problem) : [];
  });
  const { trials, suggestedTimeLimitMs } = inquiry;
  const solutions = trials.map(rowOf);
  const findings = LEVELS.flatMap((level) => inquiry.findings.filter((finding) => finding.level === level));
  const ok = findings.every(({ level }) => level !== "error");
  return { problem: problem.id, ok, tests: problem.tests.length, findings, solutions, suggestedTimeLimitMs };
}
