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

/** Markdown is made to be read as it is, so only its headings, emphasis and formulas are touched. */
export function markdownLines(markdown: string): string[] {
  let fenced = false;
  return markdown
    .trimEnd()
    .split(/\r?\n/)
    .map(printable)
    .flatMap((line) => {
      if (line.startsWith("```")) {
        fenced = !fenced;
        return [];
      }
      if (fenced) return `    ${line}`;
      const heading = /^#+ +(.*)/.exec(line)?.[1];
      return heading === undefined ? inline(line) : paint.bold.underline(inline(heading));
    });
}
