import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { parseComparison } from "../../../checkers/index.ts";
import { DicastError } from "../../base/errors.ts";
import { readText } from "../../base/text.ts";
import { MiB } from "../../base/units.ts";
import { type Authoring, DEFAULT_JURY_LIMITS, isConversation } from "../authoring.ts";
import type { Checker, CustomJudge, DeclaredSolution, Grader, Problem, Statement, Subtask, Test } from "../model.ts";
import { generatedFolder } from "./locate.ts";
import { type Manifest, ownFile } from "./manifest.ts";
import { holdersOf, type Plan, type PlannedTest } from "./plan.ts";
import type { ProblemFile } from "./schema.ts";
import { declaredSolutions, isModule } from "./solutions.ts";

export type NativeProblem = Problem & { readonly authoring: Authoring };

/** What only validation can tell of the hand-written tests. */
interface Settled {
  /** The subtasks of those that problem.yaml does not list. */
  readonly places: ReadonlyMap<string, readonly string[]>;
  /** Those that are used as a tidied copy. */
  readonly tidied: ReadonlySet<string>;
}

type JudgeFile = NonNullable<ProblemFile["checker"]>;

const EXPORTS_SOLVE = /\bexport\s+(async\s+)?(function|const)\s+solve\b|\bexport\s*\{[^}]*\bsolve\b/;

function statements(folder: string): Statement[] {
  return readdirSync(folder)
    .sort((left, right) => left.length - right.length)
    .flatMap((file): Statement[] => {
      const [, language = "en", extension] = /^statement(?:\.([a-z]{2,3}(?:-\w+)?))?\.(md|pdf)$/.exec(file) ?? [];
      if (!extension) return [];
      return [{ language, type: extension === "md" ? "markdown" : "pdf", path: ownFile(join(folder, file), folder) }];
    });
}

function customJudge(manifest: Manifest, key: string, { use, protocol, language, args }: JudgeFile): CustomJudge {
  const path = manifest.required(key, use);
  if (isModule(path) && protocol === undefined) return { kind: "module", path };
  return { kind: "program", protocol: protocol ?? "testlib", program: manifest.program(path, { language, args }) };
}

function judges(manifest: Manifest): Pick<Problem, "checker" | "interactor"> {
  const named = (key: "checker" | "interactor"): JudgeFile | undefined =>
    manifest.file[key] ?? (manifest.optional(`${key}.ts`) ? { use: `${key}.ts` } : undefined);
  const checkerOf = (file: JudgeFile): Checker => {
    if (/^[^:]+\.[a-z]\w*$/i.test(file.use) || file.protocol) return customJudge(manifest, "checker", file);
    try {
      return { kind: "builtin", comparison: parseComparison(file.use) };
    } catch (error) {
      throw manifest.fault("checker", (error as Error).message, (error as DicastError).hint);
    }
  };
  const interactorFile = named("interactor");
  const checkerFile = named("checker") ?? (interactorFile ? undefined : { use: "tokens" });
  const interactor = interactorFile && customJudge(manifest, "interactor", interactorFile);
  const checker = checkerFile && checkerOf(checkerFile);
  if (interactor?.kind === "module" && checker) {
    throw manifest.fault("checker", "a TypeScript interactor decides alone, so the checker would never run");
  }
  if (manifest.file.passes && !interactor && checker?.kind === "builtin") {
    throw manifest.fault("passes", "a checker or interactor of the problem's own has to ask for each further pass");
  }
  if (manifest.file.outputOnly && (interactor || manifest.file.passes || manifest.file.graders)) {
    throw manifest.fault("outputOnly", "nothing is run, so there can be no interactor, passes or graders");
  }
  return { checker, interactor };
}

function graders(manifest: Manifest): Record<string, Grader> | undefined {
  const entries = Object.entries(manifest.file.graders ?? {}).map(([family, grader]) => [
    family,
    { ...grader, files: grader.files.map((file) => manifest.required(`graders.${family}`, file)) },
  ]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function exportsSolve({ path }: DeclaredSolution): boolean {
  return isModule(path) && EXPORTS_SOLVE.test(readText(path));
}

/** Until its places are known, an unlisted test is in the last subtask. */
function subtasksOf(manifest: Manifest, plan: Plan, places: Settled["places"] | undefined): Subtask[] {
  const members = new Map(plan.subtasks.map((subtask) => [subtask, [] as PlannedTest[]]));
  const last = plan.subtasks.slice(-1).map(({ name }) => name);
  for (const test of plan.tests) {
    const listedIn = test.listedIn.length > 0 ? test.listedIn : (places?.get(test.name) ?? last);
    for (const subtask of holdersOf(plan, listedIn)) members.get(subtask)?.push(test);
  }
  return [...members].map(([{ name, points, scoring, requires }, tests]) => {
    if (tests.length === 0) {
      const hint = "List generators under `tests`, or put .in files in its testdata's samples/ or kept/.";
      throw manifest.fault("tests", manifest.file.subtasks ? `subtask "${name}" has none` : "there are none", hint);
    }
    const samplesCount =
      scoring !== "sum" || tests.every(({ sample }) => sample) || !tests.some(({ sample }) => sample);
    const weights = samplesCount ? undefined : tests.map(({ sample }) => (sample ? 0 : 1));
    return { name, points, scoring, requires, weights, tests: tests.map((test) => test.name) };
  });
}

/** The problem, whether or not its generated files exist yet. */
export function describeProblem(manifest: Manifest, plan: Plan, settled?: Settled): NativeProblem {
  const { folder, file } = manifest;
  const { checker, interactor } = judges(manifest);
  const conversation = isConversation({ interactor, passes: file.passes });
  const subtasks = subtasksOf(manifest, plan, settled?.places);
  const solutions = declaredSolutions(manifest, subtasks);
  const answered = !conversation && solutions.some(({ role }) => role === "reference");
  const generated = generatedFolder(folder);

  const testOf = ({ name, input, answer, sample, listedIn }: PlannedTest): Test => {
    const answerPath = answer ?? (answered ? join(generated, `${name}.ans`) : undefined);
    if (!answerPath && checker?.kind === "builtin") {
      throw new DicastError(
        `test ${name} of ${basename(folder)} has no answer`,
        "Add solutions/reference.ts (or reference.cpp, reference.py...), whose output is the answer.",
      );
    }
    return {
      name,
      sample,
      input: { path: input && !settled?.tidied.has(name) ? input : join(generated, `${name}.in`) },
      answer: answerPath ? { path: answerPath } : undefined,
      validatorArgs: plan.subtasks.find((subtask) => subtask.name === listedIn[0])?.validatorArgs,
    };
  };
  const moduleOf = (role: DeclaredSolution["role"]): string | undefined =>
    solutions.find((solution) => solution.role === role && !conversation && exportsSolve(solution))?.path;

  return {
    id: basename(folder),
    title: file.title,
    format: "dicast",
    folder,
    statements: statements(folder),
    limits: { timeMs: file.timeLimit, memoryBytes: file.memoryLimit, outputBytes: file.outputLimit ?? 64 * MiB },
    io: file.io,
    binary: file.binary,
    countStaticMemory: file.countStaticMemory,
    checker,
    interactor,
    passes: file.passes,
    outputOnly: file.outputOnly,
    graders: graders(manifest),
    tests: plan.tests.map(testOf),
    subtasks,
    validators: file.validators.map(({ use, validStatus, language, args }) => ({
      program: manifest.program(manifest.required("validators", use), { language, args }),
      validStatus,
    })),
    solutions,
    authoring: {
      input: manifest.optional("input.ts"),
      generators: manifest.optional("generators.ts"),
      reference: moduleOf("reference"),
      brute: moduleOf("brute"),
      testdata: manifest.testdata,
      juryLimits: {
        timeMs: file.juryTimeLimit ?? Math.max(DEFAULT_JURY_LIMITS.timeMs, 5 * file.timeLimit),
        memoryBytes: file.juryMemoryLimit ?? Math.max(DEFAULT_JURY_LIMITS.memoryBytes, 2 * file.memoryLimit),
      },
      bounds: Object.fromEntries(plan.subtasks.map(({ name, bounds }) => [name, bounds])),
      recipes: Object.fromEntries(plan.tests.flatMap(({ name, recipe }) => (recipe ? [[name, recipe]] : []))),
      source: file.source,
    },
  };
}
