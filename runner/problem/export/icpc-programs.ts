import { basename, extname, join } from "node:path";
import type { Comparison } from "../../../checkers/comparison.ts";
import { describeComparison } from "../../../checkers/index.ts";
import { KATTIS_STATUS } from "../../../checkers/protocols/kattis.ts";
import { decodeText } from "../../base/text.ts";
import { GiB } from "../../base/units.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import { isConversation } from "../authoring.ts";
import { isFolder } from "../formats/files.ts";
import { flagsFromComparison } from "../formats/icpc/flags.ts";
import { ICPC_VERDICTS } from "../formats/icpc/submissions.ts";
import type { Checker, DeclaredSolution, JuryProgram, Problem } from "../model.ts";
import { exportsSolve } from "../native/describe.ts";
import type { Draft } from "./draft.ts";
import { flatProgram, refuse } from "./parts.ts";
import { judgeScript, NEEDS_NODE, standaloneScript } from "./standalone.ts";

const VALIDATOR = "output_validators/validator";
/** problemtools caps the address space, of which Node reserves far more than it uses. */
const NODE_ADDRESS_SPACE = GiB;
const FAILURE_FOLDERS = { WA: "wrong_answer", TLE: "time_limit_exceeded", RTE: "run_time_error" } as const;

const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** The default validator's flags, when it is to decide; otherwise a validator is added. */
export async function addOutputValidator(
  sandbox: Sandbox,
  draft: Draft,
  problem: Problem,
): Promise<string[] | undefined> {
  const { checker, interactor } = problem;
  const judge = (interactor ?? checker) as Checker;
  const flags = judge.kind === "builtin" ? defaultFlags(judge.comparison, draft) : undefined;
  if (flags) return flags;
  if (judge.kind !== "program") {
    draft.add(`${VALIDATOR}/main.js`, await judgeScript(sandbox, problem, judge, "kattis"));
    draft.lose(true, NEEDS_NODE);
  } else if (judge.protocol.startsWith("kattis") && !judge.program.args?.length) {
    for (const [name, bytes] of flatProgram(judge.program))
      draft.add(join(VALIDATOR, name), bytes, { executable: /^(build|run)$/.test(name) });
  } else {
    addTestlibJudge(draft, problem);
  }
  return undefined;
}

function defaultFlags(comparison: Comparison, draft: Draft): string[] | undefined {
  const { kind } = comparison;
  if (kind === "unordered-lines" || kind === "unordered-tokens") return undefined;
  const looser = kind === "lines" || (kind === "tokens" && comparison.sameLines);
  draft.lose(
    looser,
    `The checker "${describeComparison(comparison)}" becomes one of tokens: wrong spacing or line breaks will pass.`,
  );
  return flagsFromComparison(
    kind === "tokens" ? comparison : { kind: "tokens", ignoreCase: kind === "yesno", sameSpace: kind === "exact" },
  );
}

/** Adds the sources with a build script, and returns the line that starts each of them from a run script. */
function addCompiled(
  draft: Draft,
  problem: Problem,
  folder: string,
  programs: Record<string, JuryProgram>,
): Record<string, string> {
  const steps = ["#!/bin/sh", "set -e"];
  const starts = Object.entries(programs).map(([role, program]) => {
    const source = `${role}-source/${basename(program.path)}`;
    const isPython = extname(source) === ".py";
    refuse(problem, !isPython && !/\.(cc|cpp|cxx)$/.test(source), `how to build ${basename(source)}`, "icpc");
    const files = flatProgram(program);
    for (const [name, bytes] of files) draft.add(join(folder, `${role}-source`, name), bytes);
    draft.lose(
      !files.has("testlib.h") &&
        [...files.values()].some((bytes) => /^\s*#\s*include\s*["<]testlib\.h/m.test(decodeText(bytes))),
      `The ${role} will not build until testlib.h is put in ${folder}/${role}-source; --include <folder> copies it there.`,
    );
    if (!isPython) steps.push(`c++ -O2 -std=gnu++17 -o ${role} ${quoted(source)}`);
    return [role, isPython ? `python3 "$here"/${quoted(source)}` : `"$here"/${role}`];
  });
  draft.add(join(folder, "build"), `${steps.join("\n")}\n`, { executable: true });
  return Object.fromEntries(starts);
}

function addRunScript(draft: Draft, folder: string, lines: readonly string[]): void {
  draft.add(join(folder, "run"), ["#!/bin/sh", 'here=$(dirname "$0")', ...lines, ""].join("\n"), { executable: true });
}

function addTestlibJudge(draft: Draft, problem: Problem): void {
  const programs: Record<string, JuryProgram> = {};
  for (const role of ["interactor", "checker"] as const) {
    const judge = problem[role];
    if (!judge) continue;
    const isTestlib = judge.kind === "program" && judge.protocol.startsWith("testlib") && !judge.program.args?.length;
    if (isTestlib) programs[role] = judge.program;
    refuse(
      problem,
      !isTestlib && judge.kind === "program",
      `how to call a ${role} that is not for testlib or Kattis`,
      "icpc",
    );
    refuse(problem, !isTestlib, "a comparison that follows an interactor", "icpc");
  }
  const starts = Object.values(addCompiled(draft, problem, VALIDATOR, programs));
  const calls = starts.map((start) => `${start} "$1" "$3/output" "$2" 2>> "$3/judgemessage.txt"`);
  addRunScript(draft, VALIDATOR, [
    problem.interactor ? ': > "$3/output"' : 'cat > "$3/output"',
    calls.join(" && "),
    "case $? in",
    `  0) exit ${KATTIS_STATUS.accepted} ;;`,
    `  1 | 2 | 4 | 7 | 8) exit ${KATTIS_STATUS.rejected} ;;`,
    "esac",
    "exit 1",
  ]);
  draft.lose(
    problem.subtasks.some(({ scoring }) => scoring !== "all"),
    "Partial credit from the testlib checker is not passed on.",
  );
}

export async function addInputValidators(sandbox: Sandbox, draft: Draft, problem: Problem): Promise<void> {
  if (problem.authoring?.input) {
    draft.add("input_validators/input.js", await standaloneScript(sandbox, problem, { role: "validator" }));
    draft.lose(true, NEEDS_NODE);
  }
  for (const [index, { program, validStatus }] of problem.validators.entries()) {
    const folder = `input_validators/validator${index + 1}`;
    const { validator } = addCompiled(draft, problem, folder, { validator: program });
    const args = (program.args ?? []).map((arg) => ` ${quoted(arg)}`).join("");
    addRunScript(draft, folder, [
      validator + args,
      `[ $? = ${validStatus} ] && exit ${KATTIS_STATUS.accepted}`,
      `exit ${KATTIS_STATUS.rejected}`,
    ]);
  }
  draft.lose(
    !problem.authoring?.input && problem.validators.length === 0,
    "There is no input validator, which problemtools asks for.",
  );
}

export async function addSubmissions(sandbox: Sandbox, draft: Draft, problem: Problem): Promise<void> {
  const leftOut: string[] = [];
  const taken = new Set<string>();
  for (const solution of problem.solutions) {
    const category = problem.io ? undefined : categoryOf(solution);
    if (!category) {
      leftOut.push(basename(solution.path));
      continue;
    }
    const extension = isFolder(solution.path) ? "" : extname(solution.path);
    const isModule = problem.authoring !== undefined && exportsSolve(solution);
    const setAside = isModule && problem.limits.memoryBytes < NODE_ADDRESS_SPACE;
    let stem = `submissions/${setAside ? "node" : category}/${basename(solution.path, extension)}`;
    while (taken.has(stem)) stem += "_";
    taken.add(stem);
    if (isModule) {
      const setting = { role: "solution", conversation: isConversation(problem) } as const;
      const script = await standaloneScript(sandbox, problem, setting, solution.path);
      draft.add(`${stem}.js`, `// @EXPECTED_RESULTS@: ${category.toUpperCase()}\n${script}`);
      draft.lose(true, NEEDS_NODE);
      draft.lose(
        setAside,
        "TypeScript solutions are in submissions/node, which problemtools skips: it cannot start Node in so little memory.",
      );
      continue;
    }
    const files = flatProgram(solution);
    // A program with headers is a folder. So is a second one of the same name, as Java's files keep theirs,
    // and one that its grader knows by name.
    const required = Object.values(problem.graders ?? {}).find(
      ({ solutionName = "" }) => extension && extname(solutionName) === extension,
    )?.solutionName;
    const isAlone = files.size === 1 && !stem.endsWith("_") && extension !== "" && !required;
    for (const [name, bytes] of files) {
      const inFolder = (name === basename(solution.path) && required) || name;
      draft.add(isAlone ? stem + extension : join(stem, inFolder), bytes);
    }
  }
  const reason = problem.io ? "they use files" : "no folder stands for their expected result";
  draft.lose(leftOut.length > 0, `These solutions are left out, as ${reason}: ${leftOut.join(", ")}.`);
}

function categoryOf({ expected }: DeclaredSolution): string | undefined {
  const overall = expected.find(({ tests, permitted, verdict }) => !tests && (permitted ?? verdict));
  const failures = (overall?.permitted ?? overall?.verdict)?.filter((verdict) => verdict !== "AC");
  if (!overall || !failures) return undefined;
  if (failures.length === 0) return "accepted";
  if (!overall.required && !overall.verdict) return undefined;
  const kinds = Object.keys(FAILURE_FOLDERS) as (keyof typeof FAILURE_FOLDERS)[];
  const sure = failures.length > 1 ? failures.filter((verdict) => verdict !== "PA") : failures;
  const kind = kinds.find((candidate) =>
    sure.every((verdict) => ICPC_VERDICTS[candidate].some((covered) => covered === verdict)),
  );
  return kind && FAILURE_FOLDERS[kind];
}
