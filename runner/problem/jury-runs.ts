import { basename } from "node:path";
import { cleanText } from "../../checkers/index.ts";
import { type Content, readContent } from "../base/content.ts";
import { DicastError } from "../base/errors.ts";
import type { BuildOptions, Program, Source } from "../languages/program.ts";
import { discardFiles } from "../sandbox/index.ts";
import type { RunFacts, RunLimits, RunRequest, Slot } from "../sandbox/run.ts";
import { shownPath } from "./host/source-lines.ts";
import { juryFailure, jurySource } from "./jury-program.ts";
import type { JuryProgram, Problem } from "./model.ts";

const STDERR_SHOWN = 600;

/** One of the problem's own programs, built. */
export interface JuryTool {
  /** For messages: `the validator`. */
  readonly who: string;
  readonly source: JuryProgram;
  readonly program: Program;
  readonly limits: RunLimits;
}

type Call = Pick<RunRequest, "stdin" | "place" | "collect"> & { readonly args?: readonly string[] };

/** A test's bytes as a program is given them. */
export function testBytes({ binary }: Problem, content: Content): Uint8Array {
  const cleaned = binary ? undefined : cleanText(content);
  return cleaned ? Buffer.concat([...cleaned]) : readContent(content);
}

function runTool(slot: Slot, { source, program, limits }: JuryTool, { args = [], ...files }: Call): Promise<RunFacts> {
  return slot.run({ ...program.command(limits, [...(source.args ?? []), ...args]), ...files, limits });
}

function lastWords({ program }: JuryTool, said: Uint8Array): string {
  const text = program.readable(said).trim();
  return text.length > STDERR_SHOWN ? `...${text.slice(-STDERR_SHOWN)}` : text;
}

function faultOf({ who, source, program, limits }: JuryTool, facts: RunFacts): DicastError {
  return new DicastError(`${shownPath(source.path)}: ${who} ${juryFailure(facts, program, limits, 0)}`);
}

/** What the judge is given for one of the problem's own solutions, whose TypeScript may import the problem's. */
export function solutionSource(problem: Problem, solution: JuryProgram): { source: Source; build: BuildOptions } {
  const { source, build } = jurySource(solution);
  return { source, build: problem.authoring ? { ...build, bundleFrom: problem.folder } : build };
}

/** What a generator or reference wrote. Throws unless it ended well. */
export async function outputOf(slot: Slot, tool: JuryTool, call: Call): Promise<Uint8Array> {
  const facts = await runTool(slot, tool, call);
  try {
    if (facts.stop !== null || facts.exitCode !== 0) throw faultOf(tool, facts);
    return readContent(facts.collected[call.collect?.[0] ?? ""] ?? facts.stdout);
  } finally {
    discardFiles(facts);
  }
}

/** Why a validator refuses an input; undefined when it does not. A failed assertion counts as refusing. */
export async function validatorObjection(
  slot: Slot,
  tool: JuryTool,
  validStatus: number,
  call: Call,
): Promise<string | undefined> {
  const facts = await runTool(slot, tool, call);
  try {
    if (facts.stop !== null) throw faultOf(tool, facts);
    if (facts.exitCode === validStatus) return undefined;
    const words = lastWords(tool, facts.stderr) || lastWords(tool, readContent(facts.stdout).subarray(-STDERR_SHOWN));
    const name = basename(tool.source.path);
    return words ? `${name}: ${words}` : `${name} ended with ${facts.signal ?? `status ${facts.exitCode}`}`;
  } finally {
    discardFiles(facts);
  }
}
