// Makes dist/. It runs from the package's root.
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { execa } from "execa";
import { compileLauncher } from "../sandbox/launcher-binary.ts";
import { writeSchemas } from "./schemas.ts";

/** These find files of their own at run time, or are loaded so rarely that bundling gains nothing. */
const UNBUNDLED = ["esbuild", "@photostructure/sqlite", "bullmq", "ioredis", "playwright-core"];

const CROSS_COMPILERS = { x64: "x86_64-linux-gnu-gcc", arm64: "aarch64-linux-gnu-gcc" };

const sources = readdirSync("runner", { recursive: true, encoding: "utf8" })
  .filter((path) => !path.includes("fixtures"))
  .map((path) => join("runner", path));

/** Entry points by name: `runner/a/b.guest.ts` is the guest `b`. */
function entries(suffix: RegExp): Record<string, string> {
  return Object.fromEntries(
    sources.filter((path) => suffix.test(path)).map((path) => [basename(path).replace(suffix, ""), path]),
  );
}

const common: BuildOptions = { bundle: true, logLevel: "warning", platform: "node", target: "node20.19" };

/** Split, so that only the code that is used gets loaded. */
const nodeProgram: BuildOptions = {
  ...common,
  format: "esm",
  splitting: true,
  external: UNBUNDLED,
  minifyWhitespace: true,
  minifySyntax: true,
  // Bundled CommonJS packages call `require` for Node's own modules.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
};

/** A launcher that cannot be built here is compiled on first use instead. A tarball gets one for each architecture. */
async function buildLaunchers(): Promise<void> {
  cpSync("runner/sandbox/launcher", "dist/launcher-source", { recursive: true });
  const isPacking = ["pack", "publish"].includes(process.env.npm_command ?? "");
  const compilers = {
    ...(isPacking && CROSS_COMPILERS),
    ...(process.platform === "linux" && { [process.arch]: "cc" }),
  };
  for (const [architecture, compiler] of Object.entries(compilers)) {
    const complaint = await compileLauncher(compiler, "dist/launcher-source", `dist/launcher-${architecture}`);
    if (complaint) console.warn(`The launcher for ${architecture} was not built: ${complaint}`);
  }
}

/** For editors and for programs that embed dicast. Finding type errors is `npm run typecheck`'s job. */
async function emitTypes(): Promise<void> {
  await execa("tsc", ["--project", "runner/build/tsconfig.types.json"], { preferLocal: true, reject: false });
}

// Inside the checkout, npx runs the prepare script before every command.
if (process.env.npm_command === "exec" && existsSync("dist/dicast.cjs")) process.exit();

rmSync("dist", { recursive: true, force: true });
writeSchemas("dist/schemas");
cpSync("runner/problem/templates", "dist/templates", { recursive: true });
cpSync("runner/languages/languages.yaml", "dist/languages.yaml");
await Promise.all([
  buildLaunchers(),
  emitTypes(),
  build({ ...common, entryPoints: ["runner/cli/boot.ts"], format: "cjs", outfile: "dist/dicast.cjs" }),
  // Each is one script, in the form that boot.ts calls. Each module in it is still evaluated only when a command needs it.
  build({
    ...common,
    entryPoints: sources.filter((path) => path.endsWith(".cli.ts")),
    format: "cjs",
    outdir: "dist",
    outExtension: { ".js": ".cjs" },
    external: UNBUNDLED,
    minify: true,
    supported: { "dynamic-import": false },
    define: { "import.meta.dirname": "__dirname" },
    banner: { js: '(function (require, __dirname) { "use strict";' },
    footer: { js: "})" },
  }),
  build({
    ...nodeProgram,
    entryPoints: ["runner/index.ts"],
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
  }),
  build({
    ...nodeProgram,
    entryPoints: { main: "runner/bench/main.ts", ...entries(/\.bench\.ts$/) },
    chunkNames: "chunks/[hash]",
    outdir: "dist/bench",
  }),
  build({ ...common, entryPoints: ["runner/kit/index.ts"], format: "cjs", outfile: "dist/kit.cjs" }),
  // Guests run inside the sandbox, where they can read nothing but themselves.
  build({
    ...common,
    entryPoints: entries(/\.guest\.ts$/),
    format: "cjs",
    outdir: "dist/guests",
    outExtension: { ".js": ".cjs" },
  }),
  build({
    ...common,
    entryPoints: sources.filter((path) => /\.browser\.(ts|css)$/.test(path)),
    entryNames: "[name]",
    platform: "browser",
    target: "es2022",
    format: "esm",
    splitting: true,
    minify: true,
    loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty" },
    outdir: "dist/web",
  }),
]);
// esbuild leaves regular expressions unescaped. Pure ASCII is decoded several times as fast at each start.
const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
for (const name of Object.keys(entries(/\.cli\.ts$/))) {
  const bundle = `dist/${name}.cli.cjs`;
  writeFileSync(bundle, readFileSync(bundle, "utf8").replace(/[\x80-\uffff]/g, escaped));
}
chmodSync("dist/dicast.cjs", 0o755);
