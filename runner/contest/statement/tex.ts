const BRACED = String.raw`\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}`;
const MATH =
  /(?<!\\)(\$\$.+?\$\$|\$.+?(?<!\\)\$)|\\\[(.+?)\\\]|\\\((.+?)\\\)|(\\begin\{(align|equation)\*?\}.+?\\end\{\5\*?\})/gs;

function command(names: string, argumentCount = 1): RegExp {
  return new RegExp(String.raw`\\(?:${names})\*?(?:\[[^\]]*\])?${String.raw`\s*${BRACED}`.repeat(argumentCount)}`, "g");
}

const REWRITES: readonly (readonly [RegExp, string])[] = [
  [command("problemname|label|vspace|hspace"), ""],
  [/^[ \t]+/gm, ""],
  [command("illustration", 3), "\n\n![]($2)\n\n$3\n\n"],
  [command("includegraphics"), "\n\n![]($1)\n\n"],
  [command("section"), "\n\n## $1\n\n"],
  [command("subsection"), "\n\n### $1\n\n"],
  [/\\begin\{(Input|Output|Interaction)\}/g, "\n\n## $1\n\n"],
  [/``|''/g, '"'],
  [/`/g, "'"],
  [command("texttt"), "`$1`"],
  [command("textbf"), "**$1**"],
  [command("emph|textit"), "*$1*"],
  [command("caption|textsc|textrm|mbox|url"), "$1"],
  [/\\(?:begin|end)\{[\w*]+\}(?:\[[^\]]*\])?|\\(?:centering|noindent|hline|newpage|nextsample)\b|\\\\/g, "\n"],
  [/\\item\b\s*/g, "- "],
  [/\\l?dots\b/g, "…"],
  [/---/g, "—"],
  [/~|\\[, ]/g, " "],
];

/** The few constructs of LaTeX that statements use, as Markdown. Whatever else there is stays as written. */
export function markdownFromTex(tex: string): string {
  const kept: string[] = [];
  const keep = (text: string): string => `\uf8ff${kept.push(text) - 1}\uf8ff`;
  const prose = tex
    .replace(/\\begin\{verbatim\}(.*?)\\end\{verbatim\}/gs, (_, code) => keep(`\n~~~${code}\n~~~\n`))
    .replace(/(?<!\\)%.*\n?|\\begin\{comment\}[\s\S]*?\\end\{comment\}|\\iffalse[\s\S]*?\\fi\b/g, "")
    .replace(MATH, (_, dollars, display, inline, environment) => {
      return keep(dollars ?? (inline ? `$${inline}$` : `\n$$\n${display ?? environment}\n$$\n`));
    });
  const markdown = REWRITES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), prose);
  return markdown.replace(/\uf8ff(\d+)\uf8ff/g, (_, index) => kept[index] ?? "");
}
