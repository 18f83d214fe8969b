// Building and running a problem's own programs: checkers, interactors, validators, generators and solutions.
import { dirname, join } from "node:path";
import { DicastError } from "../base/errors.ts";
import { formatDuration, formatSize, GiB } from "../base/units.ts";
import { compile } from "../languages/compile.ts";
import { inspectExecutable } from "../languages/elf.ts";
import type { BuildOptions, Program, Source } from "../languages/program.ts";
import { readSource } from "../languages/source.ts";
import type { RunFacts, RunLimits, Sandbox } from "../sandbox/run.ts";
import { isFile, isFolder } from "./formats/files.ts";
import type { JuryProgram } from "./model.ts";

const JURY_LIMITS: RunLimits = { cpuMs: 30_000, wallMs: 31_000, memoryBytes: 2 * GiB, outputBytes: GiB };

const MAX_LOG_LINES = 20;

export function juryLimits({ timeMs }: JuryProgram): RunLimits {
  return timeMs === undefined ? JURY_LIMITS : { ...JURY_LIMITS, cpuMs: timeMs, wallMs: timeMs + 1000 };
}

/** What the compiler, or the judge, is given for one of the problem's programs. */
export function jurySource({ path, language, includeFolders, entry }: JuryProgram): {
  source: Source;
  build: BuildOptions;
} {
  const source = readSource(path, language);
  const isCompanion = entry !== undefined && Object.hasOwn(source.companions ?? {}, entry);
  return { source, build: { includeFolders, ...(isCompanion && { entry }) } };
}

const built = new WeakMap<JuryProgram, Promise<Program>>();

/** `path` is a source, a folder of them, a folder with `build` or `run` scripts, or an executable. */
export function buildJuryProgram(sandbox: Sandbox, jury: JuryProgram): Promise<Program> {
  const program = built.get(jury) ?? build(sandbox, jury).then(withOwnFolder);
  built.set(jury, program);
  program.catch(() => built.delete(jury));
  return program;
}

/** Checkers make and delete temporary files. */
function withOwnFolder(program: Program): Program {
  return { ...program, command: (limits, args) => ({ ...program.command(limits, args), managesFolder: true }) };
}

async function build(sandbox: Sandbox, jury: JuryProgram): Promise<Program> {
  const { path } = jury;
  const isScripted = isFolder(path)
    ? ["build", "run"].some((name) => isFile(join(path, name)))
    : inspectExecutable(path);
  if (isScripted) return (await import("./scripted-program.ts")).buildScripted(sandbox, path);
  const { source, build: options } = jurySource(jury);
  // Under ONLINE_JUDGE, testlib.h behaves as on one particular site.
  const result = await compile(sandbox, source, { ...options, onlineJudge: false });
  if (result.ok) return result.program;
  if (/testlib\.h: No such file/.test(result.log)) {
    throw new DicastError(
      `${path} needs testlib.h`,
      `Put it in ${dirname(source.name)}, or name its folder with --include.`,
    );
  }
  throw new DicastError(`${path} does not compile: ${result.message}`, firstLines(result.log));
}

export function firstLines(log: string): string {
  return log.trim().split("\n", MAX_LOG_LINES).join("\n");
}

/** How a run ended, if that was not by exiting: the rest of a sentence that starts with the program's name. */
export function abnormalEnd({ stop, signal }: RunFacts, limits: RunLimits): string | undefined {
  if (stop === "cpu") return `was still running after ${formatDuration(limits.cpuMs)}`;
  if (stop === "wall") return `was still waiting after ${formatDuration(limits.wallMs)}`;
  if (stop === "memory" || stop === "allocation") return `needed more than ${formatSize(limits.memoryBytes)} of memory`;
  if (stop === "output") return `wrote more than ${formatSize(limits.outputBytes)}`;
  if (stop === "cancelled") return "did not end when the solution had";
  if (stop) return `used too many ${stop}`;
  return signal ? `crashed with ${signal}` : undefined;
}

/** Why a run that should have exited with `status` did not, with what it said on stderr. */
export function juryFailure(facts: RunFacts, program: Program, limits: RunLimits, status: number): string | undefined {
  const how =
    abnormalEnd(facts, limits) ?? (facts.exitCode === status ? undefined : `exited with status ${facts.exitCode}`);
  return how && [how, firstLines(program.readable(facts.stderr))].filter(Boolean).join(": ");
}
