// The legacy version of the format is written, as it is the one that DOMjudge, Kattis and problemtools all take.
import { basename } from "node:path";
import { cacheKey } from "../../base/cache.ts";
import { MiB } from "../../base/units.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import { total } from "../formats/assemble.ts";
import { ENTRY_FILES, FAMILIES } from "../formats/icpc/programs.ts";
import type { Problem, Subtask, Test } from "../model.ts";
import type { Draft } from "./draft.ts";
import { addInputValidators, addOutputValidator, addSubmissions } from "./icpc-programs.ts";
import { addAttachments, addStatements, addTest, numberedName, refuseRareFeatures } from "./parts.ts";

const PYTHON_ENTRY = "main.py";

interface Group extends Pick<Subtask, "name" | "points" | "scoring" | "stopAtFailure"> {
  readonly tests: readonly Test[];
}

export async function writeIcpc(sandbox: Sandbox, draft: Draft, problem: Problem): Promise<void> {
  refuseRareFeatures(problem, "icpc");
  const { limits, interactor, passes = 1 } = problem;
  const flags = await addOutputValidator(sandbox, draft, problem);
  const paying = problem.subtasks.filter(({ points }) => points > 0);
  const isScored = paying.length > 1 || paying.some(({ scoring }) => scoring !== "all");
  const validatorScores = isScored && (interactor ?? problem.checker)?.kind === "module";
  const traits = [interactor && "interactive", validatorScores && "score", passes > 1 && "multi-pass"];
  draft.addYaml("problem.yaml", {
    name: problem.title,
    uuid: cacheKey(problem.id, problem.title).replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-8$3-8$4-"),
    source: problem.authoring?.source,
    type: isScored ? "scoring" : undefined,
    validation: flags ? undefined : ["custom", ...traits.filter(Boolean)].join(" "),
    validator_flags: flags?.join(" ") || undefined,
    limits: {
      memory: Math.ceil(limits.memoryBytes / MiB),
      output: Math.ceil(limits.outputBytes / MiB),
      validation_passes: passes > 1 ? passes : undefined,
    },
  });
  draft.add(".timelimit", `${limits.timeMs / 1000}\n`);
  addStatements(
    draft,
    problem.statements,
    (language, extension) => `problem_statement/problem.${language}${extension}`,
    "problem_statement",
  );

  const samples = problem.tests.filter(({ sample }) => sample);
  const secret = problem.tests.filter(({ sample }) => !sample);
  addTests(draft, problem, "data/sample", samples);
  if (isScored) addGroups(draft, problem, validatorScores);
  else addTests(draft, problem, "data/secret", secret.length > 0 ? secret : samples);
  await addInputValidators(sandbox, draft, problem);
  await addSubmissions(sandbox, draft, problem);
  addGraders(draft, problem);
  addAttachments(draft, problem, "attachments");

  draft.lose(
    true,
    "The time limit is in .timelimit, which DOMjudge reads. Kattis works out its own from the accepted submissions.",
  );
  draft.lose(isScored, "The tests carry points, which DOMjudge leaves aside: there a submission passes or fails.");
  draft.lose(passes > 1, "Multi-pass is written as DOMjudge has it; problemtools does not take that.");
  draft.lose(
    problem.tests.some((test) => test.limits),
    "Every test has the same limits: the most generous.",
  );
  draft.lose(problem.io, "Solutions use standard input and output, not files.");
  draft.lose(problem.countStaticMemory, "Global arrays count as memory only where they are touched.");
  draft.lose(problem.families, "Every language is allowed.");
  draft.lose(problem.format === "polygon", "Statements in LaTeX still use Polygon's macros.");
  draft.lose(
    !problem.statements.some(({ type }) => type === "tex" || type === "pdf"),
    "There is no statement in LaTeX or PDF, which Kattis needs.",
  );
}

function addTests(draft: Draft, problem: Problem, folder: string, tests: readonly Test[]): void {
  for (const [index, test] of tests.entries()) {
    const stem = `${folder}/${numberedName(index, tests.length, test.name)}`;
    addTest(draft, problem, test, `${stem}.in`, `${stem}.ans`);
  }
}

function addGroups(draft: Draft, problem: Problem, validatorScores: boolean): void {
  const groups = problem.subtasks.flatMap((subtask) => groupsOf(subtask, problem, draft));
  const range = `0 ${total(problem.subtasks.map(({ points }) => points))}`;
  const scoreFlags = (worth: number, partial: boolean): object =>
    validatorScores ? { output_validator_flags: `score=${worth}${partial ? " partial" : ""}` } : {};
  draft.addYaml("data/testdata.yaml", { on_reject: "continue", range, grader_flags: "first_error" });
  if (problem.tests.some(({ sample }) => sample)) {
    draft.addYaml("data/sample/testdata.yaml", { accept_score: 0, range: "0 0", ...scoreFlags(0, true) });
  }
  for (const [index, { name, points, scoring, stopAtFailure, tests }] of groups.entries()) {
    const folder = `data/secret/${numberedName(index, groups.length, name)}`;
    const worth = scoring === "sum" ? points / tests.length : points;
    draft.addYaml(`${folder}/testdata.yaml`, {
      on_reject: scoring === "all" || scoring === "min" || stopAtFailure ? "break" : "continue",
      accept_score: worth,
      // The grader prints six decimals, and its result has to be inside the range.
      range: `0 ${validatorScores ? points : Math.ceil(points)}`,
      grader_flags: `first_error ${scoring === "all" ? "min" : scoring}`,
      ...scoreFlags(worth, scoring !== "all"),
    });
    addTests(draft, problem, folder, tests);
  }
}

/** The format has neither dependencies nor weights. A group repeats the tests that it depends on, and is split by weight. */
function groupsOf(subtask: Subtask, problem: Problem, draft: Draft): Group[] {
  const testsNamed = (names: readonly string[]): Test[] => {
    const wanted = new Set(names);
    return problem.tests.filter(({ name }) => wanted.has(name));
  };
  const { points, scoring, requires = [], weights } = subtask;
  if (points === 0 && testsNamed(subtask.tests).every(({ sample }) => sample)) return [];
  if (scoring === "all" || scoring === "min")
    return [{ ...subtask, tests: testsNamed(withRequired(subtask, problem)) }];
  draft.lose(requires.length > 0, `Subtask ${subtask.name} no longer depends on ${requires.join(", ")}.`);
  if (!weights) return [{ ...subtask, tests: testsNamed(subtask.tests) }];
  return [...new Set(weights)].flatMap((weight) => {
    const tests = testsNamed(subtask.tests.filter((_, index) => weights[index] === weight));
    if (weight === 0 && tests.every(({ sample }) => sample)) return [];
    return [{ ...subtask, tests, points: weight && (points * weight * tests.length) / total(weights) }];
  });
}

function withRequired(subtask: Subtask, { subtasks }: Problem): string[] {
  const needed = new Set([subtask.name]);
  for (const { name, requires = [] } of subtasks.toReversed())
    if (needed.has(name)) for (const other of requires) needed.add(other);
  return subtasks.filter(({ name }) => needed.has(name)).flatMap(({ tests }) => tests);
}

function addGraders(draft: Draft, { graders = {}, gradersOptional }: Problem): void {
  for (const [code, family] of FAMILIES) {
    const { files = [], entry, solutionName } = graders[family] ?? {};
    // The format starts a Python program at main.py. Other languages tie a file's name to its contents.
    const canStart = family === "python" && !files.some((path) => basename(path) === PYTHON_ENTRY);
    const nameOf = (path: string): string => (canStart && basename(path) === entry ? PYTHON_ENTRY : basename(path));
    for (const path of files) draft.copy(`include/${code}/${nameOf(path)}`, path);
    draft.lose(
      entry && !canStart && !ENTRY_FILES.includes(entry),
      `The package cannot say that ${family} programs start in ${entry}.`,
    );
    draft.lose(
      solutionName,
      `The package cannot rename a submission, so one in ${family} has to be called ${solutionName}.`,
    );
  }
  draft.lose(Object.keys(graders).length > 0 && !gradersOptional, "Languages that have no grader are not refused.");
}
