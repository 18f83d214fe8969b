import { alignColumns } from "../table.ts";
import { paint, printable } from "../terminal.ts";

const SYMBOLS: Readonly<Record<string, string>> = {
  le: "≤",
  leq: "≤",
  ge: "≥",
  geq: "≥",
  ne: "≠",
  neq: "≠",
  lt: "<",
  gt: ">",
  times: "×",
  cdot: "·",
  pm: "±",
  dots: "…",
  ldots: "…",
  cdots: "…",
  to: "→",
  in: "∈",
  sum: "Σ",
  infty: "∞",
  sqrt: "√",
  oplus: "⊕",
  lfloor: "⌊",
  rfloor: "⌋",
  lceil: "⌈",
  rceil: "⌉",
  min: "min",
  max: "max",
  log: "log",
  bmod: "mod",
  left: "",
  right: "",
  quad: " ",
};

/** Enough of TeX for bounds to be read at a glance. What it does not know stays as it is. */
function plainMath(tex: string): string {
  return tex
    .replace(/\\(?:text|texttt|mathrm|mathtt|mathit|operatorname)\{([^{}]*)\}/g, "$1")
    .replace(/\\([a-z]+)/g, (whole, name: string) => (Object.hasOwn(SYMBOLS, name) ? SYMBOLS[name] : whole))
    .replace(/([_^])\{(-?\w+)\}/g, "$1$2")
    .replace(/\\[,; ]/g, " ")
    .replaceAll("{,}", ",");
}

function inline(line: string): string {
  return line.replace(
    /`([^`]+)`|\$\$?([^$]+)\$\$?|\*\*([^*]+)\*\*/g,
    (_, code?: string, math?: string, strong?: string) => {
      if (code !== undefined) return paint.level > 0 ? paint.cyan(code) : `\`${code}\``;
      return math === undefined ? paint.bold(inline(strong as string)) : plainMath(math);
    },
  );
}

function cellsOf(row: string): string[] {
  // A bar inside a formula or code is not a column's edge.
  const cells =
    row
      .trim()
      .replace(/^\||\|$/g, "")
      .match(/(?:\$[^$]*\$|`[^`]*`|\\\||[^|])+/g) ?? [];
  return cells.map((cell) => inline(cell.trim().replaceAll("\\|", "|")));
}

function tableLines([heading, ...rows]: readonly string[]): string[] {
  const body = rows.filter((row) => !/^[\s|:-]+$/.test(row)).map(cellsOf);
  return alignColumns([cellsOf(heading).map((cell) => paint.bold(cell)), ...body]).map((line) => `  ${line}`);
}

/** Markdown is made to be read as it is, so only its headings, emphasis, tables and formulas are touched. */
export function markdownLines(markdown: string): string[] {
  const lines: string[] = [];
  const table: string[] = [];
  let fenced = false;
  for (const line of [
    ...markdown
      .trimEnd()
      .split(/\r\n?|\n/)
      .map(printable),
    "",
  ]) {
    if (!fenced && line.startsWith("|")) {
      table.push(line);
      continue;
    }
    if (table.length > 0) lines.push(...tableLines(table.splice(0)));
    const heading = /^#+ +(.*)/.exec(line)?.[1];
    if (line.startsWith("```")) fenced = !fenced;
    else if (fenced) lines.push(`    ${line}`);
    else lines.push(heading === undefined ? inline(line) : paint.bold.underline(inline(heading)));
  }
  return lines.slice(0, -1);
}
