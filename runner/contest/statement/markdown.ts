import katex from "katex";
import markdownIt, { type StateBlock, type StateInline } from "markdown-it";

const MAX_FORMULA = 4000;
const INLINE_MATH = new RegExp(
  String.raw`\$\$([^$]{1,${MAX_FORMULA}})\$\$|\$((?:\\.|[^$\\]){1,${MAX_FORMULA}})\$(?!\d)`,
  "ys",
);

export function renderMath(tex: string, displayMode: boolean): string {
  return katex.renderToString(tex, { displayMode, throwOnError: false, strict: false, maxSize: 50 });
}

function inlineMath(state: StateInline, silent: boolean): boolean {
  INLINE_MATH.lastIndex = state.pos;
  const match = INLINE_MATH.exec(state.src);
  if (!match || INLINE_MATH.lastIndex > state.posMax) return false;
  if (!silent) state.push(match[1] ? "display_math" : "math", "", 0).content = match[1] ?? match[2];
  state.pos += match[0].length;
  return true;
}

/** A formula between two lines of `$$` may hold lines that would otherwise start a list or a heading. */
function blockMath(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  const isFence = (line: number): boolean => state.getLines(line, line + 1, 0, false).trim() === "$$";
  if (!isFence(first)) return false;
  let last = first + 1;
  while (last < end && !isFence(last)) last++;
  if (last === end) return false;
  if (silent) return true;
  state.push("display_math", "", 0).content = state.getLines(first + 1, last, state.blkIndent, false);
  state.line = last + 1;
  return true;
}

/** Raw HTML stays text. `locate` turns the address of a picture into the one under which it is served. */
export function renderMarkdown(text: string, locate: (address: string) => string): string {
  const markdown = markdownIt({ html: false });
  markdown.inline.ruler.before("escape", "math", inlineMath);
  markdown.block.ruler.before("fence", "math", blockMath, { alt: ["paragraph"] });
  markdown.renderer.rules.math = (tokens, index) => renderMath(tokens[index].content, false);
  markdown.renderer.rules.display_math = (tokens, index) => renderMath(tokens[index].content, true);
  markdown.renderer.rules.image = (tokens, index) => {
    const address = String(tokens[index].attrGet("src"));
    // A picture that cannot be found shows its name, so that it is missed.
    const [src, alt] = [locate(address), tokens[index].content || address].map(markdown.utils.escapeHtml);
    if (!src.endsWith(".pdf")) return `<img src="${src}" alt="${alt}">`;
    return `<iframe class="figure" src="${src}#toolbar=0&amp;view=Fit" title="${alt}"></iframe>`;
  };

  // Comments are the setter's own notes, and the page has the title already.
  const html = markdown.render(text.replace(/<!--.*?-->/gs, "").replace(/^\s*# .*/, ""));
  // The pages' policy forbids style attributes. Their script applies these instead.
  return html.replace(/<[^<>]+>/g, (tag) => tag.replace(' style="', ' data-style="'));
}
