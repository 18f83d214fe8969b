import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith } from "../../testing/fixtures.ts";
import { Handout } from "./handout.ts";
import { renderMarkdown } from "./markdown.ts";
import { markdownFromTex } from "./tex.ts";

const render = (text) => renderMarkdown(text, (address) => address);
const formulas = (html) => [...html.matchAll(/<annotation[^>]*>(.*?)<\/annotation>/gs)].map(([, tex]) => tex.trim());

test("formulas are found, and prices and code are left alone", () => {
  expect(formulas(render("$a_i * b_i$ and $$x^2$$\n\n$$\na\n- b\n$$\n"))).toEqual(["a_i * b_i", "x^2", "a\n- b"]);
  expect(formulas(render("From $5 to $10.\n\n`$x$` and \\$y\\$"))).toEqual([]);
});

test("whatever a statement holds, no script, handler or style comes out", () => {
  const pieces = fc.constantFrom(
    "$",
    "$$",
    "\n",
    "<script>",
    '<b onclick="x">',
    "[a](javascript:x)",
    '![" onclick="x](y.pdf)',
    "\\href{javascript:x}{y}",
    "\\frac12",
    "{",
    "}",
    "`",
    '"',
    "\\emph",
    "%",
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 12 }), (parts) => {
      for (const text of [parts.join(""), markdownFromTex(parts.join(""))]) {
        expect(render(text)).not.toMatch(/<script|<[^>]* (onclick|style)="|href="javascript/);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a LaTeX statement keeps its structure and loses its comments", () => {
  const html = render(
    markdownFromTex(String.raw`\problemname{Sums} % use a segment tree
    Add \emph{two} numbers, 100\% of them: \(a~b\).
    \section*{Input}
    \begin{itemize}
      \item $1 \le n \le 10^{5}$
    \end{itemize}`),
  );
  expect(html).toMatch(/Add <em>two<\/em> numbers, 100% of them.*<h2>Input<\/h2>\s*<ul>\s*<li>/s);
  expect(formulas(html)).toEqual(["a~b", "1 \\le n \\le 10^{5}"]);
  expect(html).not.toMatch(/segment|Sums/);
});

test("only the pictures that a statement shows, from its own problem, are served", () => {
  const root = folderWith({
    "p/statement.md": "![](图%201.png) ![](1.ans) ![](../other.png) ![](link.png)",
    "p/图 1.png": "shown",
    "p/editorial.png": "not shown",
    "p/1.ans": "secret",
    "other.png": "outside",
  });
  symlinkSync(join(root, "p/1.ans"), join(root, "p/link.png"));
  const statements = [{ language: "en", type: "markdown", path: join(root, "p/statement.md") }];
  const handout = new Handout({ folder: join(root, "p"), tests: [], statements }, "/files");
  const served = [...handout.statements[0].html.matchAll(/src="\/files\/(.*?)"/g)];
  expect(served.map(([, name]) => String(handout.file(name).read()))).toEqual(["shown"]);
  expect(handout.file("editorial.png")).toBeUndefined();
});

test("an HTML statement gets its own stylesheet, and no other file by that means", () => {
  const folder = folderWith({
    "problem.html": '<LINK href="look.css" rel="stylesheet"><link href="1.ans"><link href="editorial.pdf">',
    "look.css": "b {}",
    "1.ans": "secret",
    "editorial.pdf": "secret",
  });
  const statements = [{ language: "en", type: "html", path: join(folder, "problem.html") }];
  const handout = new Handout({ folder, tests: [], statements }, "/files");
  const served = [...String(handout.file("statement1.html").read()).matchAll(/href="\/files\/(.*?)"/g)];
  expect(served.map(([, name]) => String(handout.file(name).read()))).toEqual(["b {}"]);
});

test("attachments leave out hidden files and links that lead out of the problem", () => {
  const root = folderWith({ "p/attachments/cpp/a.h": "", "p/attachments/.notes": "", "accounts.csv": "secret" });
  symlinkSync(join(root, "accounts.csv"), join(root, "p/attachments/link"));
  const { attachments } = new Handout({ folder: join(root, "p"), tests: [], statements: [] }, "/files");
  expect(attachments.map(({ name }) => name)).toEqual(["cpp/a.h"]);
});
