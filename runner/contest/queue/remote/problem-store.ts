import { chmodSync, existsSync, linkSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join, resolve } from "node:path";
import pLimit from "p-limit";
import { cachedFolder, cacheKey, sha256 } from "../../../base/cache.ts";
import { DicastError } from "../../../base/errors.ts";
import { isInside } from "../../../base/paths.ts";
import { plainName } from "../../../problem/formats/files.ts";
import type { Problem } from "../../../problem/model.ts";
import { type Manifest, mapPaths, type PortableFile } from "../portable.ts";
import type { ServerClient } from "./client.ts";
import { manifestSchema } from "./protocol.ts";

const DOWNLOADS_AT_ONCE = 8;
const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;
const ORIGIN = "the server's problem";

/** A worker's copies of problems. Each file is fetched once, by its hash, whichever problems and versions share it. */
export class ProblemStore {
  private readonly problems = new Map<string, Problem>();

  constructor(private readonly client: Pick<ServerClient, "get">) {}

  async open(key: string): Promise<Problem> {
    const folder = await cachedFolder("worker-problems", key, (draft) => this.download(key, draft));
    const problem =
      this.problems.get(key) ?? placed(readManifest(readFileSync(join(folder, "manifest.json"), "utf8")), folder);
    this.problems.set(key, problem);
    return problem;
  }

  private async download(key: string, folder: string): Promise<void> {
    const signal = AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS);
    const text = await (await this.client.get(`problems/${key}`, signal)).text();
    if (cacheKey(text) !== key) throw new DicastError(`${ORIGIN} does not match its hash`);
    const manifest = readManifest(text);
    writeFileSync(join(folder, "manifest.json"), text);
    const targets = manifest.files.map(({ path }) => inside(folder, path));
    const entries = await pLimit(DOWNLOADS_AT_ONCE).map(manifest.files, (file) => this.fetchFile(key, file, signal));
    for (const [index, target] of targets.entries()) {
      mkdirSync(dirname(target), { recursive: true });
      linkSync(join(entries[index], "content"), target);
    }
    // What is still missing was a folder with nothing in it that judging needs.
    mapPaths(placed(manifest, folder), (path) =>
      existsSync(path) ? path : (mkdirSync(path, { recursive: true }) ?? path),
    );
  }

  private fetchFile(key: string, { path, hash, executable }: PortableFile, signal: AbortSignal): Promise<string> {
    return cachedFolder("worker-files", executable ? `${hash}-x` : hash, async (folder) => {
      const content = join(folder, "content");
      const { body } = await this.client.get(`problems/${key}/files/${hash}`, signal);
      await writeFile(content, (body ?? "") as AsyncIterable<Uint8Array>);
      if (sha256({ path: content }) !== hash)
        throw new DicastError(`${path} has changed on the server. Reload the problem, then rejudge`);
      chmodSync(content, executable ? 0o500 : 0o400);
    });
  }
}

function readManifest(text: string): Manifest {
  return manifestSchema.parse(JSON.parse(text)) as unknown as Manifest;
}

function inside(folder: string, path: string): string {
  const tree = join(folder, "tree");
  const target = resolve(tree, path);
  if (isAbsolute(path) || !isInside(target, tree))
    throw new DicastError(`${ORIGIN} names "${path}", which is outside it`);
  return target;
}

/** Whatever the server says, no path or file name leads out of the folder. */
function placed({ problem }: Manifest, folder: string): Problem {
  const names = [
    ...Object.values(problem.io ?? {}),
    ...problem.tests.flatMap((test) => Object.keys(test.files ?? {})),
    ...Object.values(problem.graders ?? {}).flatMap(({ entry, solutionName }) => [entry, solutionName]),
  ];
  for (const name of names) if (name !== undefined) plainName(name, ORIGIN);
  return mapPaths(problem, (path) => inside(folder, path));
}
