// Bundles a problem's own TypeScript. `dicast/kit` is left for whoever loads the bundle to supply.
import { readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { cachedFolder, cacheKey } from "../base/cache.ts";
import { DicastError } from "../base/errors.ts";
import { scratchFolder } from "../base/scratch.ts";
import type { Sandbox } from "../sandbox/run.ts";
import { compileSteps } from "./compiler-run.ts";
import { esbuildCall, esbuildVersion } from "./esbuild.ts";
import { readCapped } from "./source.ts";

export interface Bundle {
  readonly folder: string;
  /** Changes when the code that the entries reach does. */
  readonly key: string;
  /** The CommonJS file for each entry. */
  readonly files: Readonly<Record<string, string>>;
}

const MODULE_FILE = /\.([cm]?[jt]s|json)$/;
/** Only modules may be imported, as only they are in the cache's key. */
const OPTIONS = [
  "--bundle",
  "--format=cjs",
  "--external:dicast/kit",
  "--sourcemap=external",
  "--loader:.txt=empty",
  "--loader:.css=empty",
];

/** With `together` there is one file, which exports a function for each entry that loads it; modules are then shared. */
export async function bundleModules(
  sandbox: Sandbox,
  root: string,
  entries: readonly string[],
  { together = false } = {},
): Promise<Bundle> {
  const modules = modulesIn(root).flatMap((path) => [path, readCapped(path)]);
  const outputOf = (index: number): string => (together ? "0.cjs" : `${index}.cjs`);
  const folder = await cachedFolder(
    "bundles",
    cacheKey(esbuildVersion, `${together}`, ...entries, "", ...modules),
    async (draft) => {
      using work = scratchFolder("bundle");
      const loaders = entries.map((entry) => `  ${JSON.stringify(entry)}: () => require(${JSON.stringify(entry)}),\n`);
      writeFileSync(join(work.path, "together.cjs"), `module.exports = {\n${loaders.join("")}};\n`);
      const inputs = together ? ["./together.cjs"] : entries;
      const call = esbuildCall(
        work.path,
        [...inputs.map((input, index) => `${index}=${input}`), ...OPTIONS, "--outdir=."],
        [root],
      );
      const { ok, log, limit } = await compileSteps(sandbox, [call]);
      if (!ok) throw new DicastError(limit ? `bundling ${root} passed the ${limit}` : withFullPaths(log, work.path));
      const codes = inputs.map((_, index) => relocate(work.path, index, join(draft, outputOf(index))));
      writeFileSync(join(draft, "key"), cacheKey(...codes));
    },
  );
  const files = Object.fromEntries(entries.map((entry, index) => [entry, join(folder, outputOf(index))]));
  return { folder, key: readFileSync(join(folder, "key"), "utf8"), files };
}

function modulesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => {
      if (entry.isDirectory()) return entry.name.startsWith(".") ? [] : modulesIn(join(folder, entry.name));
      return MODULE_FILE.test(entry.name) && !entry.name.startsWith(".") ? [join(folder, entry.name)] : [];
    })
    .sort();
}

/** Inlines the source map, with absolute paths so that it holds wherever the bundle is kept. Returns the bare code. */
function relocate(work: string, index: number, destination: string): string {
  const code = readFileSync(join(work, `${index}.js`), "utf8");
  const map = JSON.parse(readFileSync(join(work, `${index}.js.map`), "utf8")) as { sources: string[] };
  const base = pathToFileURL(`${realpathSync(work)}/`);
  const sources = map.sources.map((source) => new URL(source, base).href);
  const inline = Buffer.from(JSON.stringify({ ...map, sources })).toString("base64");
  writeFileSync(destination, `${code}//# sourceMappingURL=data:application/json;base64,${inline}\n`);
  return code;
}

function withFullPaths(log: string, work: string): string {
  return log
    .replace(/(?<=^ +)\.\.\/.*?(?=:\d+:\d+:$)/gm, (path) => resolve(work, path))
    .replace(/\n+\d+ errors?\s*$/, "")
    .trim();
}
