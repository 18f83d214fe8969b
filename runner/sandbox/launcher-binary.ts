import { accessSync, chmodSync, constants, copyFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { cachedFolder, cacheKey } from "../base/cache.ts";
import { DicastError } from "../base/errors.ts";
import { builtFile } from "../base/installation.ts";
import { announce } from "../base/notices.ts";

function sourcesIn(folder: string): string[] {
  return readdirSync(folder).map((name) => join(folder, name));
}

/** Static, so that one build serves every distribution. Returns the compiler's complaint, if any. */
export async function compileLauncher(
  compiler: string,
  sourceFolder: string,
  output: string,
): Promise<string | undefined> {
  const sources = sourcesIn(sourceFolder).filter((path) => path.endsWith(".c"));
  const result = await execa(compiler, ["-O2", "-s", "-static", "-o", output, ...sources], { reject: false });
  return result.failed ? result.stderr || result.shortMessage : undefined;
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The package's own build if it has one for this machine; else one that is compiled once into the cache. */
export async function launcherBinary(): Promise<string> {
  const shipped = builtFile(`launcher-${process.arch}`);
  if (isExecutable(shipped)) return shipped;
  const sourceFolder = builtFile("launcher-source");
  const key = cacheKey(process.arch, ...sourcesIn(sourceFolder).map((path) => readFileSync(path)));
  const folder = await cachedFolder("launcher", key, async (draft) => {
    const binary = join(draft, "launcher");
    if (existsSync(shipped)) {
      // Some package managers drop the executable bit.
      copyFileSync(shipped, binary);
      return chmodSync(binary, 0o755);
    }
    announce("Compiling the sandbox's launcher (once).");
    const complaint = await compileLauncher("cc", sourceFolder, binary);
    if (complaint === undefined) return;
    throw new DicastError(
      `cannot compile the sandbox's launcher: ${complaint}`,
      "Install a C compiler (apt install gcc libc6-dev), or pass --no-sandbox for code that you trust.",
    );
  });
  return join(folder, "launcher");
}
