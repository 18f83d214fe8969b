import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cacheKey } from "../../base/cache.ts";
import type { Content } from "../../base/content.ts";
import { DicastError } from "../../base/errors.ts";
import { builtFile } from "../../base/installation.ts";
import { announce } from "../../base/notices.ts";
import { GiB } from "../../base/units.ts";
import { compile } from "../../languages/compile.ts";
import type { Program } from "../../languages/program.ts";
import { pickLanguage } from "../../languages/table.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import type { BoundTexts, Recipe } from "../authoring.ts";
import { withGrader } from "../graders.ts";
import type { CallOptions } from "../host/host.ts";
import { openProblemHost, type ProblemHost } from "../host/problem-host.ts";
import { SOURCE_MAP_MARK, shownPath } from "../host/source-lines.ts";
import { buildJuryProgram, firstLines } from "../jury-program.ts";
import { type JuryTool, outputOf, solutionSource, testBytes, validatorObjection } from "../jury-runs.ts";
import type { JuryProgram } from "../model.ts";
import type { NativeProblem } from "./describe.ts";
import type { Demands } from "./plan.ts";
import { SEED_MARK } from "./recipe.ts";

export type Role = "reference" | "brute";

const WHO = { reference: "the reference", brute: "the brute force" } as const;

/** Runs a problem's generators, validators and reference, be they functions or programs. Each call takes a slot. */
export class Workshop implements AsyncDisposable {
  readonly validationKey: string;
  readonly answerKey: string;
  private readonly description: string | undefined;
  private readonly generators: string | undefined;
  private readonly descriptionKey: string;
  private readonly generatorsKey: string;

  private constructor(
    private readonly sandbox: Sandbox,
    private readonly problem: NativeProblem,
    private readonly host: ProblemHost,
    /** By path. */
    private readonly tools: ReadonlyMap<string, JuryTool>,
  ) {
    const { input, generators, reference } = problem.authoring;
    this.description = input && host.files[input];
    this.generators = generators && host.files[generators];
    // The kit is part of the guest, and decides what a seed gives.
    this.descriptionKey = cacheKey(readFileSync(builtFile("guests", "problem.cjs")), this.codeOf(input));
    this.generatorsKey = cacheKey(this.descriptionKey, this.codeOf(generators));
    const validators = problem.validators.map((each) => [this.tool(each.program.path).program.key, each]);
    this.validationKey = cacheKey(this.descriptionKey, JSON.stringify([validators, problem.binary]));
    const solver = reference
      ? cacheKey(this.descriptionKey, this.codeOf(reference))
      : tools.get(this.pathOf("reference"))?.program.key;
    this.answerKey = cacheKey(JSON.stringify([solver, problem.io, problem.binary]));
  }

  /** Builds all that is needed, and the solutions with these roles. */
  static async open(sandbox: Sandbox, problem: NativeProblem, roles: readonly Role[]): Promise<Workshop> {
    const { authoring, solutions } = problem;
    const { timeMs, memoryBytes } = authoring.juryLimits;
    const limits = { cpuMs: timeMs, wallMs: 3 * timeMs, memoryBytes, outputBytes: GiB };
    const wanted = new Map<string, { who: string; source: JuryProgram; asSolution?: boolean }>();
    for (const { program } of problem.validators) wanted.set(program.path, { who: "the validator", source: program });
    for (const recipe of Object.values(authoring.recipes)) {
      if (recipe.kind === "program") wanted.set(recipe.program.path, { who: "the generator", source: recipe.program });
    }
    for (const role of roles) {
      const source = solutions.find((solution) => solution.role === role);
      if (source && !authoring[role]) wanted.set(source.path, { who: WHO[role], source, asSolution: true });
    }
    const tools = Promise.all(
      [...wanted].map(async ([path, { who, source, asSolution }]) => {
        const program = await (asSolution
          ? buildSolution(sandbox, problem, source)
          : buildJuryProgram(sandbox, source));
        return [path, { who, source, program, limits }] as const;
      }),
    );
    const modules = [authoring.input, authoring.generators, ...roles.map((role) => authoring[role])];
    const [host, built] = await Promise.all([openProblemHost(sandbox, problem, modules), tools]);
    return new Workshop(sandbox, problem, host, new Map(built));
  }

  /** Changes when what the recipe gives may. */
  recipeKey(recipe: Recipe): string {
    if (recipe.kind === "program") return cacheKey(this.tool(recipe.program.path).program.key, recipe.seed);
    return cacheKey(recipe.kind === "random" ? this.descriptionKey : this.generatorsKey, JSON.stringify(recipe));
  }

  generate(recipe: Recipe): Promise<Uint8Array> {
    const { description, generators } = this;
    return this.sandbox.slot(async (slot) => {
      if (recipe.kind === "program") {
        // 31 bits fit an int in every language.
        const seed = String(Number.parseInt(cacheKey(recipe.seed).slice(0, 8), 16) >>> 1);
        const args = recipe.args.map((arg) => arg.replaceAll(SEED_MARK, seed));
        return outputOf(slot, this.tool(recipe.program.path), { args });
      }
      const caller =
        recipe.kind === "random"
          ? { who: "the random generator", file: this.sourceOfBounds(recipe.bounds) }
          : this.caller(`the generator ${recipe.name}`, "generators");
      return this.host.pool.call("generate", { description, generators, recipe }, caller);
    });
  }

  private sourceOfBounds(bounds: BoundTexts): string | undefined {
    const { folder, authoring } = this.problem;
    return Object.keys(bounds).length > 0 ? join(folder, "problem.yaml") : authoring?.input;
  }

  /** Why the input does not meet each of the demands, for those that it does not. */
  objections<Each extends Demands>(content: Content, demands: readonly Each[]): Promise<Map<Each, string>> {
    const { description, problem } = this;
    return this.sandbox.slot(async (slot) => {
      const input = testBytes(problem, content);
      const byBounds = once(async (bounds: BoundTexts) =>
        description === undefined
          ? undefined
          : this.host.pool.call("validate", { description, input, bounds }, this.caller("the validator", "input")),
      );
      const byPrograms = once(async (args: readonly string[]) => {
        for (const { program, validStatus } of problem.validators) {
          const objection = await validatorObjection(slot, this.tool(program.path), validStatus, {
            stdin: input,
            args,
          });
          if (objection !== undefined) return objection;
        }
        return undefined;
      });
      const objections = new Map<Each, string>();
      for (const each of demands) {
        const objection = (await byBounds(each.bounds)) ?? (await byPrograms(each.validatorArgs));
        if (objection !== undefined) objections.set(each, objection);
      }
      return objections;
    });
  }

  solve(role: Role, content: Content): Promise<Uint8Array> {
    const { description, problem } = this;
    const module = problem.authoring[role];
    return this.sandbox.slot((slot) => {
      const input = testBytes(problem, content);
      if (module) {
        const solution = this.host.files[module];
        return this.host.pool.call("solve", { description, solution, input }, this.caller(WHO[role], role));
      }
      const { io } = problem;
      const given = io?.input ? { place: { [io.input]: input } } : { stdin: input };
      return outputOf(slot, this.tool(this.pathOf(role)), { ...given, collect: io?.output ? [io.output] : [] });
    });
  }

  /** A small valid input, if this draw gives one. There has to be an input.ts. */
  sample(index: number, size: number, bounds: BoundTexts): Promise<Uint8Array | undefined> {
    const draw = { description: this.description as string, generators: this.generators, index, size, bounds };
    return this.sandbox.slot(() => this.host.pool.call("sample", draw, this.caller("a generator", "generators")));
  }

  /** For each set of bounds, whether the input reaches each of its ends. There has to be an input.ts. */
  reach(content: Content, bounds: BoundTexts[]): Promise<Map<string, boolean>[]> {
    return this.sandbox.slot(() => {
      const request = { description: this.description as string, input: testBytes(this.problem, content), bounds };
      return this.host.pool.call("reach", request, this.caller("the description", "input"));
    });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.host.pool.close();
  }

  private caller(who: string, source: "input" | "generators" | Role): CallOptions {
    return { who, file: this.problem.authoring[source], onPrint: (text) => announce(text.trimEnd()) };
  }

  private pathOf(role: Role): string {
    return this.problem.solutions.find((solution) => solution.role === role)?.path ?? "";
  }

  private tool(path: string): JuryTool {
    return this.tools.get(path) as JuryTool;
  }

  /** Without the source map, so that a change to a comment makes nothing anew. */
  private codeOf(source: string | undefined): string {
    const file = source && this.host.files[source];
    return file ? readFileSync(file, "utf8").split(SOURCE_MAP_MARK)[0] : "";
  }
}

/** As the judge would build it, with the grader if there is one. */
async function buildSolution(sandbox: Sandbox, problem: NativeProblem, solution: JuryProgram): Promise<Program> {
  const own = solutionSource(problem, solution);
  const linked = withGrader(problem, own.source, (await pickLanguage(own.source)).family);
  const build = await compile(sandbox, linked.source, { ...own.build, ...linked.build });
  if (build.ok) return build.program;
  throw new DicastError(`${shownPath(solution.path)} does not compile: ${build.message}`, firstLines(build.log));
}

/** Several subtasks often make the same demand. */
function once<Argument, Result>(work: (argument: Argument) => Result): (argument: Argument) => Result {
  const results = new Map<string, Result>();
  return (argument) => {
    const key = JSON.stringify(argument);
    if (!results.has(key)) results.set(key, work(argument));
    return results.get(key) as Result;
  };
}
