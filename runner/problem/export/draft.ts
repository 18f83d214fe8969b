import { createWriteStream, existsSync, mkdirSync, readdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { stringify } from "yaml";
import { ZipFile } from "yazl";
import { type Content, readContent } from "../../base/content.ts";
import { DicastError } from "../../base/errors.ts";
import { removeTree } from "../../base/scratch.ts";
import { filesBelow, isFolder } from "../formats/files.ts";

/** A package that is being written. */
export class Draft {
  /** What the package cannot say, one sentence each. */
  readonly losses = new Set<string>();

  constructor(readonly folder: string) {}

  add(name: string, content: Content | string, { executable = false } = {}): void {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === "string" ? content : readContent(content), {
      mode: executable ? 0o755 : 0o644,
    });
  }

  addYaml(name: string, value: object): void {
    this.add(name, stringify(value, { aliasDuplicateObjects: false }));
  }

  /** Links become files, so that the copy stands alone. */
  copy(name: string, path: string): void {
    if (!isFolder(path)) {
      this.add(name, { path }, { executable: (statSync(path).mode & 0o100) !== 0 });
      return;
    }
    // A draft may lie inside the folder that is copied, but it is hidden.
    const hidden = [join(path, ".timelimit")].filter((file) => existsSync(file));
    for (const file of [...filesBelow(path), ...hidden]) this.copy(join(name, relative(path, file)), file);
  }

  lose(when: unknown, sentence: string): void {
    if (when) this.losses.add(sentence);
  }
}

/** Makes a folder, or a zip if the name says so. It appears whole or not at all, and replaces nothing. */
export async function writePackage(target: string, fill: (draft: Draft) => Promise<void> | void): Promise<string[]> {
  const path = resolve(target);
  if (existsSync(path) && !(isFolder(path) && readdirSync(path).length === 0)) {
    throw new DicastError(`${target} already exists`, "Remove it, or choose another name.");
  }
  let nearest = dirname(path);
  while (!existsSync(nearest)) nearest = dirname(nearest);
  const work = join(nearest, `.${basename(path).slice(0, 100)}.${process.pid}.tmp`);
  const discard = (): void => removeTree(work);
  process.once("exit", discard);
  try {
    const draft = new Draft(join(work, "package"));
    await fill(draft);
    const finished = /\.(zip|kpp)$/i.test(path) ? await zipped(draft.folder) : draft.folder;
    mkdirSync(dirname(path), { recursive: true });
    renameSync(finished, path);
    return [...draft.losses];
  } finally {
    process.off("exit", discard);
    discard();
  }
}

async function zipped(folder: string): Promise<string> {
  const zip = new ZipFile();
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    if (!isFolder(join(folder, name))) zip.addFile(join(folder, name), name);
  }
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(`${folder}.zip`));
  return `${folder}.zip`;
}
