import { basename } from "node:path";
import { describeComparison } from "../../../checkers/index.ts";
import { MiB } from "../../base/units.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import { attachmentsOf } from "../attachments.ts";
import { isFolder } from "../formats/files.ts";
import type { Checker, Problem } from "../model.ts";
import type { Draft } from "./draft.ts";
import { addTest, flatProgram, refuse, refuseRareFeatures } from "./parts.ts";
import { judgeScript, NEEDS_NODE } from "./standalone.ts";

/** Numbered pairs, and a tests.yaml that only dicast reads. */
export async function writePlain(sandbox: Sandbox, draft: Draft, problem: Problem): Promise<void> {
  refuseRareFeatures(problem, "plain");
  const { limits, tests, subtasks } = problem;
  refuse(
    problem,
    problem.interactor || (problem.passes ?? 1) > 1,
    "that a problem is interactive or multi-pass",
    "plain",
  );
  refuse(problem, problem.graders, "how to compile a solution with a grader", "plain");
  for (const [index, test] of tests.entries()) addTest(draft, problem, test, `${index + 1}.in`, `${index + 1}.out`);
  draft.addYaml("tests.yaml", {
    version: 1,
    title: problem.title,
    timeLimit: `${limits.timeMs}ms`,
    memoryLimit: `${Math.ceil(limits.memoryBytes / MiB)}MB`,
    checker: await addChecker(sandbox, draft, problem, problem.checker as Checker),
    ...problem.io,
  });
  const isEven = subtasks.length === 1 && subtasks[0].scoring === "sum" && !subtasks[0].weights;
  draft.lose(true, "The limits and the checker are named in tests.yaml, which other judges do not read.");
  draft.lose(!isEven, "Subtasks and their points are lost: every test is worth the same.");
  draft.lose(
    tests.some((test) => test.limits),
    "Every test has the same limits: the most generous.",
  );
  draft.lose(
    problem.statements.length > 0 || problem.solutions.length > 0 || attachmentsOf(problem).length > 0,
    "Statements, attachments, solutions and validators are left out.",
  );
}

async function addChecker(sandbox: Sandbox, draft: Draft, problem: Problem, checker: Checker): Promise<string> {
  if (checker.kind === "builtin") return describeComparison(checker.comparison);
  if (checker.kind === "module") {
    draft.add("checker/checker.js", await judgeScript(sandbox, problem, checker, "testlib"));
    draft.lose(true, NEEDS_NODE);
    return "testlib:checker/checker.js";
  }
  const { program, protocol } = checker;
  refuse(problem, checker.others || checker.files || program.args?.length, "how to call this checker", "plain");
  for (const [name, bytes] of flatProgram(program)) draft.add(`checker/${name}`, bytes);
  return `${protocol}:checker${isFolder(program.path) ? "" : `/${basename(program.path)}`}`;
}
