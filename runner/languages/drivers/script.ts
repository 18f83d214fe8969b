// TypeScript and JavaScript. A contestant's file is only transformed, never bundled: bundling would inline any file
// that it imports, answers too.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { DicastError } from "../../base/errors.ts";
import { builtFile } from "../../base/installation.ts";
import { bundleModules } from "../bundle.ts";
import { compileSteps } from "../compiler-run.ts";
import { esbuildCall, esbuildVersion } from "../esbuild.ts";
import type { Compilation, Job, Launch, Recipe } from "../job.ts";
import { nodeCommand } from "../node.ts";
import { asArgument, stagedName } from "./plain.ts";

const [COMMONJS, MODULE] = ["program.cjs", "program.mjs"];
const REQUIRE_IN_MODULE =
  'globalThis.require = process.getBuiltinModule("node:module").createRequire(import.meta.url);';
const EXPORTS_SOLVE =
  /^ {2}solve: \(\) =>|^export \{[^{}]*\bsolve\b|\bexports\.solve =|\bmodule\.exports = \{[^{}]*\bsolve\b/m;
const READS_INPUT = /\bstdin\b|\b(readFile|read)Sync\b|\bcreateReadStream\b/;

export async function scriptRecipe(job: Job): Promise<Recipe> {
  const { source, options, sandbox } = job;
  const name = stagedName(job);
  const files = { ...source.companions, [name]: source.bytes };
  const launch = (folder: string): Promise<Launch> => launchScript(job, folder);
  const settings = [esbuildVersion, builtFile(), options.entry ?? ""];
  if (options.bundleFrom === undefined || source.folder === undefined || source.companions) {
    return {
      files,
      source: name,
      settings,
      launch,
      compile: (folder) => transform(job, folder, options.entry ?? name),
    };
  }
  const entry = join(source.folder, basename(source.name));
  const bundled = await bundleModules(sandbox, options.bundleFrom, [entry]).then(
    ({ files }) => readFileSync(files[entry]),
    (error: unknown) => (error instanceof DicastError ? error : Promise.reject(error)),
  );
  if (bundled instanceof DicastError) {
    const compile = async (): Promise<Compilation> => ({ ok: false, log: bundled.message, transient: true });
    return { files, source: name, settings, launch, compile };
  }
  return {
    files: { [COMMONJS]: bundled },
    source: name,
    settings,
    launch,
    compile: async (folder) => finish(folder, COMMONJS),
  };
}

/** CommonJS takes both `import` and `require`. Only top-level await and `import.meta` need a real module. */
async function transform(job: Job, folder: string, entry: string): Promise<Compilation> {
  // A program of several files has only its own in the folder, and the compiler can read nothing else.
  const several = job.source.companions ? ["--bundle", "--external:dicast/kit"] : [];
  const attempt = (...args: string[]): Promise<Compilation> => {
    return compileSteps(job.sandbox, [
      esbuildCall(folder, [asArgument(entry), "--sourcemap=inline", ...several, ...args]),
    ]);
  };
  const first = await attempt("--format=cjs", `--outfile=${COMMONJS}`, "--log-override:empty-import-meta=error");
  if (first.ok) return finish(folder, COMMONJS);
  if (!/Top-level await|"import\.meta"/.test(first.log)) return first;
  const second = await attempt("--format=esm", `--outfile=${MODULE}`, `--banner:js=${REQUIRE_IN_MODULE}`);
  return second.ok ? finish(folder, MODULE) : second;
}

function finish(folder: string, output: string): Compilation {
  const code = readFileSync(join(folder, output), "utf8");
  const kit = JSON.stringify(builtFile("kit.cjs"));
  writeFileSync(
    join(folder, output),
    code.replace(/(?<=require\(|from )"dicast\/kit"/g, () => kit),
  );
  return { ok: true, log: "" };
}

async function launchScript({ options }: Job, folder: string): Promise<Launch> {
  const script = join(folder, existsSync(join(folder, MODULE)) ? MODULE : COMMONJS);
  const readable = [folder, builtFile("kit.cjs")];
  const code = readFileSync(script, "utf8").replace(/^\/\/# sourceMappingURL=.*/m, "");
  const harness = EXPORTS_SOLVE.test(code) && !READS_INPUT.test(code) ? await options.solveHarness?.() : undefined;
  if (!harness) return ({ memoryBytes }) => nodeCommand(script, { memoryBytes, readable });
  return ({ memoryBytes }) =>
    nodeCommand(builtFile("guests", "call-solve.cjs"), {
      memoryBytes,
      readable: [...readable, harness.script, ...harness.readable],
      args: [script, harness.script, ...harness.args],
    });
}
