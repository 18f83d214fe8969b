// Only Polygon's "full" packages hold every test. The others are completed here, as their doall.sh would.
import { basename, extname, join } from "node:path";
import { cachedFolder, cacheKey, sha256 } from "../../../base/cache.ts";
import { type Content, writeContent } from "../../../base/content.ts";
import { DicastError } from "../../../base/errors.ts";
import { announce } from "../../../base/notices.ts";
import { plural } from "../../../base/units.ts";
import { discardFiles } from "../../../sandbox/index.ts";
import type { RunRequest, Sandbox } from "../../../sandbox/run.ts";
import { buildJuryProgram, juryFailure, juryLimits } from "../../jury-program.ts";
import type { JuryProgram, Problem, Test } from "../../model.ts";
import { isFile, plainName, unsupported } from "../files.ts";
import type { Manifest } from "./manifest.ts";

interface Recipe {
  readonly maker: JuryProgram;
  readonly args: readonly string[];
  readonly input?: { readonly path: string };
  readonly io?: Problem["io"];
}

export async function withAllTests(
  sandbox: Sandbox,
  problem: Problem,
  manifest: Manifest,
  generators: readonly JuryProgram[],
): Promise<Problem> {
  const lacksAnswer = (test: Test): boolean => !isFile(test.answer?.path ?? "");
  const missing = problem.tests.filter((test) => !isFile(test.input.path) || lacksAnswer(test));
  if (missing.length === 0) return problem;
  const hint = 'Download the "full" package, which holds every test.';
  const main = problem.solutions.find(({ role }) => role === "reference");
  if (missing.some(lacksAnswer)) {
    if (problem.interactor) throw unsupported(manifest.path, "making the answers of an interactive problem", hint);
    if (problem.graders) throw unsupported(manifest.path, "making the answers of a problem with a grader", hint);
    if (!main) throw new DicastError(`${manifest.path}: answers are missing, and there is no main solution`, hint);
  }

  let announced = false;
  const make = async (recipe: Recipe, test: Test): Promise<{ path: string }> => {
    const program = await buildJuryProgram(sandbox, recipe.maker);
    const { args, input, io } = recipe;
    const key = cacheKey(program.key, JSON.stringify([args, io]), input ? sha256(input) : "");
    const folder = await cachedFolder("polygon-tests", key, async (draft) => {
      if (!announced) announce(`Making ${plural(missing.length, "test")} of ${problem.id}...`);
      announced = true;
      const limits = juryLimits(recipe.maker);
      const request: RunRequest = {
        ...program.command(limits, args),
        limits,
        ...(input && (io?.input ? { place: { [io.input]: input } } : { stdin: input })),
        ...(io?.output && { collect: [io.output] }),
      };
      const facts = await sandbox.run(request);
      try {
        const made: Content | undefined = io?.output ? facts.collected[io.output] : facts.stdout;
        const failure = juryFailure(facts, program, limits, 0) ?? (made ? undefined : `wrote no file "${io?.output}"`);
        if (failure || !made) throw new DicastError(`${recipe.maker.path}, making test ${test.name}, ${failure}`);
        writeContent(join(draft, "data"), made);
      } finally {
        discardFiles(facts);
      }
    });
    return { path: join(folder, "data") };
  };

  const tests = problem.tests.map(async (test, index): Promise<Test> => {
    const input = isFile(test.input.path)
      ? test.input
      : await make(inputRecipe(manifest, index, test, generators), test);
    const answer =
      main && lacksAnswer(test) ? await make({ maker: main, args: [], input, io: problem.io }, test) : test.answer;
    return { ...test, input, answer };
  });
  return { ...problem, tests: await Promise.all(tests) };
}

function inputRecipe(manifest: Manifest, index: number, test: Test, generators: readonly JuryProgram[]): Recipe {
  const { cmd, "from-file": file } = manifest.tests[index];
  if (!cmd)
    throw new DicastError(`${manifest.path}: test ${test.name} has no generator, and there is no ${test.input.path}`);
  const [name, ...args] = (cmd.match(/(?:"[^"]*"|[^\s"])+/g) ?? []).map((word) => word.replaceAll('"', ""));
  const maker = generators.find(({ path }) => basename(path, extname(path)) === name);
  if (!maker)
    throw new DicastError(`${manifest.path}: test ${test.name} needs the generator "${name}", which is not listed`);
  return { maker, args, ...(file && { io: { output: plainName(file, manifest.path) } }) };
}
