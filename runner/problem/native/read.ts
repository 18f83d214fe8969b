import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { cacheKey, cacheRoot, writeAtomically } from "../../base/cache.ts";
import { hold, markInUse } from "../../base/eviction.ts";
import { builtFile } from "../../base/installation.ts";
import { announce } from "../../base/notices.ts";
import { KiB } from "../../base/units.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import type { NativeProblem } from "./describe.ts";
import { generatedFolder, testdataFolder } from "./locate.ts";
import { readRecord, stampOf, writtenFiles } from "./stamps.ts";

const READ_WHOLE_BYTES = 64 * KiB;

export interface NativeOptions {
  readonly includeFolders?: readonly string[];
  /** Leave the tests ungenerated. */
  readonly tests?: boolean;
}

/** The last reading of a problem. While nothing has changed, it spares the YAML, the schema and the host. */
interface Snapshot {
  readonly sources: string;
  readonly data: string;
  readonly problem: NativeProblem;
  readonly warning: string | undefined;
}

function sourcesKey(folder: string, { includeFolders = [] }: NativeOptions): string {
  const files = [folder, testdataFolder(folder)].flatMap((root) => writtenFiles(root).map((file) => join(root, file)));
  const contents = files.flatMap((path) => [
    path,
    statSync(path).size > READ_WHOLE_BYTES ? stampOf(path) : readFileSync(path),
  ]);
  const dicast = stampOf(builtFile("guests", "problem.cjs"));
  return contents.reduce<string>(
    (key, part) => cacheKey(key, part),
    cacheKey(dicast, generatedFolder(folder), ...includeFolders),
  );
}

function dataKey({ tests }: NativeProblem): string {
  return cacheKey(tests.map(({ input, answer }) => `${stampOf(input.path)} ${answer && stampOf(answer.path)}`).join());
}

/** Reads a problem in our own format, generating whatever tests are missing or out of date. */
export async function readNativeProblem(
  sandbox: Sandbox,
  folder: string,
  options: NativeOptions = {},
): Promise<NativeProblem> {
  const generated = generatedFolder(folder);
  for (const path of [folder, testdataFolder(folder), generated]) sandbox.hide(path);
  if (generated.startsWith(cacheRoot())) {
    markInUse(generated);
    hold(generated);
  }

  const sources = sourcesKey(folder, options);
  const path = join(cacheRoot(), "problems", cacheKey(folder), "snapshot.json");
  let snapshot = readRecord<Snapshot>(path);
  if (snapshot?.sources !== sources) snapshot = undefined;
  if (options.tests === false)
    return snapshot?.problem ?? (await import("./generate.ts")).outlineProblem(folder, options);

  if (!snapshot || snapshot.data !== dataKey(snapshot.problem)) {
    const { generateTests } = await import("./generate.ts");
    const { problem, lock } = await generateTests(sandbox, folder, { ...options, announce: true });
    snapshot = {
      sources,
      data: dataKey(problem),
      problem,
      warning: lock.state === "broken" ? lock.message : undefined,
    };
    writeAtomically(path, JSON.stringify(snapshot));
  }
  markInUse(dirname(path));
  if (snapshot.warning) announce(snapshot.warning);
  return snapshot.problem;
}
