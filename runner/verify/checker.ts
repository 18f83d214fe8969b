import type { Check } from "../../checkers/index.ts";
import { contentHead } from "../base/content.ts";
import { DicastError } from "../base/errors.ts";
import { decodeText } from "../base/text.ts";
import { Judge } from "../judge/judge.ts";
import type { TestResult } from "../judge/result.ts";
import { isConversation } from "../problem/authoring.ts";
import type { Problem, Test } from "../problem/model.ts";
import type { Sandbox } from "../sandbox/run.ts";
import { type Finding, listed } from "./report.ts";

const CHECKED_TESTS = 12;
const CONVERSED_TESTS = 2;

const NONSENSE: Readonly<Record<string, Buffer>> = {
  "empty output": Buffer.alloc(0),
  "garbage (words)": Buffer.from("xyzzy plugh @#$%\n".repeat(50)),
  "garbage (bytes that are not text)": Buffer.from("ff00fe1b80c30a".repeat(50), "hex"),
  "garbage (huge numbers)": Buffer.from(`-${"9".repeat(40)} `.repeat(200)),
  "garbage (nan)": Buffer.from("nan\n"),
};

type Try = (output: Buffer, tests: readonly Test[]) => Promise<(Check | TestResult)[]>;

function spread<T>(items: readonly T[], most: number): T[] {
  const step = Math.max(1, items.length / most);
  return items.filter((_, index) => Math.floor(index / step) !== Math.floor((index - 1) / step));
}

function hasEmptyAnswer({ answer }: Test): boolean {
  return answer !== undefined && decodeText(contentHead(answer, 4096)).trim() === "";
}

async function findingsOf(problem: Problem, who: string, tests: readonly Test[], attempt: Try): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [what, output] of Object.entries(NONSENSE)) {
    const tried = output.length > 0 ? tests : tests.filter((test) => !hasEmptyAnswer(test));
    const results = await attempt(output, tried);
    const where = (verdict: string): string[] =>
      tried.filter((_, index) => results[index].verdict === verdict).map(({ name }) => name);
    const report = (level: Finding["level"], message: string): void => {
      findings.push({ level, topic: "checker", message: `${who} ${message}` });
    };
    // Another judge's package may rest on a lenient checker, and its maintainer may not be at hand.
    const level = problem.authoring || where("AC").length === tried.length ? "error" : "warning";
    const fault = results.find(({ verdict }) => verdict === "JE");
    if (where("AC").length > 0) report(level, `accepts ${what} on ${listed(where("AC"), 3)}`);
    else if (fault) report(level, `fails on ${what}, where it should say WA: ${fault.message}`);
    else if (where("PA").length > 0) report("warning", `gives credit for ${what} on ${listed(where("PA"), 3)}`);
    if (findings.length > 1) break;
  }
  return findings;
}

/** Offers the problem's own checker or interactor output that cannot be right. */
export async function lenientChecker(sandbox: Sandbox, problem: Problem, judge: Judge): Promise<Finding[]> {
  const who = problem.interactor ? "the interactor" : "the checker";
  if (!isConversation(problem)) {
    const custom = problem.tests.filter((test) => (test.checker ?? problem.checker)?.kind !== "builtin");
    const check: Try = (output, tests) => Promise.all(tests.map((test) => judge.check(test, output)));
    return findingsOf(problem, who, spread(custom, CHECKED_TESTS), check);
  }
  // A conversation needs a program, and one that no grader drives.
  await using plain = new Judge(sandbox, { ...problem, graders: undefined, families: undefined });
  return await findingsOf(problem, who, spread(problem.tests, CONVERSED_TESTS), async (output, tests) => {
    const code = `require("fs").writeSync(1, Buffer.from("${output.toString("hex")}", "hex"));`;
    const build = await plain.build({ name: "nonsense.js", bytes: Buffer.from(code) });
    if (!build.ok) throw new DicastError(`a program to try ${who} with did not build: ${build.message}`);
    return plain.run(build.program, tests);
  });
}
