// esbuild's own binary, run confined like any other compiler.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { DicastError } from "../base/errors.ts";
import { packageRoot } from "../base/installation.ts";
import type { CompilerCall } from "./compiler-run.ts";

const ourRequire = createRequire(join(packageRoot, "package.json"));

export const esbuildVersion = (ourRequire("esbuild/package.json") as { version: string }).version;

function binary(): string {
  const platformPackage = `@esbuild/${process.platform}-${process.arch}`;
  try {
    const file = process.platform === "win32" ? "esbuild.exe" : "bin/esbuild";
    return createRequire(ourRequire.resolve("esbuild")).resolve(`${platformPackage}/${file}`);
  } catch {
    throw new DicastError(`${platformPackage} is not installed`, "Install dicast again, without --omit=optional.");
  }
}

export function esbuildCall(folder: string, args: readonly string[], readable: readonly string[] = []): CompilerCall {
  const tool = binary();
  const common = [
    "--platform=node",
    `--target=node${process.versions.node}`,
    // Otherwise `parent = new Array(this.n)` would run before `constructor(private n)` has set n.
    '--tsconfig-raw={"compilerOptions":{"useDefineForClassFields":false}}',
    "--log-level=error",
    "--color=false",
    "--charset=utf8",
  ];
  return {
    toolchain: { tool, prefix: dirname(tool), version: esbuildVersion, stamp: esbuildVersion, reads: [] },
    argv: [tool, ...common, ...args],
    folder,
    readable: [tool, ...readable],
  };
}
