// Jury programs that bring their own way to be built and run: ICPC's `build` and `run` scripts, and bare executables.
import { chmodSync, existsSync } from "node:fs";
import { delimiter, dirname, join, relative } from "node:path";
import { cachedFolder, cacheKey } from "../base/cache.ts";
import { contentHead } from "../base/content.ts";
import { DicastError } from "../base/errors.ts";
import { scratchFolder } from "../base/scratch.ts";
import { decodeText } from "../base/text.ts";
import { compileSteps, harvest, stageFiles } from "../languages/compiler-run.ts";
import { inspectExecutable } from "../languages/elf.ts";
import type { Program } from "../languages/program.ts";
import { readCapped } from "../languages/source.ts";
import { languageNamed, loadLanguages } from "../languages/table.ts";
import { findToolchain, nodeToolchain, type Toolchain } from "../languages/toolchain.ts";
import type { Sandbox } from "../sandbox/run.ts";
import { filesBelow, isFolder } from "./formats/files.ts";
import { firstLines } from "./jury-program.ts";

/** The format promises scripts a shell, Python 3, and compilers for C and C++. */
const PROMISED = ["python", "cpp"];
const SHELL_TOOLS = ["/usr/bin", "/bin"];

export async function buildScripted(sandbox: Sandbox, path: string): Promise<Program> {
  const files = isFolder(path)
    ? Object.fromEntries(filesBelow(path).map((file) => [relative(path, file), readCapped(file)]))
    : { run: readCapped(path) };
  const table = await loadLanguages();
  const found = await Promise.allSettled(PROMISED.map((id) => findToolchain(languageNamed(table, id))));
  const tools = [...found.flatMap((result) => (result.status === "fulfilled" ? result.value : [])), nodeToolchain()];
  const toolchain: Toolchain = { ...tools[0], reads: [...SHELL_TOOLS, ...tools.flatMap(({ reads }) => reads)] };
  const env = {
    PATH: [...tools.map(({ tool }) => dirname(tool)), ...SHELL_TOOLS].join(delimiter),
    OPENSSL_CONF: "/dev/null",
  };
  const key = cacheKey(`${sandbox.confined}`, ...tools.map(({ stamp }) => stamp), ...Object.entries(files).flat());

  const folder = await cachedFolder("scripted", key, async (draft) => {
    using work = scratchFolder("scripted");
    stageFiles(work.path, files);
    // A zip that was made on Windows has lost the permissions.
    for (const name of Object.keys(files)) chmodSync(join(work.path, name), 0o700);
    if (Object.hasOwn(files, "build")) {
      const argv = startOf(join(work.path, "build"));
      const { ok, log, limit } = await compileSteps(sandbox, [{ toolchain, argv, folder: work.path, env }]);
      if (!ok)
        throw new DicastError(`${join(path, "build")} ${limit ? `passed the ${limit}` : "failed"}`, firstLines(log));
    }
    harvest(work.path, draft);
    if (!existsSync(join(draft, "run"))) throw new DicastError(`${join(path, "build")} left no regular file named run`);
  });

  const argv = startOf(join(folder, "run"));
  const children = isFolder(path) && !inspectExecutable(join(folder, "run"));
  return {
    language: "script",
    family: "script",
    name: path,
    key,
    folder,
    staticBytes: 0,
    outOfMemory: undefined,
    command: (_, args = []) => ({
      argv: [...argv, ...args],
      env,
      toolchain: toolchain.reads,
      readable: [folder],
      children,
    }),
    readable: (stderr) => decodeText(stderr).replaceAll(folder, path),
  };
}

/** The kernel starts only executables, and scripts that name their interpreter. */
function startOf(path: string): string[] {
  const startsItself = inspectExecutable(path) || decodeText(contentHead({ path }, 2)) === "#!";
  return startsItself ? [path] : ["/bin/sh", path];
}
