import { existsSync, readdirSync } from "node:fs";
import { extname, join, parse } from "node:path";
import { DicastError } from "../../base/errors.ts";
import { didYouMean } from "../../base/suggest.ts";
import { compareNaturally } from "../../base/text.ts";
import type { BoundTexts, Recipe } from "../authoring.ts";
import { shownPath } from "../host/source-lines.ts";
import type { Subtask } from "../model.ts";
import { type Manifest, ownFile } from "./manifest.ts";
import { parseRecipe, SEED_MARK } from "./recipe.ts";
import { MAX_TESTS, type ProblemFile } from "./schema.ts";

const SAMPLES = "samples";
/** The one subtask of a problem that declares none. */
const WHOLE = "all";

type SubtaskFile = NonNullable<ProblemFile["subtasks"]>[number];

/** What a test has to meet, beyond input.ts and the validators as they are. */
export interface Demands {
  readonly bounds: BoundTexts;
  readonly validatorArgs: readonly string[];
}

export interface PlannedSubtask extends Omit<Subtask, "tests">, Demands {
  /** Itself, and those whose tests it takes over. */
  readonly drawsOn: readonly string[];
}

export interface PlannedTest {
  readonly name: string;
  /** The subtasks that list it. A kept test with none goes wherever it fits. */
  readonly listedIn: string[];
  readonly sample?: boolean;
  /** Either this, or `input`. */
  readonly recipe?: Recipe;
  readonly input?: string;
  readonly answer?: string;
}

export interface Plan {
  readonly subtasks: readonly PlannedSubtask[];
  readonly tests: readonly PlannedTest[];
}

function handWritten(testdata: string, kind: "samples" | "kept"): PlannedTest[] {
  const folder = join(testdata, kind);
  const files = existsSync(folder) ? readdirSync(folder).sort(compareNaturally) : [];
  const spelled = new Map(files.map((file) => [file.toLowerCase(), file]));
  const own = (file: string | undefined): string | undefined => file && ownFile(join(folder, file), testdata);
  const stemOf = (file: string): string => file.slice(0, -extname(file).length);
  const orphan = files.find((file) => /\.(ans|out)$/i.test(file) && !spelled.has(`${stemOf(file).toLowerCase()}.in`));
  if (orphan) throw new DicastError(`${shownPath(join(folder, orphan))} has no ${stemOf(orphan)}.in beside it`);
  return files
    .filter((file) => /^[^.].*\.in$/i.test(file))
    .map((file) => {
      const stem = stemOf(file).toLowerCase();
      return {
        name: `${kind === "kept" ? "kept" : "sample"}-${stemOf(file)}`,
        listedIn: [],
        sample: kind === "samples",
        input: own(file),
        answer: own(spelled.get(`${stem}.ans`) ?? spelled.get(`${stem}.out`)),
      };
    });
}

function planSubtasks(manifest: Manifest, declared: readonly SubtaskFile[], withSamples: boolean): PlannedSubtask[] {
  const planned = new Map<string, PlannedSubtask>();
  if (withSamples) {
    planned.set(SAMPLES, {
      name: SAMPLES,
      points: 0,
      scoring: "all",
      bounds: {},
      validatorArgs: [],
      drawsOn: [SAMPLES],
    });
  }
  for (const [index, subtask] of declared.entries()) {
    const { name, points, requires, includes = [], bounds = {}, validatorArgs = [] } = subtask;
    const key = `subtasks.${index}`;
    if (planned.has(name)) throw manifest.fault(key, `the name "${name}" is taken`);
    if (Object.keys(bounds).length > 0 && !manifest.optional("input.ts")) {
      throw manifest.fault(key, "bounds need input.ts", "A validator program is told the subtask by validatorArgs.");
    }
    const unknown = [...(requires ?? []), ...includes].find((other) => !planned.has(other));
    if (unknown !== undefined) {
      throw manifest.fault(key, `"${unknown}" is not an earlier subtask`, didYouMean(unknown, [...planned.keys()]));
    }
    const drawsOn = [name, ...includes.flatMap((other) => planned.get(other)?.drawsOn ?? [])];
    const scoring = subtask.scoring ?? manifest.file.scoring;
    planned.set(name, { name, points, scoring, requires, bounds, validatorArgs, drawsOn: [...new Set(drawsOn)] });
  }
  return [...planned.values()];
}

/** A test's seed comes from its subtask and command, so adding or moving other tests leaves its data alone. */
function generatedTests(manifest: Manifest, subtask: SubtaskFile, key: string, kept: PlannedTest[]): PlannedTest[] {
  const counts = new Map<string, number>();
  const next = (counter: string): number => counts.set(counter, (counts.get(counter) ?? 0) + 1).get(counter) as number;
  const prefix = manifest.file.subtasks ? `${subtask.name}-` : "";
  return subtask.tests.flatMap(({ use, count, name }) => {
    if (/^(kept\/.*|\S+)\.in$/i.test(use)) {
      const test = kept.find(({ input }) => input === join(manifest.testdata, use));
      if (!test) throw manifest.fault(key, `there is no kept test ${shownPath(join(manifest.testdata, use))}`);
      test.listedIn.push(subtask.name);
      return [];
    }
    const recipe = parseRecipe(manifest, key, use, subtask.bounds ?? {});
    if (recipe.kind === "program" && count > 1 && !use.includes(SEED_MARK)) {
      throw manifest.fault(
        key,
        `"${use}" would make the same test ${count} times`,
        `Give it ${SEED_MARK} as an argument.`,
      );
    }
    const maker = recipe.kind === "program" ? parse(recipe.program.path).name : use.split(/\s/)[0];
    const stem = name ?? maker.replace(/[^\w-]/g, "_");
    return Array.from({ length: count }, () => ({
      name: `${prefix}${name && count === 1 ? name : `${stem}-${next(`name ${stem}`)}`}`,
      listedIn: [subtask.name],
      recipe: { ...recipe, seed: `${subtask.name}: ${recipe.seed} #${next(`seed ${recipe.seed}`)}` },
    }));
  });
}

export function planTests(manifest: Manifest): Plan {
  const { file } = manifest;
  if (file.subtasks && file.tests) throw manifest.fault("tests", "with subtasks, each of them lists its own tests");
  const declared = file.subtasks ?? [{ name: WHOLE, points: 100, tests: file.tests ?? [] }];
  if (declared.flatMap(({ tests }) => tests).reduce((sum, { count }) => sum + count, 0) > MAX_TESTS) {
    throw manifest.fault("tests", `there are more than ${MAX_TESTS}`);
  }
  const samples = handWritten(manifest.testdata, "samples");
  const kept = handWritten(manifest.testdata, "kept");
  const ownGroup = file.subtasks !== undefined && samples.length > 0;
  for (const sample of samples) sample.listedIn.push(ownGroup ? SAMPLES : WHOLE);
  const generated = declared.flatMap((subtask, index) =>
    generatedTests(manifest, subtask, file.subtasks ? `subtasks.${index}.tests` : "tests", kept),
  );

  const subtasks = planSubtasks(manifest, declared, ownGroup);
  const tests = [...samples, ...kept, ...generated];
  const names = new Set<string>();
  // Names become file names, and some file systems ignore case.
  const repeated = tests.find(({ name }) => names.size === names.add(name.toLowerCase()).size);
  if (repeated) throw manifest.fault("tests", `two tests are named "${repeated.name}"`);
  return { subtasks, tests };
}

/** The subtasks that hold the tests of any of these. */
export function holdersOf(plan: Plan, listedIn: readonly string[]): PlannedSubtask[] {
  return plan.subtasks.filter(({ drawsOn }) => listedIn.some((name) => drawsOn.includes(name)));
}

/** Where an unlisted test may go. A subtask that demands nothing may have a rule that only its statement knows. */
export function openSubtasks({ subtasks }: Plan): PlannedSubtask[] {
  return subtasks.filter(
    ({ bounds, validatorArgs }, index) =>
      Object.keys(bounds).length + validatorArgs.length > 0 || index === subtasks.length - 1,
  );
}
