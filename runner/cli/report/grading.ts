// The report of `dicast grade`.
import { basename } from "node:path";
import { describeComparison } from "../../../checkers/index.ts";
import { formatDuration, formatSize, plural } from "../../base/units.ts";
import { VERDICT_NAMES, type Verdict } from "../../base/verdict.ts";
import { firstFailure } from "../../judge/grading.ts";
import type { Grading, TestResult } from "../../judge/result.ts";
import { errorIndex, suspiciousWarnings } from "../../languages/diagnostics.ts";
import type { Problem } from "../../problem/model.ts";
import { alignColumns } from "../table.ts";
import { paint, paintVerdict, printable } from "../terminal.ts";
import { block, evidenceLines } from "./evidence.ts";

/** With more tests than this, only failures get a line each. */
const MAX_LISTED_TESTS = 60;
const MAX_LISTED_FAILURES = 10;
const MAX_LOG_LINES = 30;
const MAX_LOG_COLUMNS = 200;
const MAX_WARNINGS = 3;
const MAX_MESSAGE_COLUMNS = 72;

function oneLine(text: string, columns = Infinity): string {
  const characters = [...printable(text).replace(/\s+/g, " ")];
  return characters.length > columns ? `${characters.slice(0, columns).join("")}…` : characters.join("");
}

function checkerName({ checker, interactor }: Problem): string {
  if (interactor) return "interactive";
  if (checker?.kind === "builtin") return describeComparison(checker.comparison);
  return checker ? basename(checker.kind === "module" ? checker.path : checker.program.path) : "no checker";
}

/** The problem and its rules, marking those that were assumed. */
export function problemHeading(problem: Problem, confined: boolean): string[] {
  const { id, title, limits, assumed = [], io } = problem;
  const rules = {
    time: formatDuration(limits.timeMs),
    memory: formatSize(limits.memoryBytes),
    checker: checkerName(problem),
  };
  const stated = Object.entries(rules).map(([what, text]) =>
    (assumed as string[]).includes(what) ? `${text} (default)` : text,
  );
  const files = io ? [`${io.input ?? "stdin"} → ${io.output ?? "stdout"}`] : [];
  const name = title === id ? id : `${id}: ${title}`;
  return [
    `${paint.bold(oneLine(name))}  ${paint.dim(oneLine([plural(problem.tests.length, "test"), ...stated, ...files].join(" · ")))}`,
    ...(confined
      ? []
      : [paint.yellow("No sandbox: times are elapsed time, and memory is neither measured nor limited.")]),
  ];
}

function usage(tests: readonly TestResult[]): [time: string, memory: string] {
  const most = (figure: (test: TestResult) => number | null): number =>
    tests.reduce((max, test) => Math.max(max, figure(test) ?? -1), -1);
  const [ms, bytes] = [most(({ cpuMs, wallMs }) => cpuMs ?? wallMs), most(({ memoryBytes }) => memoryBytes)];
  return [ms < 0 ? "" : formatDuration(ms), bytes < 0 ? "" : formatSize(bytes)];
}

function points({ score, maxScore }: Pick<Grading, "score" | "maxScore">): string {
  return `${Number(score.toFixed(2))}/${Number(maxScore.toFixed(2))}`;
}

function tally(tests: readonly TestResult[]): string {
  const counts = new Map<Verdict, number>();
  for (const { verdict } of tests) counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
  return Array.from(counts, ([verdict, count]) => `${count} ${verdict === "SKIPPED" ? "skipped" : verdict}`).join(", ");
}

function testTable({ subtasks, tests }: Problem, grading: Grading): string[] {
  const byName = new Map(grading.tests.map((test) => [test.name, test]));
  const listed = new Set<TestResult>();
  const rows = subtasks.flatMap((subtask, index) => {
    const results = subtask.tests.flatMap((name) => byName.get(name) ?? []);
    const fresh = results.filter((test) => test.verdict !== "SKIPPED" && !listed.has(test));
    for (const test of fresh) listed.add(test);
    const shown =
      tests.length <= MAX_LISTED_TESTS
        ? fresh
        : fresh.filter(({ verdict }) => verdict !== "AC").slice(0, MAX_LISTED_FAILURES);
    const indent = subtasks.length > 1 ? "  " : "";
    const lines = shown.map((test) => [
      `${indent}${paintVerdict(test.verdict)}`,
      oneLine(test.name),
      ...usage([test]),
      test.verdict === "AC" ? "" : paint.dim(oneLine(test.message, MAX_MESSAGE_COLUMNS)),
    ]);
    if (subtasks.length === 1) return lines;
    const result = grading.subtasks[index];
    const verdict = paint.bold(paintVerdict(result.verdict, result.verdict === "SKIPPED" ? "skip" : result.verdict));
    const score = result.maxScore > 0 ? `${paint.bold(points(result))}  ` : "";
    return [
      [verdict, paint.bold(oneLine(subtask.name)), ...usage(results), score + paint.dim(tally(results))],
      ...lines,
    ];
  });
  return alignColumns(rows, "llrrl").map((line) => `  ${line}`);
}

function compileErrorLines({ compileLog, message, compilesAs }: Grading): string[] {
  const log = compileLog.trimEnd()
    ? compileLog
        .trimEnd()
        .split("\n")
        .map((line) => printable(line.slice(0, MAX_LOG_COLUMNS)))
    : [];
  // Warnings may come first, and must not push the error out of sight.
  const start = log.length > MAX_LOG_LINES ? Math.max(0, errorIndex(log) - 4) : 0;
  const hidden = log.length - Math.min(MAX_LOG_LINES, log.length - start);
  // The message is the first error, perhaps with its place in front. It is repeated only to help with a long log.
  const saidAlready = hidden === 0 && compileLog.includes(message.replace(/^.*?:\d+: /, ""));
  return [
    ...log.slice(start, start + MAX_LOG_LINES),
    ...(hidden > 0 ? [paint.dim(`… and ${plural(hidden, "more line")}`)] : []),
    ...(compilesAs ? ["", `It compiles under another standard: pass --lang ${compilesAs}.`] : []),
    ...(compilesAs || saidAlready ? [] : [oneLine(message)]),
  ];
}

function warningLines({ compileLog }: Grading): string[] {
  const warnings = suspiciousWarnings(compileLog).slice(0, MAX_WARNINGS);
  return warnings.length > 0
    ? block(
        "The compiler warned",
        warnings.map((line) => oneLine(line, MAX_LOG_COLUMNS)),
      )
    : [];
}

function verdictLine(grading: Grading): string {
  const { verdict, tests } = grading;
  const details = [tally(tests), ...usage(tests)].filter(Boolean).join(" · ");
  return `${paint.bold(paintVerdict(verdict, `${verdict} ${VERDICT_NAMES[verdict]}`))}  ${paint.bold(points(grading))}  ${paint.dim(details)}`.trimEnd();
}

export function gradingLines(problem: Problem, grading: Grading): string[] {
  const heading = `${paint.bold(oneLine(grading.source))}  ${paint.dim(grading.language)}`;
  if (grading.verdict === "CE") return [heading, ...compileErrorLines(grading), "", verdictLine(grading)];
  const failure = firstFailure(grading.tests);
  const explanation = failure
    ? [
        "",
        `${paintVerdict(failure.verdict)} on ${paint.bold(oneLine(failure.name))}: ${printable(failure.message)}`,
        ...evidenceLines(failure),
        ...warningLines(grading),
      ]
    : [];
  return [heading, ...testTable(problem, grading), ...explanation, "", verdictLine(grading)];
}

/** A line for each source, when there were several. */
export function summaryLines(gradings: readonly Grading[]): string[] {
  const rows = gradings.map((grading) => {
    const failure = firstFailure(grading.tests);
    const where = failure ? paint.dim(`on ${oneLine(failure.name)}`) : "";
    return [paintVerdict(grading.verdict), points(grading), ...usage(grading.tests), oneLine(grading.source), where];
  });
  return alignColumns(rows, "lrrrll");
}
