import { readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { cachedFolder, cacheKey } from "../base/cache.ts";
import { DicastError } from "../base/errors.ts";
import { hold } from "../base/eviction.ts";
import { scratchFolder } from "../base/scratch.ts";
import { decodeText } from "../base/text.ts";
import { formatSize } from "../base/units.ts";
import type { RunLimits, Sandbox } from "../sandbox/run.ts";
import { harvest, stageFiles } from "./compiler-run.ts";
import { firstError } from "./diagnostics.ts";
import { plainRecipe } from "./drivers/plain.ts";
import { inspectExecutable } from "./elf.ts";
import type { Compilation, Job, Recipe } from "./job.ts";
import type { Build, BuildOptions, Program, Source } from "./program.ts";
import { withoutUtf16 } from "./source.ts";
import { type Language, pickLanguage } from "./table.ts";
import { findToolchain } from "./toolchain.ts";

const DRIVERS = {
  plain: plainRecipe,
  c: async (job: Job) => (await import("./drivers/c.ts")).cRecipe(job),
  java: async (job: Job) => (await import("./drivers/java.ts")).javaRecipe(job),
  python: async (job: Job) => (await import("./drivers/python.ts")).pythonRecipe(job),
  script: async (job: Job) => (await import("./drivers/script.ts")).scriptRecipe(job),
};
/** Raise it when the way that builds are made or stored changes. */
const CACHE_FORMAT = "3";

class Transient extends Error {
  constructor(readonly compilation: Compilation) {
    super("the compilation is not to be cached");
  }
}

/** Compiles a source, or finds it in the cache. A source that does not compile is a result; a missing compiler throws. */
export async function compile(sandbox: Sandbox, given: Source, options: BuildOptions = {}): Promise<Build> {
  const source = { ...given, bytes: withoutUtf16(given.bytes) };
  const language = await pickLanguage(source, options.preferred);
  if (source.folder) sandbox.hide(source.folder);
  const job: Job = { sandbox, source, language, options, toolchain: await findToolchain(language) };
  const recipe = await DRIVERS[language.driver](job);
  const files = Object.entries(recipe.files).flat();
  // An unconfined compiler could have read anything, so its builds are kept apart.
  const key = cacheKey(
    CACHE_FORMAT,
    `${sandbox.confined}`,
    JSON.stringify(language),
    job.toolchain.stamp,
    ...recipe.settings,
    "",
    ...files,
  );
  const { entry, compilation } = await cachedBuild(key, recipe);
  const folder = compilation.ok ? join(entry, "program") : "";
  const withUserName = renamer(recipe.source, source.name, folder);
  const log = withUserName(compilation.log);
  if (!compilation.ok) {
    const message = compilation.limit ? `the compiler passed its ${compilation.limit}` : firstError(log, source.name);
    return { ok: false, language: language.id, log, message, compilesAs: compilation.compilesAs };
  }
  const launch = await recipe.launch(folder);
  const program: Program = {
    language: language.id,
    family: language.family,
    name: source.name,
    key,
    folder,
    staticBytes: inspectExecutable(join(folder, "main"))?.staticBytes ?? 0,
    outOfMemory: language.outOfMemory === undefined ? undefined : new RegExp(language.outOfMemory),
    command(limits, args = []) {
      requireRoom(language, limits);
      const command = launch(limits);
      return args.length === 0 ? command : { ...command, argv: [...command.argv, ...args] };
    },
    readable: (stderr) => withUserName(decodeText(stderr)),
  };
  // Builds are many, so one is held only while its program can still be run.
  hold(entry, launch);
  return { ok: true, language: language.id, log, program };
}

async function cachedBuild(key: string, recipe: Recipe): Promise<{ entry: string; compilation: Compilation }> {
  try {
    const entry = await cachedFolder("builds", key, (draft) => build(recipe, draft), { held: false });
    return { entry, compilation: JSON.parse(readFileSync(join(entry, "result.json"), "utf8")) as Compilation };
  } catch (error) {
    if (error instanceof Transient) return { entry: "", compilation: error.compilation };
    throw error;
  }
}

async function build(recipe: Recipe, draft: string): Promise<void> {
  using work = scratchFolder("build");
  stageFiles(work.path, recipe.files);
  const compiled = await recipe.compile(work.path);
  const compilation = { ...compiled, log: compiled.log.replaceAll(`${work.path}/`, "") };
  if (compilation.transient) throw new Transient(compilation);
  if (compilation.ok)
    harvest(work.path, join(draft, "program"), (name) => !name.startsWith(".") && !name.endsWith(".o"));
  writeFileSync(join(draft, "result.json"), JSON.stringify(compilation));
}

function requireRoom({ name, minMemory }: Language, { memoryBytes }: RunLimits): void {
  if (memoryBytes >= minMemory) return;
  throw new DicastError(
    `${name} cannot start within a memory limit of ${formatSize(memoryBytes)}`,
    `It needs at least ${formatSize(minMemory)}: raise the limit.`,
  );
}

/** Turns the name under which a source was compiled back into the user's. */
function renamer(staged: string, name: string, folder: string): (text: string) => string {
  const escaped = [staged, basename(staged)].map((path) => path.replace(/[^\w/]/g, "\\$&")).join("|");
  // The path in front is that of the cache, or of the folder in which it was compiled.
  const pattern = new RegExp(`(?<![\\w./-])(?:\\./|/\\S{0,500}/build-\\d+/)?(?:${escaped})\\b`, "g");
  // Node gives real paths, which differ when the cache lies behind a link.
  const homes = folder ? [folder, realpathSync(folder)].sort((left, right) => right.length - left.length) : [];
  const prefixes = homes.flatMap((home) => [`file://${home}/`, `${home}/`]);
  return (text) => prefixes.reduce((rest, prefix) => rest.replaceAll(prefix, ""), text).replace(pattern, () => name);
}
