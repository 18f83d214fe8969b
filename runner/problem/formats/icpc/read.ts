import { basename, join } from "node:path";
import { DicastError } from "../../../base/errors.ts";
import type { Checker, Problem, Statement, Test } from "../../model.ts";
import { isFile, isFolder, namesIn, statementAt, unsupported } from "../files.ts";
import type { PackageOptions } from "../read.ts";
import { withConstants } from "./constants.ts";
import { type DataTest, readData, testsIn } from "./data.ts";
import { comparisonFromFlags } from "./flags.ts";
import { type Manifest, readManifest } from "./manifest.ts";
import { readInputValidators, readLanguageRules, readOutputValidator } from "./programs.ts";
import { readScoring } from "./scoring.ts";
import { readSubmissions } from "./submissions.ts";

/** The accepted submissions run under this while the limit is worked out. */
const CEILING_MS = 60_000;
/** As in DOMjudge. */
const DEFAULT_TIME_MS = 10_000;
const SELF_TESTS = ["invalid_input", "invalid_inputs", "invalid_answer", "invalid_output", "valid_output"];

export async function readIcpcProblem(folder: string, { includeFolders }: PackageOptions): Promise<Problem> {
  const manifest = readManifest(folder);
  const { traits, limits } = manifest;
  if (isFolder(join(folder, "static_validator"))) throw unsupported(folder, "static validators");
  const notes = [...manifest.notes];
  for (const name of SELF_TESTS.filter((name) => isFolder(join(folder, "data", name)))) {
    notes.push(`data/${name} is not used: it tests the validators, not the submissions.`);
  }

  const root = readData(folder, manifest, notes);
  const found = testsIn(root);
  const { subtasks, fullScores } = readScoring(root, manifest);
  const programs = {
    folder: await withConstants(folder, manifest.constants),
    common: { includeFolders, timeMs: limits.validation_time },
  };
  const custom = readOutputValidator(programs, manifest, notes);
  const usualFlags = outputFlags(found.find(({ name }) => name.startsWith("secret/")) ?? found[0], manifest);
  const builtin = (flags: readonly string[]): Checker => ({
    kind: "builtin",
    comparison: comparisonFromFlags(flags, folder),
  });
  const tests = found.map((test): Test => {
    const flags = outputFlags(test, manifest);
    const fullScore = fullScores.get(test.name);
    return {
      ...testOf(test, traits.has("interactive")),
      ...(custom && flags.length > 0 && { judgeArgs: flags }),
      ...(!custom && flags.join(" ") !== usualFlags.join(" ") && { checker: builtin(flags) }),
      ...(custom && fullScore !== undefined && { fullScore }),
    };
  });

  const names = tests.map((test) => test.name);
  const { solutions, timed } = readSubmissions({ ...programs, legacy: manifest.legacy, tests: names, subtasks, notes });
  const derived = manifest.timeMs === undefined && timed.length > 0;
  return {
    id: basename(folder),
    title: manifest.title || basename(folder),
    format: "icpc",
    folder,
    statements: [
      ...statementsIn(programs.folder, "statement"),
      ...statementsIn(folder, "problem_statement"),
      ...statementsIn(folder, ""),
    ],
    limits: {
      timeMs: manifest.timeMs ?? (derived ? CEILING_MS : DEFAULT_TIME_MS),
      memoryBytes: limits.memory,
      outputBytes: limits.output,
    },
    ...(derived && {
      derivedTime: { multiplier: manifest.timeMultiplier, resolutionMs: limits.time_resolution, from: timed },
    }),
    ...(manifest.timeMs === undefined && !derived && { assumed: ["time"] }),
    ...(traits.has("interactive") ? { interactor: custom } : { checker: custom ?? builtin(usualFlags) }),
    ...(traits.has("multi-pass") && { passes: limits.validation_passes }),
    ...readLanguageRules(programs.folder, manifest),
    tests,
    subtasks,
    validators: readInputValidators(programs, found, notes),
    solutions,
    notes: [...new Set(notes)],
  };
}

function outputFlags({ settings }: DataTest, manifest: Manifest): string[] {
  return [...manifest.validatorFlags, ...(settings.output_validator_args ?? settings.output_validator_flags ?? [])];
}

function testOf({ name, stem, settings }: DataTest, interactive: boolean): Test {
  const hasAnswer = isFile(`${stem}.ans`);
  if (!hasAnswer && !interactive) throw new DicastError(`${stem}.in has no answer: there is no ${basename(stem)}.ans`);
  const files = namesIn(`${stem}.files`).map((file) => [file, { path: join(`${stem}.files`, file) }] as const);
  const nested = files.find(([, { path }]) => !isFile(path));
  if (nested) throw unsupported(nested[1].path, "folders among a test's files");
  const validatorArgs = settings.input_validator_args ?? settings.input_validator_flags;
  return {
    name,
    input: { path: `${stem}.in` },
    ...(hasAnswer && { answer: { path: `${stem}.ans` } }),
    ...(name.startsWith("sample/") && { sample: true }),
    ...(settings.args && { args: settings.args }),
    ...(files.length > 0 && { files: Object.fromEntries(files) }),
    ...(Array.isArray(validatorArgs) && { validatorArgs }),
  };
}

function statementsIn(folder: string, subfolder: string): Statement[] {
  return namesIn(join(folder, subfolder)).flatMap((name) => {
    const match = /^problem(?:\.([\w-]+))?\.\w+$/.exec(name);
    return match ? statementAt(join(folder, subfolder, name), match[1] ?? "en") : [];
  });
}
