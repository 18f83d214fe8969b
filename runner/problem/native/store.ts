import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sha256, writeAtomically } from "../../base/cache.ts";
import { type Content, writeContent } from "../../base/content.ts";
import { announce } from "../../base/notices.ts";
import { removeTree } from "../../base/scratch.ts";
import { shownPath } from "../host/source-lines.ts";
import { readRecord, stampOf } from "./stamps.ts";

const INDEX = ".index.json";
const INDEX_VERSION = 1;

interface Entry {
  /** Of all that the file was made from. */
  readonly key: string;
  readonly hash: string;
  readonly stamp: string;
}

interface Index {
  readonly version: number;
  readonly files: Readonly<Record<string, Entry>>;
  /** What validation found, by a key of the input and the validators. */
  readonly checks: Readonly<Record<string, readonly string[]>>;
}

export interface StoredFile {
  readonly path: string;
  readonly hash: string;
}

/** A problem's generated files. What is made waits in a draft folder, and nothing changes until `commit`. */
export class GeneratedStore implements Disposable {
  /** The names of the files that had to be made. */
  readonly made = new Set<string>();
  private readonly files = new Map<string, Omit<Entry, "stamp">>();
  private readonly checks = new Map<string, readonly string[]>();
  private readonly before: ReadonlyMap<string, Entry>;
  private readonly checksBefore: ReadonlyMap<string, readonly string[]>;
  private draft: string | undefined;
  private readonly discardDraft = (): void => removeTree(this.draft as string);

  constructor(
    private readonly folder: string,
    private readonly asideFolder: string,
    private readonly onFirstChange: () => void,
  ) {
    const record = readRecord<Index>(join(folder, INDEX));
    const index = record?.version === INDEX_VERSION ? record : undefined;
    // The names are deleted later, and the index may have come with a stranger's problem.
    this.before = new Map(Object.entries(index?.files ?? {}).filter(([name]) => /^[^/\\]+\.(in|ans)$/.test(name)));
    this.checksBefore = new Map(Object.entries(index?.checks ?? {}));
  }

  /** The file as it is, if it was made from the same things and is untouched; else made anew. */
  async file(name: string, key: string, make: () => Promise<Content>): Promise<StoredFile> {
    const known = this.before.get(name);
    if (known?.key === key && this.hashOnDisk(name) === known.hash) {
      this.files.set(name, known);
      return { path: join(this.folder, name), hash: known.hash };
    }
    const path = join(this.draftFolder(), name);
    const content = await make();
    const made = { path, hash: sha256(content) };
    writeContent(made.path, content);
    this.files.set(name, { key, hash: made.hash });
    this.made.add(name);
    return made;
  }

  async check(key: string, run: () => Promise<readonly string[]>): Promise<readonly string[]> {
    const found = this.checksBefore.get(key) ?? (await run());
    this.checks.set(key, found);
    return found;
  }

  /** By file name. */
  hashes(): Map<string, string> {
    return new Map([...this.files].map(([name, { hash }]) => [name, hash]));
  }

  commit(): void {
    for (const name of new Set([...this.before.keys(), ...this.made])) {
      const wanted = this.files.get(name)?.hash;
      const found = this.hashOnDisk(name);
      if (found === wanted) continue;
      if (found !== undefined && found !== this.before.get(name)?.hash) this.setAside(name, found);
      if (this.made.has(name)) renameSync(join(this.draftFolder(), name), join(this.folder, name));
      else rmSync(join(this.folder, name), { force: true });
    }
    const files = [...this.files].map(([name, entry]) => [name, { ...entry, stamp: stampOf(join(this.folder, name)) }]);
    const index: Index = {
      version: INDEX_VERSION,
      files: Object.fromEntries(files),
      checks: Object.fromEntries(this.checks),
    };
    writeAtomically(join(this.folder, INDEX), JSON.stringify(index));
  }

  [Symbol.dispose](): void {
    if (this.draft === undefined) return;
    process.off("exit", this.discardDraft);
    this.discardDraft();
  }

  private draftFolder(): string {
    if (this.draft === undefined) {
      this.onFirstChange();
      mkdirSync(this.folder, { recursive: true });
      this.draft = mkdtempSync(join(this.folder, ".draft-"));
      process.once("exit", this.discardDraft);
    }
    return this.draft;
  }

  private hashOnDisk(name: string): string | undefined {
    const path = join(this.folder, name);
    const known = this.before.get(name);
    if (known?.stamp === stampOf(path)) return known.hash;
    return existsSync(path) ? sha256({ path }) : undefined;
  }

  /** Someone wrote this file, so it is not ours to overwrite. */
  private setAside(name: string, hash: string): void {
    const [from, to] = [join(this.folder, name), join(this.asideFolder, `${hash.slice(0, 8)}-${name}`)];
    mkdirSync(this.asideFolder, { recursive: true });
    renameSync(from, to);
    announce(
      `${shownPath(from)} was written by hand, and is now ${shownPath(to)}. Move it to kept/ to use it as a test.`,
    );
  }
}
