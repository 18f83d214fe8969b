import highlighter from "highlight.js/lib/core";
import c from "highlight.js/lib/languages/c";
import cpp from "highlight.js/lib/languages/cpp";
import pascal from "highlight.js/lib/languages/delphi";
import go from "highlight.js/lib/languages/go";
import java from "highlight.js/lib/languages/java";
import javascript from "highlight.js/lib/languages/javascript";
import kotlin from "highlight.js/lib/languages/kotlin";
import python from "highlight.js/lib/languages/python";
import rust from "highlight.js/lib/languages/rust";
import typescript from "highlight.js/lib/languages/typescript";

for (const [family, grammar] of Object.entries({
  c,
  cpp,
  pascal,
  go,
  java,
  javascript,
  kotlin,
  python,
  rust,
  typescript,
})) {
  highlighter.registerLanguage(family, grammar);
}

/** Some sources take a highlighter seconds. So it runs in the reader's browser, and not on the largest. */
const MAX_LENGTH = 64_000;

export function highlight(code: HTMLElement): void {
  const [language = "", text] = [code.dataset.family, code.textContent ?? ""];
  if (text.length > MAX_LENGTH || !highlighter.getLanguage(language)) return;
  code.innerHTML = highlighter.highlight(text, { language, ignoreIllegals: true }).value;
}
