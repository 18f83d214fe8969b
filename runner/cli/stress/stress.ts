import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { DicastError } from "../../base/errors.ts";
import { parseDuration } from "../../base/units.ts";
import { openProblem } from "../../judge/judge.ts";
import { isZip } from "../../problem/formats/detect.ts";
import { looseProblem, readTestsBeside, SETTINGS_FILE } from "../../problem/loose.ts";
import type { Problem } from "../../problem/model.ts";
import { enclosingProblem, locateProblem } from "../../problem/native/locate.ts";
import { withOverrides } from "../../problem/overrides.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import { stress } from "../../stress/stress.ts";
import type { JudgingOptions } from "../options.ts";
import { clearProgress, showProgress } from "../progress.ts";
import { overridesFrom, withSandbox } from "../settings.ts";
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

function splitArguments([first, ...rest]: readonly string[]): { problem?: string; sources: readonly string[] } {
  if (statSync(first, { throwIfNoEntry: false })?.isFile() && !isZip(first)) return { sources: [first, ...rest] };
  if (rest.length > 0) return { problem: first, sources: rest };
  if (!existsSync(first) && !locateProblem(first)) return { sources: [first] };
  throw new DicastError(`name a source to stress on ${first}`);
}

/** With no problem named: the one that we are in, or else the limits and checker of the tests beside the source. */
async function problemFor(
  sandbox: Sandbox,
  named: string | undefined,
  source: string,
  options: StressCommandOptions,
): Promise<Problem> {
  const overrides = overridesFrom(options);
  const reference = named ?? (options.against === undefined ? enclosingProblem() : undefined);
  if (reference !== undefined) return openProblem(sandbox, reference, { ...overrides, tests: false });
  const beside = await readTestsBeside(source).catch((error) => {
    // The tests themselves are not needed, so an input that lacks its answer is no obstacle. Bad settings are.
    if (!(error instanceof DicastError) || error.message.includes(SETTINGS_FILE)) throw error;
    return looseProblem(dirname(resolve(source)), []);
  });
  return withOverrides({ ...beside, tests: [] }, overrides);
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
  const { problem: named, sources } = splitArguments(args);
  const { against, input, gen, slow, keep, sanitize } = options;
  const durationMs = options.duration === undefined ? undefined : parseDuration(options.duration);
  await withSandbox(options, async (sandbox) => {
    const problem = await problemFor(sandbox, named, sources[0], options);
    const results = await stress(sandbox, problem, sources, {
      ...{ against, input, gen, slow, keep, sanitize, durationMs },
      seed: numberFrom(options.seed),
      cases: numberFrom(options.cases),
      language: options.lang,
      build: { includeFolders: overridesFrom(options).includeFolders },
      onEvent: (event) => showProgress(() => progressLine(event)),
    });
    clearProgress();
    process.exitCode = results.some(({ found, verdict }) => found || verdict === "CE") ? EXIT.solutionFailed : EXIT.ok;
    for (const [index, result] of results.entries()) {
      const replay = slow ? undefined : replayWords(named, result.source, options);
      if (options.json) printJson(result);
      else print([...(index > 0 ? [""] : []), ...resultLines(result, problem, replay)].join("\n"));
    }
  });
}
