// Finds what matters in a compiler's log.

/** Surest first. An indented line quotes the source, which may say anything. */
const ERROR_PATTERNS = [
  /^(?!\s)(?!.*: (warning|note):).*?(\b(error|fatal)(\[\w+\])?: |\[ERROR\]|undefined reference)|^\w+Error: /i,
  /^(?!\s).*:\d+:\d+: (?!warning|note| )/,
];
const LINE_NUMBER = /^(?::|\(|", line )(\d+)/;
/** These say nothing of why a program fails. */
const HARMLESS_WARNING = /\[-W(unused|register|deprecated|implicit-int|write-strings)/;
const MAX_COLUMNS = 300;

/** The index of the first error, or -1. */
export function errorIndex(lines: readonly string[]): number {
  const indices = ERROR_PATTERNS.map((pattern) => lines.findIndex((line) => pattern.test(line.slice(0, MAX_COLUMNS))));
  return indices.find((index) => index >= 0) ?? -1;
}

/** The first error in one line. Where the compiler gives its place in the source on another line, that goes in front. */
export function firstError(log: string, source: string): string {
  const lines = log.trim().split("\n");
  const index = Math.max(0, errorIndex(lines));
  const error = lines[index].trim().slice(0, MAX_COLUMNS) || "the compiler failed";
  if (error.includes(source)) return error;
  // An error inside a template comes after the line that called for it; the others have their place close by.
  const nearby = [...lines.slice(index + 1, index + 3), ...lines.slice(0, index).reverse()];
  const line = nearby.map((text) => LINE_NUMBER.exec(text.split(source)[1] ?? "")?.[1]).find(Boolean);
  // A local header's own place is the better one.
  if (!line || /^[^/\s][^:]*:\d+:\d+: /.test(error)) return error;
  return `${source}:${line}: ${error.replace(/^\/\S+:\d+:\d+: |^✘ /, "")}`;
}

/** Warnings that may explain a failure, such as a function that returns no value. */
export function suspiciousWarnings(log: string): string[] {
  return log.split("\n").filter((line) => /:\d+:\d+: warning: /.test(line) && !HARMLESS_WARNING.test(line));
}
