import { readdirSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { distance } from "fastest-levenshtein";
import { contentHead } from "../../base/content.ts";
import { KiB } from "../../base/units.ts";

const MAX_DEPTH = 5;
const MAX_ENTRIES = 5000;
const LOOKED_AT_BYTES = 100 * KiB;
const SIGNATURES = [
  ["cpp", /#\s*include\s*[<"]/],
  ["pas", /\bend\.\s*$/im],
] as const;

/** Where a problem's source belongs in a student's folder. */
export interface Place {
  /** Without the extension. */
  readonly sourceName: string;
  /** Whether it is in a folder of the same name. Either will do unless this is given. */
  readonly subFolder?: boolean;
}

export interface HandedIn {
  /** Relative to the student's folder. */
  readonly file: string;
  /** The extension of its language, which a misnamed file may lack. */
  readonly extension: string;
  /** Set when the file is not where the rules want it. */
  readonly misplaced?: string;
  readonly remark?: string;
}

/** Links are never followed: one could lead to an answer, or to another student's work. */
function filesIn(folder: string): string[] {
  const files: string[] = [];
  const folders = [""];
  for (const parent of folders) {
    // The right places come first, so a stray project with thousands of files hides nothing that counts.
    if (parent.includes("/") && files.length + folders.length > MAX_ENTRIES) break;
    for (const entry of readdirSync(join(folder, parent), { withFileTypes: true })) {
      const path = posix.join(parent, entry.name);
      if (/^(\.|__MACOSX$)/.test(entry.name)) continue;
      // A name that is not valid UTF-8 comes back mangled, and cannot be opened.
      if (entry.name.includes("\ufffd") && !statSync(join(folder, path), { throwIfNoEntry: false })) continue;
      if (entry.isFile()) files.push(path);
      else if (entry.isDirectory() && path.split("/").length < MAX_DEPTH) folders.push(path);
    }
  }
  return files.sort();
}

function rightPaths({ sourceName, subFolder }: Place, extension: string): string[] {
  const file = `${sourceName}.${extension}`;
  return [...(subFolder === false ? [] : [`${sourceName}/${file}`]), ...(subFolder ? [] : [file])];
}

/**
 * A student's source for each problem: the one that counts or, failing that, the one that was plainly meant.
 * `extensions` are those of the known languages, the preferred first.
 */
export function findHandedIn(
  folder: string,
  places: readonly Place[],
  extensions: readonly string[],
): (HandedIn | undefined)[] {
  const files = new Set(filesIn(folder));
  const official = places.map((place) => {
    const found = extensions.flatMap((extension) =>
      rightPaths(place, extension).flatMap((file) => (files.delete(file) ? { file, extension } : [])),
    );
    const remark = found.length > 1 ? `${found[0].file} was graded, not ${found[1].file}` : undefined;
    return found.length > 0 ? { ...found[0], remark } : undefined;
  });
  if (official.every(Boolean)) return official;
  const strays = [...files].flatMap((file) => strayOf(folder, file, places, extensions) ?? []);
  return places.map((place, column) => {
    const [stray] = strays
      .filter((each) => each.column === column)
      .sort((left, right) => right.likeness - left.likeness);
    if (official[column] || !stray) return official[column];
    const { file, extension } = stray;
    const proper = rightPaths(place, extension).at(file.includes("/") ? 0 : -1);
    return { file, extension, misplaced: `is saved as "${file}", not ${proper}` };
  });
}

/** The problem that a file in no right place is most like, if it is a source at all. */
function strayOf(folder: string, file: string, places: readonly Place[], extensions: readonly string[]) {
  const [stem, ...suffixes] = posix
    .basename(file)
    .toLowerCase()
    .split(/[.,。]/)
    .map((part) => part.trim());
  const last = suffixes.at(-1) ?? "txt";
  if (last !== "txt" && !extensions.includes(last) && !/^[cp+]{2,4}$/.test(last)) return undefined;
  const text = Buffer.from(contentHead({ path: join(folder, file) }, LOOKED_AT_BYTES)).toString("latin1");
  const extension =
    suffixes.findLast((suffix) => extensions.includes(suffix)) ??
    SIGNATURES.find(([, pattern]) => pattern.test(text))?.[0];
  if (!extension || text.includes("\0")) return undefined;
  const parent = posix.basename(posix.dirname(file)).toLowerCase();
  const likenesses = places.map(({ sourceName }) => {
    const name = sourceName.toLowerCase();
    const opensItsFile = ['"', "'"].some((quote) => text.toLowerCase().includes(`${quote}${name}.in${quote}`));
    return 2 * resemblance(stem, name) + resemblance(parent, name) + (opensItsFile ? 3 : 0);
  });
  const likeness = Math.max(...likenesses);
  return likeness > 0 ? { file, extension, likeness, column: likenesses.indexOf(likeness) } : undefined;
}

/** 3 for the same word, 1 for `tree (2)`, `T1_tree` or a small misspelling, else 0. */
function resemblance(word: string, name: string): number {
  if (word === name) return 3;
  return Number(
    word.split(/[^a-z]+/).includes(name) || (name.length > 3 && distance(word, name) <= (name.length > 4 ? 2 : 1)),
  );
}
