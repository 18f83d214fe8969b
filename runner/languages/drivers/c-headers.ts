// A compiler sees only what is copied into its folder. This finds the local headers that belong there.
import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { DicastError } from "../../base/errors.ts";
import { isInside } from "../../base/paths.ts";
import type { Files } from "../job.ts";
import { readCapped, withoutUtf16 } from "../source.ts";

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)[">]/gm;
/** Beside a source lie tests and other people's programs, so only headers are taken from there. */
const HEADER = /\.(h|hh|hpp|hxx|h\+\+|inc|inl|ipp|tcc|tpp)$/i;
const HEADER_OR_SOURCE = /\.(c|cc|cpp|cxx)$|\/[^./]+$/i;
const MAX_HEADERS = 2000;

export interface Staging {
  readonly files: Files;
  /** Where the given files ended up, relative to the compiler's folder. */
  readonly base: string;
  readonly includeFolders: readonly string[];
}

/** `given` lie in `folder`. The result keeps the files' places relative to each other. */
export function withLocalHeaders(given: Files, folder: string | undefined, includeFolders: readonly string[]): Staging {
  const home = folder ?? resolve("/nonexistent");
  const searched = includeFolders.filter(existsSync).map((path) => resolve(path));
  const mayRead = permission(folder, searched);
  const files = new Map(Object.entries(given).map(([name, bytes]) => [join(home, name), bytes]));
  const usedFolders = new Set<string>();
  // The map is also the queue: entries that are added on the way are visited too.
  for (const [path, bytes] of files) {
    for (const [, quote, name] of Buffer.from(bytes)
      .toString("utf8")
      .replace(/^\uFEFF/, "")
      .matchAll(INCLUDE)) {
      const places = quote === '"' ? [dirname(path), ...searched] : searched;
      const place = places.find((candidate) => files.has(join(candidate, name)) || mayRead(join(candidate, name)));
      if (place === undefined) continue;
      if (quote === "<" || place !== dirname(path)) usedFolders.add(place);
      if (!files.has(join(place, name))) files.set(join(place, name), withoutUtf16(readCapped(join(place, name))));
      if (files.size > MAX_HEADERS) throw new DicastError(`${path} includes more than ${MAX_HEADERS} local files`);
    }
  }
  let root = home;
  while (![...files.keys(), ...usedFolders].every((path) => isInside(path, root))) root = dirname(root);
  return {
    files: Object.fromEntries(Array.from(files, ([path, bytes]) => [relative(root, path), bytes])),
    base: relative(root, home),
    includeFolders: searched.filter((path) => usedFolders.has(path)).map((path) => relative(root, path) || "."),
  };
}

function permission(folder: string | undefined, searched: readonly string[]): (path: string) => boolean {
  const own = folder !== undefined && existsSync(folder) ? realpathSync(folder) : undefined;
  const libraries = searched.map((path) => realpathSync(path));
  return (path) => {
    if (path.includes("\0") || !existsSync(path) || !statSync(path).isFile()) return false;
    const real = realpathSync(path);
    if (libraries.some((library) => isInside(real, library))) return HEADER.test(real) || HEADER_OR_SOURCE.test(real);
    return own !== undefined && isInside(real, own) && HEADER.test(real);
  };
}
