import type { Grading, GradingEvent } from "../../judge/result.ts";
import { type GradeEvent, grade } from "../../library/grade.ts";
import type { Problem } from "../../problem/model.ts";
import { type Call, splitArguments } from "../arguments.ts";
import type { JudgingOptions } from "../options.ts";
import { clearProgress, showProgress } from "../progress.ts";
import { gradingLines, problemHeading, summaryLines } from "../report/grading.ts";
import { engineFrom, overridesFrom } from "../settings.ts";
import { EXIT, paint, print, printable, printJson } from "../terminal.ts";

export interface GradeOptions extends JudgingOptions {
  readonly all?: boolean;
  readonly watch?: boolean;
}

const BAR_WIDTH = 24;

export async function gradeCommand(args: readonly string[], options: GradeOptions): Promise<void> {
  const call = splitArguments(args, "grade");
  if (!options.watch) return gradeAndReport(call, options);
  await (await import("../watch.ts")).watch(call.sources, (signal) => gradeAndReport(call, options, signal));
}

async function gradeAndReport(call: Call, options: GradeOptions, signal?: AbortSignal): Promise<void> {
  const progress = new Map<string, GradingEvent>();
  const status = (): string => Array.from(progress.values(), progressLine).join("\n");
  let shown: Problem | undefined;
  let worst: number = EXIT.ok;

  function onEvent(event: GradeEvent): void {
    if (event.type !== "graded") {
      progress.set(event.source, event);
      return;
    }
    const { problem, grading } = event;
    progress.delete(grading.source);
    clearProgress();
    const heading = problem === shown ? [] : [...problemHeading(problem, options.sandbox), ""];
    if (options.json) printJson(grading);
    else print([...(shown ? [""] : []), ...heading, ...gradingLines(problem, grading)].join("\n"));
    shown = problem;
    worst = Math.max(worst, exitStatus(grading));
    process.exitCode = worst;
    showProgress(status);
  }

  const settings = { ...engineFrom(options), ...overridesFrom(options), all: options.all, language: options.lang };
  showProgress(status);
  const gradings = await grade({ ...call, ...settings, signal, onEvent }).finally(clearProgress);
  if (gradings.length > 1 && !options.json) print(["", ...summaryLines(gradings)].join("\n"));
}

function exitStatus({ verdict, tests }: Grading): number {
  if (tests.some((test) => test.verdict === "JE")) return EXIT.fault;
  return verdict === "AC" ? EXIT.ok : EXIT.solutionFailed;
}

function progressLine(event: GradingEvent): string {
  const source = printable(event.source);
  if (event.type === "compiling") return `${source}  ${paint.dim("compiling…")}`;
  const filled = Math.round((BAR_WIDTH * event.done) / event.total);
  return `${source}  ${paint.cyan("━".repeat(filled))}${paint.dim("━".repeat(BAR_WIDTH - filled))} ${event.done}/${event.total}`;
}
