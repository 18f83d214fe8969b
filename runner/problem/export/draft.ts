import {
  accessSync,
  chmodSync,
  constants,
  createWriteStream,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  statSync,
} from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { stringify } from "yaml";
import { ZipFile } from "yazl";
import { type Content, writeContent } from "../../base/content.ts";
import { DicastError } from "../../base/errors.ts";
import { removeTree } from "../../base/scratch.ts";
import { filesBelow, isFolder } from "../formats/files.ts";

/** Other hidden names matter: .timelimit, and Polygon's statements. A draft may lie in the folder that it copies. */
const NOT_COPIED = /^\.(git|hg|svn|DS_Store|.*\.tmp)$/;

/** A package that is being written. */
export class Draft {
  /** What the package cannot say, one sentence each. */
  readonly losses = new Set<string>();

  constructor(readonly folder: string) {}

  add(name: string, content: Content | string, { executable = false } = {}): void {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeContent(path, typeof content === "string" ? Buffer.from(content) : content);
    chmodSync(path, executable ? 0o755 : 0o644);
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
    for (const file of filesBelow(path, NOT_COPIED)) this.copy(join(name, relative(path, file)), file);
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
  requireWritable(nearest, target);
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

function requireWritable(folder: string, target: string): void {
  try {
    accessSync(folder, constants.W_OK);
  } catch {
    throw new DicastError(`cannot make ${target}: you cannot write to ${folder}`);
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
