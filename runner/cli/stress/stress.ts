import { parseDuration } from "../../base/units.ts";
import { stress } from "../../library/stress.ts";
import { splitArguments } from "../arguments.ts";
import type { JudgingOptions } from "../options.ts";
import { clearProgress, showProgress } from "../progress.ts";
import { engineFrom, overridesFrom } from "../settings.ts";
import { EXIT, print, printJson } from "../terminal.ts";
import { progressLine, resultLines } from "./report.ts";

export interface StressCommandOptions extends JudgingOptions {
  readonly against?: string;
  readonly input?: string;
  readonly gen?: string;
  readonly cases?: string;
  readonly duration?: string;
  readonly seed?: string;
  readonly slow?: boolean;
  readonly keep?: boolean;
  readonly sanitize: boolean;
}

/** The same search for one source: its words, with those that change nothing in the finding left out. */
function replayWords(problem: string | undefined, source: string, options: StressCommandOptions): string[] {
  const { against, input, gen, timeLimit, memoryLimit, checker, lang, io, include = [] } = options;
  const given = Object.entries({
    against,
    input,
    gen,
    "time-limit": timeLimit,
    "memory-limit": memoryLimit,
    checker,
    lang,
    io,
  });
  return [
    ...(problem === undefined ? [] : [problem]),
    source.startsWith("-") ? `./${source}` : source,
    ...given.flatMap(([name, value]) => (value === undefined ? [] : [`--${name}`, value])),
    ...include.flatMap((folder) => ["--include", folder]),
    ...(options.sandbox ? [] : ["--no-sandbox"]),
  ];
}

const numberFrom = (text: string | undefined) => (text === undefined ? undefined : Number(text.trim() || Number.NaN));

export async function stressCommand(args: readonly string[], options: StressCommandOptions): Promise<void> {
  const call = splitArguments(args, "stress");
  const { against, input, gen, slow, keep, sanitize } = options;
  const results = await stress({
    ...call,
    ...engineFrom(options),
    ...overridesFrom(options),
    ...{ against, input, gen, slow, keep, sanitize },
    durationMs: options.duration === undefined ? undefined : parseDuration(options.duration),
    seed: numberFrom(options.seed),
    cases: numberFrom(options.cases),
    language: options.lang,
    onEvent: (event) => showProgress(() => progressLine(event)),
  }).finally(clearProgress);
  process.exitCode = results.some(({ found, verdict }) => found || verdict === "CE") ? EXIT.solutionFailed : EXIT.ok;
  for (const [index, result] of results.entries()) {
    const replay = slow ? undefined : replayWords(call.problem, result.source, options);
    if (options.json) printJson(result);
    else print([...(index > 0 ? [""] : []), ...resultLines(result, replay)].join("\n"));
  }
}
