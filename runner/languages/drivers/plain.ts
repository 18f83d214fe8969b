// Builds and runs a source just as the table says. The other drivers adjust this one.
import { writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { cachedFolder, cacheKey, cacheRoot } from "../../base/cache.ts";
import { readContent } from "../../base/content.ts";
import { DicastError } from "../../base/errors.ts";
import { announce } from "../../base/notices.ts";
import { scratchFolder } from "../../base/scratch.ts";
import { decodeText } from "../../base/text.ts";
import { MiB } from "../../base/units.ts";
import { type CompilerCall, compileSteps, harvest, PREPARE_LIMITS, runCompiler, stageFiles } from "../compiler-run.ts";
import { inspectExecutable } from "../elf.ts";
import type { Compilation, Files, Job, Launch, Recipe } from "../job.ts";
import { fillEnvironment, fillWords, type Values } from "../placeholders.ts";

/** The most that the JVM accepts. */
const MAX_STACK_MB = 1024;
/** Even a static program loads a named locale from here. */
const LOCALES = "/usr/lib/locale";

/** Every source is compiled under one name, so that odd characters in the user's cannot reach a command line. */
export function stagedName({ source, language }: Job): string {
  const plain = `main${language.extensions[0]}`;
  return (
    source.stagedAs ?? (Object.hasOwn(source.companions ?? {}, plain) ? `solution${language.extensions[0]}` : plain)
  );
}

/** As arguments: the files that are in the job's language. */
export function sourcesAmong({ language }: Job, files: Files): string[] {
  return Object.keys(files)
    .filter((name) => language.extensions.includes(extname(name)))
    .map(asArgument);
}

export function asArgument(path: string): string {
  return /^[-@]/.test(path) ? `./${path}` : path;
}

export function plainRecipe(job: Job): Recipe {
  const source = stagedName(job);
  const files = { ...job.source.companions, [source]: job.source.bytes };
  const main = job.options.entry ?? source;
  return {
    files,
    source,
    settings: [main],
    compile: (folder) => compileByTable(job, folder, { source: asArgument(main), sources: sourcesAmong(job, files) }),
    launch: async (folder) => launchByTable(job, folder, main),
  };
}

export async function compileByTable(
  job: Job,
  folder: string,
  values: Values,
  readable: readonly string[] = [],
): Promise<Compilation> {
  const prepared = job.language.prepare && (await prepare(job));
  const steps = job.language.compile.map((words) => ({
    ...compilerCall(job, folder, words, { ...values, prepared: prepared ?? "" }),
    readable: prepared ? [...readable, prepared] : readable,
  }));
  return compileSteps(job.sandbox, steps);
}

export function compilerCall(
  { language, toolchain }: Job,
  folder: string,
  words: readonly string[],
  given: Values = {},
): CompilerCall {
  const values = { tool: toolchain.tool, prefix: toolchain.prefix, flags: language.flags, folder, ...given };
  const env = { LC_ALL: language.env.LC_ALL ?? "C", ...fillEnvironment(language.compileEnv, values) };
  return { toolchain, folder, env, argv: fillWords(words, values) };
}

export function launchByTable({ language, toolchain }: Job, folder: string, main: string, extra: Values = {}): Launch {
  const fixed = { skipSite: [], ...extra, tool: toolchain.tool, prefix: toolchain.prefix, program: folder, main };
  const [executable] = fillWords(language.run, fixed);
  const standsAlone = executable.startsWith(folder) && inspectExecutable(executable)?.dynamic === false;
  return ({ memoryBytes }) => {
    const memoryMB = Math.floor(memoryBytes / MiB);
    const values = {
      ...fixed,
      memoryMB: String(memoryMB),
      heapMB: String(memoryMB - Math.ceil(language.runtimeMemory / MiB)),
      stackMB: String(Math.min(memoryMB, MAX_STACK_MB)),
    };
    return {
      argv: fillWords(language.run, values),
      env: fillEnvironment(language.env, values),
      toolchain: standsAlone ? [LOCALES] : toolchain.reads,
      readable: [folder],
    };
  };
}

/** The language's one-off set-up, whose result every compilation may read. */
function prepare(job: Job): Promise<string> {
  const { language, toolchain, sandbox } = job;
  const { files = {}, command = [], output, optional } = language.prepare ?? {};
  const key = cacheKey(toolchain.stamp, JSON.stringify([language.prepare, language.flags, language.compileEnv]));
  return cachedFolder("prepared", key, async (draft) => {
    announce(`Setting up ${language.name} (once).`);
    using work = scratchFolder("prepare");
    stageFiles(work.path, Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
    const facts = await runCompiler(sandbox, { ...compilerCall(job, work.path, command), limits: PREPARE_LIMITS });
    if (facts.exitCode !== 0) {
      if (optional && !facts.stop) return;
      throw new DicastError(`cannot set up ${language.name}: ${decodeText(facts.stderr).trim() || facts.stop}`);
    }
    harvest(work.path, draft);
    if (!output) return;
    const home = join(cacheRoot(), "prepared", key);
    writeFileSync(join(draft, output), decodeText(readContent(facts.stdout)).replaceAll(work.path, home));
  });
}
