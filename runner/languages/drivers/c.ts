// C and C++.
import { join } from "node:path";
import { cachedValue, cacheKey } from "../../base/cache.ts";
import { scratchFolder } from "../../base/scratch.ts";
import { compileSteps, stageFiles } from "../compiler-run.ts";
import type { Compilation, Job, Launch, Recipe } from "../job.ts";
import { languageNamed, loadLanguages } from "../table.ts";
import { withLocalHeaders } from "./c-headers.ts";
import { PRELUDE, precompiledFor } from "./c-precompiled.ts";
import { asArgument, compileByTable, compilerCall, launchByTable, sourcesAmong, stagedName } from "./plain.ts";

const SANITIZER_FLAGS = [
  "-O0",
  "-g",
  "-fsanitize=address,undefined",
  "-fno-sanitize-recover=all",
  "-D_GLIBCXX_ASSERTIONS",
];
/** The leak checker needs ptrace, and a leak is no fault in a solution. */
const SANITIZER_ENV = {
  ASAN_OPTIONS: "detect_leaks=0:handle_abort=1:color=never",
  UBSAN_OPTIONS: "print_stacktrace=1:color=never",
};

export function cRecipe(job: Job): Recipe {
  const { source, options } = job;
  const name = stagedName(job);
  const given = { ...source.companions, [name]: source.bytes };
  const { files, base, includeFolders } = withLocalHeaders(given, source.folder, options.includeFolders ?? []);
  const sources = sourcesAmong(job, given).map((path) => asArgument(join(base, path)));
  const includes = includeFolders.map((path) => `-I./${path}`);
  // A precompiled header goes to every file, and was made without the program's own folders on the search path.
  const shadowsStandard =
    includes.length > 0 && Object.keys(files).some((path) => /(^|\/)([^./]+|stdc\+\+\.h|math\.h)$/.test(path));
  const mayPrecompile = job.language.family === "cpp" && sources.length === 1 && !options.sanitize && !shadowsStandard;

  async function compileAs(variant: Job, folder: string, checkOnly: boolean): Promise<Compilation> {
    const flags = codeFlags(variant);
    const [precompiled, linking] = await Promise.all([
      mayPrecompile ? precompiledFor(variant, flags, !checkOnly) : undefined,
      checkOnly ? ["-fsyntax-only", "-Wfatal-errors"] : workingOptionalFlags(variant),
    ]);
    const prelude = precompiled ? ["-Winvalid-pch", "-include", join(precompiled, PRELUDE)] : [];
    const values = { flags: [...flags, ...linking, ...includes, ...prelude], sources };
    const result = await compileByTable(variant, folder, values, precompiled ? [precompiled] : []);
    // The source's own first lines are what asked for those headers.
    return { ...result, log: result.log.replace(/(?<=from )\/.*\/prelude\.h:\d+/g, () => `${name}:1`) };
  }

  async function compile(folder: string): Promise<Compilation> {
    const result = await compileAs(job, folder, false);
    // Errors from the preprocessor and the linker are the same under every standard.
    if (result.ok || result.limit || options.sanitize || !/:\d+:\d+: error:/.test(result.log)) return result;
    const table = await loadLanguages();
    const others = job.language.otherStandards;
    const tries = await Promise.all(
      others.map((id) => compileAs({ ...job, language: languageNamed(table, id) }, folder, true)),
    );
    return { ...result, compilesAs: others[tries.findIndex(({ ok }) => ok)] };
  }

  return {
    files,
    source: join(base, name),
    settings: [...codeFlags(job), ...includes, ...sources],
    compile,
    launch: async (folder) =>
      (options.sanitize ? sanitized : (launch: Launch) => launch)(launchByTable(job, folder, "main")),
  };
}

function codeFlags({ language, options }: Job): string[] {
  return [
    ...language.flags,
    ...(options.onlineJudge === false ? [] : ["-DONLINE_JUDGE"]),
    ...(options.sanitize ? SANITIZER_FLAGS : []),
  ];
}

function sanitized(launch: Launch): Launch {
  return (limits) => {
    const command = launch(limits);
    // The sanitizers read the process's own memory map.
    return {
      ...command,
      env: { ...command.env, ...SANITIZER_ENV },
      readable: [...(command.readable ?? []), "/proc/self"],
    };
  };
}

/** Those of the table's optional flags with which an empty program links here. */
async function workingOptionalFlags(job: Job): Promise<string[]> {
  const { language, toolchain, sandbox, options } = job;
  if (options.sanitize) return [];
  return cachedValue("toolchains", cacheKey(toolchain.stamp, ...language.optionalFlags), async () => {
    using work = scratchFolder("probe");
    stageFiles(work.path, { "empty.c": Buffer.from("int main() { return 0; }\n") });
    const working: string[] = [];
    for (const flag of language.optionalFlags) {
      const { ok } = await compileSteps(sandbox, [
        compilerCall(job, work.path, ["{tool}", ...working, flag, "empty.c", "-lm"]),
      ]);
      if (ok) working.push(flag);
    }
    return working;
  });
}
