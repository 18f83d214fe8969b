import { resolve } from "node:path";
import { formatDuration, plural } from "../../base/units.ts";
import type { SubtaskResult } from "../../judge/result.ts";
import type { Finding, SolutionRow, Verification } from "../../verify/report.ts";
import { verifyProblem } from "../../verify/verify.ts";
import type { EngineOptions } from "../options.ts";
import { clearProgress, showProgress } from "../progress.ts";
import { withSandbox } from "../settings.ts";
import { alignColumns } from "../table.ts";
import { EXIT, paint, paintVerdict, print, printable, printJson } from "../terminal.ts";
import { forEachProblem } from "./selection.ts";

/** Packages that score each test apart have a subtask for each. */
const MAX_COLUMNS = 12;
const MAX_FINDINGS_ON_TOPIC = 15;
const COLOURS = { error: paint.red, warning: paint.yellow, note: paint.dim };

interface VerifyOptions extends EngineOptions {
  readonly include?: string[];
  readonly all?: boolean;
  readonly strict?: boolean;
}

function points(score: number): string {
  return String(Number(score.toFixed(2)));
}

function cell({ verdict, score, maxScore }: SubtaskResult): string {
  if (verdict === "SKIPPED") return paint.dim("-");
  return paintVerdict(verdict, score > 0 && score < maxScore ? `${verdict} ${points(score)}` : verdict);
}

function matrixLines(rows: readonly SolutionRow[]): string[] {
  const names = rows.find(({ subtasks }) => subtasks.length > 0)?.subtasks.map(({ name }) => name) ?? [];
  const columns = names.length > 1 && names.length <= MAX_COLUMNS ? names : undefined;
  const heading = ["", "solution", ...(columns ?? ["verdict"]).map(printable), "score", "slowest"];
  const body = rows.map(({ solution, verdict, score, slowestMs, subtasks, asDeclared }) => [
    asDeclared ? paint.green("✓") : paint.red("✗"),
    printable(solution.replace(/^(solutions|submissions)\//, "")),
    ...(columns?.map((_, index) => (subtasks[index] ? cell(subtasks[index]) : paintVerdict(verdict))) ?? [
      paintVerdict(verdict),
    ]),
    points(score),
    slowestMs === null ? "" : formatDuration(slowestMs),
  ]);
  return alignColumns([heading.map((text) => paint.dim(text)), ...body], `${"l".repeat(heading.length - 2)}rr`);
}

function findingLines(findings: readonly Finding[]): string[] {
  const counts = new Map<string, number>();
  const lines = findings.flatMap(({ level, topic, message }) => {
    const count = (counts.get(level + topic) ?? 0) + 1;
    counts.set(level + topic, count);
    if (count > MAX_FINDINGS_ON_TOPIC) return [];
    return `${COLOURS[level](`${level}:`)} ${printable(message).replaceAll("\n", "\n  ")}`;
  });
  const hidden = findings.length - lines.length;
  return hidden > 0 ? [...lines, paint.dim(`${hidden} more, which --json lists`)] : lines;
}

function printVerification({ problem, ok, tests, findings, solutions }: Verification): void {
  const counts = (["error", "warning"] as const).flatMap((level) => {
    const count = findings.filter((finding) => finding.level === level).length;
    return count > 0 ? plural(count, level) : [];
  });
  print(`${paint.bold(printable(problem))}: ${plural(tests, "test")}, ${plural(solutions.length, "solution")}`);
  for (const line of [...(solutions.length > 0 ? matrixLines(solutions) : []), ...findingLines(findings)]) print(line);
  const outcome = ok ? paint.green("verified") : paint.red("not verified");
  print(`${printable(problem)} is ${outcome}${counts.length > 0 ? ` (${counts.join(", ")})` : ""}`);
}

export async function verify(named: readonly string[], options: VerifyOptions): Promise<void> {
  const includeFolders = options.include?.map((folder) => resolve(folder));
  let first = true;
  await withSandbox(options, (sandbox) =>
    forEachProblem(named, options, async (idOrPath) => {
      const onStep = (step: string): void => showProgress(() => paint.dim(printable(step)));
      const found = await verifyProblem(sandbox, idOrPath, { includeFolders, all: options.all, onStep });
      const ok = found.ok && !(options.strict && found.findings.some(({ level }) => level === "warning"));
      clearProgress();
      if (!ok) process.exitCode = EXIT.fault;
      if (options.json) return printJson({ ...found, ok });
      if (!first) print();
      first = false;
      printVerification({ ...found, ok });
    }),
  );
}
