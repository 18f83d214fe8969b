import { basename, dirname, extname, resolve } from "node:path";
import * as z from "zod";
import type { Comparison } from "../../../checkers/comparison.ts";
import { contentHead } from "../../base/content.ts";
import { DicastError } from "../../base/errors.ts";
import { isInside } from "../../base/paths.ts";
import { MiB } from "../../base/units.ts";
import type { Checker, Grader, Problem, Subtask } from "../model.ts";
import { bytesField, checked, eachTest, pointsField, TestList, timeField } from "./assemble.ts";
import { firstFile, manifestText, namedFile, namedPath, plainName, unsupported } from "./files.ts";
import type { PackageOptions } from "./read.ts";

/** The file also holds every contestant's results. */
const MAX_FILE_BYTES = 256 * MiB;
const DEPENDENCY = /^(\d+)_lemon_SUbtaskDEPENDENCE_fLAg$/;
const TASK = { normal: 0, answersOnly: 1, linkedGrader: 2 };
const MODE = { lines: 0, tokens: 1, diff: 2, reals: 3, lemonChecker: 4, testlibChecker: 5 };

const taskSchema = z.object({
  problemTitle: z.string(),
  sourceFileName: z.string(),
  inputFileName: z.string().default(""),
  outputFileName: z.string().default(""),
  standardInputCheck: z.boolean().default(false),
  standardOutputCheck: z.boolean().default(false),
  subFolderCheck: z.boolean().default(false),
  taskType: z.int().default(TASK.normal),
  comparisonMode: z.int().default(MODE.tokens),
  diffArguments: z.string().default(""),
  realPrecision: z.int().min(0).max(18).default(3),
  specialJudge: z.string().default(""),
  interactor: z.string().default(""),
  interactorName: z.string().default(""),
  grader: z.string().default(""),
  compilerConfiguration: z.record(z.string(), z.string()).default({}),
  testCases: z.array(
    z.object({
      fullScore: pointsField,
      timeLimit: timeField(1),
      memoryLimit: bytesField(MiB),
      inputFiles: z.array(z.string()),
      outputFiles: z.array(z.string()),
    }),
  ),
});
type Task = z.output<typeof taskSchema>;

const contestSchema = z.object({
  version: z.literal("1.0", { error: "dicast reads version 1.0 of LemonLime's files" }).optional(),
  contestTitle: z.string().default(""),
  contestants: z.array(z.object({ contestantName: z.string() })).default([]),
  tasks: z.array(taskSchema),
});

export interface LemonTask {
  readonly problem: Problem;
  /** The name of a contestant's source, without its extension. */
  readonly sourceName: string;
  /** The source lies in a folder of that name. */
  readonly subFolder: boolean;
}

export interface LemonContest {
  readonly title: string;
  readonly contestants: readonly string[];
  readonly tasks: readonly LemonTask[];
}

export function readLemonContest(cdfPath: string, options: PackageOptions = {}): LemonContest {
  const { contestTitle, contestants, tasks } = parseContest(cdfPath);
  return {
    title: contestTitle,
    contestants: contestants.map(({ contestantName }) => contestantName),
    tasks: tasks.map((task) => ({
      problem: problemOf(task, cdfPath, options),
      sourceName: task.sourceFileName,
      subFolder: task.subFolderCheck,
    })),
  };
}

/** The task whose tests lie in `path`, which may be the whole contest if that has only one. */
export function readLemonProblem(path: string, cdfPath: string, options: PackageOptions): Problem {
  const { tasks } = parseContest(cdfPath);
  const folder = path === cdfPath ? dirname(path) : path;
  const inside = tasks.filter((task) => isInside(taskFolder(task, cdfPath), folder));
  if (inside.length === 1) return problemOf(inside[0], cdfPath, options);
  if (inside.length === 0) throw new DicastError(`${cdfPath} has no task whose tests are in ${folder}`);
  throw new DicastError(
    `${cdfPath} is a contest of ${inside.length} tasks: ${inside.map((task) => task.sourceFileName).join(", ")}`,
    `Name one task's folder, such as ${taskFolder(inside[0], cdfPath)}, or run: dicast contest grade ${dirname(cdfPath)}`,
  );
}

function parseContest(path: string): z.output<typeof contestSchema> {
  if (Buffer.from(contentHead({ path }, 4)).toString("hex") === "20111127") {
    throw unsupported(path, "the binary files of the old Lemon", "Open the contest in LemonLime and save it.");
  }
  const text = manifestText(path, MAX_FILE_BYTES);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new DicastError(`${path} is not a LemonLime contest: ${(error as Error).message}`);
  }
  return checked(value, contestSchema, path);
}

function dataFolder(cdfPath: string): string {
  return resolve(dirname(cdfPath), "data");
}

function taskFolder(task: Task, cdfPath: string): string {
  const first = task.testCases[0]?.outputFiles[0];
  return first ? dirname(namedPath(dataFolder(cdfPath), first, cdfPath)) : dataFolder(cdfPath);
}

function problemOf(task: Task, cdfPath: string, options: PackageOptions): Problem {
  const place = `${cdfPath}, task "${task.problemTitle}"`;
  const data = dataFolder(cdfPath);
  if (!Object.values(TASK).includes(task.taskType)) throw unsupported(place, "communication tasks");
  const outputOnly = task.taskType === TASK.answersOnly;
  const io = {
    ...(!task.standardInputCheck && !outputOnly && { input: plainName(task.inputFileName, place) }),
    ...(!task.standardOutputCheck && !outputOnly && { output: plainName(task.outputFileName, place) }),
  };
  const list = new TestList(place);
  const subtasks = subtasksOf(task, list, data, place);
  return {
    id: plainName(task.sourceFileName || task.problemTitle, place),
    title: task.problemTitle,
    format: "lemon",
    folder: taskFolder(task, cdfPath),
    statements: [],
    ...list.finish(),
    subtasks,
    ...(Object.keys(io).length > 0 && { io }),
    ...(outputOnly && { outputOnly }),
    ...(task.taskType === TASK.linkedGrader && { graders: { cpp: graderOf(task, data, place) } }),
    countStaticMemory: true,
    checker: checkerOf(task, data, place, options),
    validators: [],
    solutions: [],
    notes: Object.entries(task.compilerConfiguration)
      .filter(([, configuration]) => configuration !== "default")
      .map(
        ([compiler, name]) => `The setting "${name}" for ${compiler} is not used: it is kept in LemonLime, not here.`,
      ),
  };
}

function subtasksOf({ testCases }: Task, list: TestList, data: string, place: string): Subtask[] {
  const separate = testCases.every(({ inputFiles }) => inputFiles.length === 1 && !DEPENDENCY.test(inputFiles[0]));
  const subtasks: Subtask[] = [];
  for (const { fullScore, timeLimit, memoryLimit, inputFiles, outputFiles } of testCases) {
    const name = String(subtasks.length + 1);
    const inputs = inputFiles.filter((file) => !DEPENDENCY.test(file));
    if (inputs.length !== outputFiles.length || inputs.length === 0) {
      throw new DicastError(`${place}: case ${name} has ${inputs.length} inputs and ${outputFiles.length} outputs`);
    }
    // A case earns the least share among its own files and those of the cases that it depends on.
    const inherited = inputFiles.flatMap((file) => {
      const number = DEPENDENCY.exec(file)?.[1];
      if (number === undefined) return [];
      const earlier = subtasks[Number(number) - 1];
      if (!earlier)
        throw new DicastError(`${place}: case ${name} depends on case ${number}, which is not an earlier one`);
      return earlier.tests;
    });
    const own = inputs.map((input, index) =>
      list.add(
        {
          input: { path: namedFile(data, input, place) },
          answer: { path: namedFile(data, outputFiles[index], place) },
          limits: { timeMs: timeLimit, memoryBytes: memoryLimit },
          fullScore,
        },
        separate,
      ),
    );
    subtasks.push({ name, points: fullScore, scoring: "min", tests: [...new Set([...inherited, ...own])] });
  }
  if (!separate) return subtasks;
  const points = subtasks.map((subtask) => subtask.points);
  return [
    eachTest(
      "all",
      subtasks.map(({ tests }) => tests[0]),
      points,
    ),
  ];
}

function graderOf(task: Task, data: string, place: string): Grader {
  const header = namedFile(data, task.interactor, place);
  if (task.interactorName !== basename(header)) {
    throw unsupported(place, `renaming ${basename(header)} to "${task.interactorName}"`, "Give the file that name.");
  }
  return { files: [header, namedFile(data, task.grader, place)] };
}

function checkerOf(task: Task, data: string, place: string, { includeFolders }: PackageOptions): Checker {
  const { comparisonMode, specialJudge } = task;
  if (comparisonMode !== MODE.lemonChecker && comparisonMode !== MODE.testlibChecker) {
    return { kind: "builtin", comparison: comparisonOf(task, place) };
  }
  // Lemon names an executable, often one for Windows, and its source usually lies beside it.
  const named = namedPath(data, specialJudge, place);
  const stem = basename(named, extname(named));
  const sources = [".cpp", ".cc", ".c", ".pas"].map((extension) => stem + extension);
  const source = named === data ? undefined : firstFile(dirname(named), sources);
  if (!source && /\.exe$/i.test(named)) {
    throw unsupported(place, `the Windows program ${specialJudge}`, `Put its source beside it as ${sources[0]}.`);
  }
  return {
    kind: "program",
    protocol: comparisonMode === MODE.lemonChecker ? "lemon" : "testlib",
    program: {
      path: source ?? namedFile(data, specialJudge, place),
      includeFolders: [dirname(named), ...(includeFolders ?? [])],
    },
  };
}

function comparisonOf({ comparisonMode, realPrecision, diffArguments }: Task, place: string): Comparison {
  if (comparisonMode === MODE.lines) return { kind: "lines", keepTrailingBlanks: true };
  if (comparisonMode === MODE.tokens) return { kind: "tokens", sameLines: true };
  if (comparisonMode === MODE.reals) {
    const error = Number(`1e-${realPrecision}`);
    return { kind: "tokens", absolute: error, relative: error };
  }
  const feature =
    comparisonMode === MODE.diff ? `comparing with "diff ${diffArguments}"` : `comparisonMode ${comparisonMode}`;
  throw unsupported(place, feature, "Choose another comparison mode for the task in LemonLime.");
}
