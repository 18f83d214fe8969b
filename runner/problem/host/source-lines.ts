import { readFileSync } from "node:fs";
import { SourceMap, type SourceMapPayload } from "node:module";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { Bundle } from "../../languages/bundle.ts";

export const SOURCE_MAP_MARK = "//# sourceMappingURL=data:application/json;base64,";

/** A path as short as it can be written from the working folder. */
export function shownPath(path: string): string {
  const nearby = relative(process.cwd(), path) || ".";
  return nearby.startsWith("..") ? path : nearby;
}

function sourceMapOf(bundled: string): SourceMapPayload {
  const code = readFileSync(bundled, "utf8");
  const encoded = code.slice(code.lastIndexOf(SOURCE_MAP_MARK) + SOURCE_MAP_MARK.length);
  return JSON.parse(Buffer.from(encoded, "base64").toString()) as SourceMapPayload;
}

/** The real paths of the modules that went into a bundled file. */
export function sourcesOf(bundled: string): string[] {
  return sourceMapOf(bundled).sources.map((url) => fileURLToPath(url));
}

/** `file:line` of the innermost frame of a stack trace that is the author's own. */
export function authorsLine(stack: string, bundle: Bundle): string | undefined {
  for (const [, place, line, column] of stack.matchAll(/^ +at (.*):(\d+):(\d+)\)?$/gm)) {
    const file = Object.values(bundle.files).find((path) => place.endsWith(path));
    if (file === undefined) continue;
    const entry = new SourceMap(sourceMapOf(file)).findEntry(Number(line) - 1, Number(column) - 1);
    if (!("originalSource" in entry)) continue;
    return `${shownPath(fileURLToPath(entry.originalSource))}:${entry.originalLine + 1}`;
  }
  return undefined;
}
