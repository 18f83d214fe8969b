import { closeSync, openSync, readSync, statSync, writeFileSync } from "node:fs";
import { cleanText } from "../../checkers/index.ts";
import type { Content } from "../base/content.ts";
import { DicastError, errorCode } from "../base/errors.ts";
import { removeTree, scratchPath } from "../base/scratch.ts";
import { KiB } from "../base/units.ts";

const smallFile = Buffer.allocUnsafe(256 * KiB);

/** Tests as programs and checkers get them: small ones in memory, and text with clean line ends. */
export class CaseData {
  /** By the identity of a large file, so that it is looked through only once. */
  private readonly large = new Map<string, Content>();
  private readonly copies: string[] = [];

  constructor(private readonly binary: boolean) {}

  load(content: Content): Content {
    const loaded = content instanceof Uint8Array ? content : (readIfSmall(content.path) ?? content);
    if (this.binary) return loaded;
    if (loaded instanceof Uint8Array) {
      const cleaned = cleanText(loaded);
      return cleaned ? Buffer.concat([...cleaned]) : loaded;
    }
    const { ino, size, ctimeMs } = statSync(loaded.path);
    const identity = `${loaded.path} ${ino} ${size} ${ctimeMs}`;
    const clean = this.large.get(identity) ?? this.cleanCopy(loaded);
    this.large.set(identity, clean);
    return clean;
  }

  close(): void {
    this.large.clear();
    this.copies.splice(0).forEach(removeTree);
  }

  private cleanCopy(file: Content): Content {
    const cleaned = cleanText(file);
    if (!cleaned) return file;
    const path = scratchPath("clean");
    this.copies.push(path);
    writeFileSync(path, "");
    for (const piece of cleaned) writeFileSync(path, piece, { flag: "a" });
    return { path };
  }
}

function readIfSmall(path: string): Uint8Array | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    let length = 0;
    for (let got = 1; got > 0 && length < smallFile.length; length += got) {
      got = readSync(file, smallFile, length, smallFile.length - length, null);
    }
    return length < smallFile.length ? Buffer.from(smallFile.subarray(0, length)) : undefined;
  } catch (error) {
    throw new DicastError(`cannot read the test ${path} (${errorCode(error)})`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
