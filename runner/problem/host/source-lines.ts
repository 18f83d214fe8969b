import { readFileSync } from "node:fs";
import { SourceMap, type SourceMapPayload } from "node:module";
import { relative, resolve } from "node:path";

export const SOURCE_MAP_MARK = "//# sourceMappingURL=data:application/json;base64,";

/** A problem's TypeScript, ready for a guest to load. */
export interface Bundle {
  /** The folder of the sources. */
  readonly root: string;
  /** The folder of what was made from them. */
  readonly folder: string;
  /** The bundled file for each source's path. */
  readonly files: Readonly<Record<string, string>>;
}

/** A path as short as it can be written from the working folder. */
export function shownPath(path: string): string {
  const nearby = relative(process.cwd(), path) || ".";
  return nearby.startsWith("..") ? path : nearby;
}

/** `file:line` of the innermost frame of a stack trace that is the author's own. */
export function authorsLine(stack: string, bundle: Bundle): string | undefined {
  for (const [, place, line, column] of stack.matchAll(/^ +at (.*):(\d+):(\d+)\)?$/gm)) {
    const file = Object.values(bundle.files).find((path) => place.endsWith(path));
    if (file === undefined) continue;
    const code = readFileSync(file, "utf8");
    const encoded = code.slice(code.lastIndexOf(SOURCE_MAP_MARK) + SOURCE_MAP_MARK.length);
    const map = new SourceMap(JSON.parse(Buffer.from(encoded, "base64").toString()) as SourceMapPayload);
    const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
    if (entry.originalSource === undefined) continue;
    return `${shownPath(resolve(bundle.root, entry.originalSource))}:${entry.originalLine + 1}`;
  }
  return undefined;
}
