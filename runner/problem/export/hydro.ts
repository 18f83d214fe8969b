import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Comparison } from "../../../checkers/comparison.ts";
import { standardCheckerFor } from "../../../checkers/protocols/testlib.ts";
import { KiB, MiB } from "../../base/units.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import { shareOut, total } from "../formats/assemble.ts";
import { isFolder } from "../formats/files.ts";
import { HYDRO_PROTOCOLS } from "../formats/hydro.ts";
import type { Checker, Limits, Problem, Subtask } from "../model.ts";
import type { Draft } from "./draft.ts";
import { addAttachments, addStatements, addTest, flatProgram, refuse, refuseRareFeatures } from "./parts.ts";
import { judgeScript, NEEDS_NODE } from "./standalone.ts";

export async function writeHydro(sandbox: Sandbox, draft: Draft, problem: Problem): Promise<void> {
  refuseRareFeatures(problem, "hydro");
  const { io, interactor, tests, statements } = problem;
  refuse(problem, (problem.passes ?? 1) > 1, "that a solution is run several times", "hydro");
  refuse(problem, problem.graders, "how to compile a solution with a grader", "hydro");
  const stem = io?.input?.replace(/\.in$/, "");
  const hasFilename = io?.input === `${stem}.in` && io.output === `${stem}.out`;
  const cases = new Map(
    tests.map((test, index) => {
      const files = { input: `${index + 1}.in`, output: `${index + 1}.out` };
      addTest(draft, problem, test, `testdata/${files.input}`, `testdata/${files.output}`);
      return [test.name, { ...files, ...limitsOf(test.limits ?? {}) }];
    }),
  );
  draft.addYaml("problem.yaml", { title: problem.title });
  draft.addYaml("testdata/config.yaml", {
    type: interactor ? "interactive" : "default",
    ...limitsOf(problem.limits),
    filename: hasFilename ? stem : undefined,
    ...(await addJudge(sandbox, draft, problem)),
    subtasks: subtasksOf(problem, cases, draft),
  });
  const markdown = statements.filter(({ type }) => type === "markdown");
  addStatements(draft, markdown, (language) => `problem_${language}.md`, "additional_file");
  addAttachments(draft, problem, "additional_file");
  if (markdown.length === 0) draft.add("problem.md", `# ${problem.title}\n`);

  draft.lose(markdown.length < statements.length, "Only statements in Markdown are kept.");
  draft.lose(io && !hasFilename, "Solutions use standard input and output, as the files are not NAME.in and NAME.out.");
  draft.lose(interactor && problem.checker, "The interactor alone decides: the checker that follows it is not run.");
  draft.lose(
    tests.some(({ sample }) => sample),
    "Samples are tests like the others, and are not added to the statement.",
  );
  draft.lose(
    problem.solutions.length > 0 || problem.validators.length > 0 || problem.authoring,
    "Solutions and validators are left out.",
  );
  draft.lose(problem.countStaticMemory, "Global arrays count as memory only where they are touched.");
  draft.lose(problem.families, "Every language is allowed.");
}

function limitsOf({ timeMs, memoryBytes }: Partial<Limits>): object {
  const memory =
    memoryBytes && (memoryBytes % MiB === 0 ? `${memoryBytes / MiB}m` : `${Math.ceil(memoryBytes / KiB)}k`);
  return { time: timeMs && `${timeMs}ms`, memory };
}

function builtinOf(comparison: Comparison): object | undefined {
  if (comparison.kind === "lines") return { checker_type: comparison.keepTrailingBlanks ? "strict" : "default" };
  const settings = Object.fromEntries(
    Object.entries(comparison).filter(([, value]) => value !== undefined && value !== false),
  );
  const checker = standardCheckerFor((standard) => isDeepStrictEqual(standard, settings));
  return checker ? { checker_type: "testlib", checker } : undefined;
}

async function addJudge(sandbox: Sandbox, draft: Draft, problem: Problem): Promise<object> {
  const role = problem.interactor ? "interactor" : "checker";
  const judge = problem[role] as Checker;
  const builtin = judge.kind === "builtin" ? builtinOf(judge.comparison) : undefined;
  if (builtin) return builtin;
  if (judge.kind !== "program") {
    draft.add(`testdata/${role}.js`, await judgeScript(sandbox, problem, judge, "testlib"));
    draft.lose(true, NEEDS_NODE);
    return { checker_type: "testlib", [role]: { file: `${role}.js`, lang: "js" } };
  }
  const [type] = judge.protocol.split("-");
  const isKnown = role === "checker" ? HYDRO_PROTOCOLS.some((known) => known === type) : type === "testlib";
  refuse(
    problem,
    !isKnown || judge.others || judge.program.args?.length,
    `how to call this ${judge.protocol} ${role}`,
    "hydro",
  );
  const files = flatProgram(judge.program);
  const sources = isFolder(judge.program.path)
    ? [...files.keys()].filter((name) => !/\.(h|hpp)$/.test(name))
    : [basename(judge.program.path)];
  refuse(problem, sources.length !== 1, `how to build a ${role} of several sources`, "hydro");
  for (const [name, bytes] of files) draft.add(`testdata/${name}`, bytes);
  const headers = [...files.keys()].filter((name) => name !== sources[0] && name !== "testlib.h");
  const scored = problem.subtasks.some(({ scoring }) => scoring !== "all");
  draft.lose(
    scored && judge.protocol === "testlib-points",
    "Points from the checker are read as a share of the test, or as a percentage.",
  );
  return { checker_type: type, [role]: sources[0], judge_extra_files: headers.length > 0 ? headers : undefined };
}

/** Hydro takes a score of 0 for none, and gives such subtasks what is left of 100. So they can exist only if nothing is. */
function subtasksOf(problem: Problem, cases: ReadonlyMap<string, object>, draft: Draft): object[] {
  const sum = total(problem.subtasks.map(({ points }) => points));
  const scale = sum > 0 && sum < 100 && problem.subtasks.some(({ points }) => points === 0) ? 100 / sum : 1;
  draft.lose(scale !== 1, `The points are scaled from ${sum} to 100.`);
  const ids = new Map(problem.subtasks.map(({ name }, index) => [name, index + 1]));
  return problem.subtasks.map((subtask) => {
    const { name, scoring, requires, tests } = subtask;
    const score = subtask.points * scale;
    const scores = scoring === "sum" ? caseScores(subtask, score) : undefined;
    draft.lose(subtask.stopAtFailure, `Tests after the first failure in subtask ${name} still earn points.`);
    draft.lose(
      scoring === "all" && problem.checker?.kind !== "builtin" && problem.subtasks.length > 1,
      "Partial credit counts in all-or-nothing subtasks too.",
    );
    return {
      id: ids.get(name),
      score,
      type: scoring === "all" ? "min" : scoring,
      if: requires?.length ? requires.map((other) => ids.get(other)) : undefined,
      cases: tests.map((test, index) => ({ ...cases.get(test), score: scores?.[index] || undefined })),
    };
  });
}

/** Left to itself, Hydro shares points out in whole numbers. */
function caseScores({ tests, weights = tests.map(() => 1) }: Subtask, score: number): number[] | undefined {
  const sum = total(weights);
  const scores = weights.map((weight) => (sum === 0 ? 0 : (score * weight) / sum));
  return isDeepStrictEqual(
    scores,
    shareOut(
      score,
      tests.map(() => undefined),
    ),
  )
    ? undefined
    : scores;
}
