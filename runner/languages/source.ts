import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { cleanText } from "../../checkers/index.ts";
import { DicastError } from "../base/errors.ts";
import { didYouMean } from "../base/suggest.ts";
import { compareNaturally } from "../base/text.ts";
import { formatSize, MiB } from "../base/units.ts";
import type { Source } from "./program.ts";

const MAX_SOURCE_BYTES = 16 * MiB;
const MAX_FILES = 1000;
const PROGRAM_FILE = /\.(c|cc|cpp|cxx|c\+\+|[cm]?[jt]s|py3?|java|kt|rs|go|pas|pp|dpr)$/i;
const ENTRY_NAME = /^(__main__|main)\.\w+$/i;
const ENTRY_CODE = /\bmain\s*\(|__main__/;

/** Reads a source file, or a folder that holds one program. */
export function readSource(path: string, language?: string): Source {
  if (!existsSync(path)) {
    const siblings = existsSync(dirname(path)) ? readdirSync(dirname(path)) : [];
    throw new DicastError(`there is no file ${path}`, didYouMean(basename(path), siblings));
  }
  if (!statSync(path).isDirectory())
    return { name: path, bytes: readCapped(path), language, folder: dirname(resolve(path)) };
  const names = readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter(
      (name) => !basename(name).startsWith(".") && statSync(join(path, name), { throwIfNoEntry: false })?.isFile(),
    )
    .sort(compareNaturally);
  if (names.length > MAX_FILES)
    throw new DicastError(`${path} holds more than ${MAX_FILES} files, which is too many for one program`);
  const files = Object.fromEntries(names.map((name) => [name, readCapped(join(path, name))]));
  const programs = names.filter((name) => PROGRAM_FILE.test(name));
  const entry =
    programs.find((name) => ENTRY_NAME.test(name)) ??
    programs.find((name) => ENTRY_CODE.test(files[name].toString())) ??
    programs[0];
  if (entry === undefined) throw new DicastError(`${path} is a folder with no source file in it`);
  const { [entry]: bytes, ...companions } = files;
  return { name: join(path, entry), bytes, language, folder: resolve(path), companions, stagedAs: entry };
}

export function readCapped(path: string): Buffer {
  const stats = statSync(path);
  if (!stats.isFile()) throw new DicastError(`${path} is not a regular file`);
  if (stats.size > MAX_SOURCE_BYTES) {
    throw new DicastError(
      `${path} is ${formatSize(stats.size)}; a source may be at most ${formatSize(MAX_SOURCE_BYTES)}`,
    );
  }
  return readFileSync(path);
}

/** Visual Studio and PowerShell can save a source as UTF-16, which no compiler here reads. Any other is left as it is. */
export function withoutUtf16(bytes: Uint8Array): Uint8Array {
  const pieces = bytes[0] >= 0xfe ? cleanText(bytes) : undefined;
  return pieces ? Buffer.concat([...pieces]) : bytes;
}
