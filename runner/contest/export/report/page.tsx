import { createHash } from "node:crypto";
import { raw } from "hono/html";
import { plural } from "../../../base/units.ts";
import { mishapsOf, type Results } from "../results.ts";
import { MishapsSection, StandingsSection } from "./board.tsx";
import { mean, ProblemsSection } from "./distribution.tsx";
import { StudentPanel } from "./student.tsx";
import { STYLE } from "./style.ts";

const SCRIPT = `
const filter = document.querySelector("input");
filter.hidden = false;
filter.addEventListener("input", () => {
  const wanted = filter.value.trim().toLowerCase();
  for (const row of document.querySelectorAll(".board tbody tr")) {
    row.hidden = !row.querySelector(".who").textContent.toLowerCase().includes(wanted);
  }
});
addEventListener("keydown", ({ key }) => key === "Escape" && document.querySelector(":target .close")?.click());
`;

const POLICY = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${createHash("sha256").update(SCRIPT).digest("base64")}'`;

function Figures({ results }: { results: Results }) {
  const { kind, rows, problems, papers } = results;
  const scores = rows.map(({ score }) => score);
  const most = kind === "icpc" ? problems.length : problems.reduce((sum, { maxScore }) => sum + maxScore, 0);
  const middle = [scores[(scores.length - 1) >> 1] ?? 0, scores[scores.length >> 1] ?? 0];
  const figures: (readonly [string, number, string?])[] = [
    [papers ? "Students" : "Teams", rows.length],
    [kind === "icpc" ? "Most solved" : "Top score", scores[0] ?? 0, ` / ${most}`],
    ["Median", mean(middle)],
    ["Mean", mean(scores)],
    ...(papers ? [["Avoidable zeros", mishapsOf(results).length] as const] : []),
  ];
  return (
    <dl class="figures">
      {figures.map(([label, value, suffix]) => (
        <div>
          <dt>{label}</dt>
          <dd>
            {value}
            <small>{suffix}</small>
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** One file that needs no other, and no network. */
export function reportHtml(results: Results): string {
  const { title, kind, status, problems, rows, papers } = results;
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title}: standings`}</title>
        <style>{raw(STYLE)}</style>
      </head>
      <body>
        <main>
          <header>
            <p class="eyebrow">
              {[status, `${kind.toUpperCase()} rules`, plural(problems.length, "problem")].join(" · ")}
            </p>
            <h1>{title}</h1>
            <Figures results={results} />
          </header>
          {papers && <ProblemsSection results={results} />}
          <StandingsSection results={results} />
          {!papers && <ProblemsSection results={results} />}
          <MishapsSection results={results} />
          <footer>Made with dicast</footer>
        </main>
        {papers && rows.map((row) => <StudentPanel results={results} row={row} />)}
        <script>{raw(SCRIPT)}</script>
      </body>
    </html>
  );
  return `<!doctype html>\n${page}\n`;
}
