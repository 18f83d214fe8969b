// Rows are plain strings, in no language: a large board has too many cells for anything slower, and all viewers share them.
import { html } from "hono/html";
import type { Board } from "../rules/board.ts";
import { minuteOf } from "../rules/clock.ts";
import type { Cell, Line } from "../rules/model.ts";
import { summarizeProblems } from "../rules/summary.ts";
import type { Contest } from "../state/contest.ts";

/** A line's cells are replaced whenever anything in the line changes, so they stand for it. */
const rendered = new WeakMap<Line["cells"], readonly [opening: string, rest: string]>();

function cellHtml({ solved, first, tries, pending, score, solvedAtMs = 0 }: Cell, passFail: boolean): string {
  if (tries + pending === 0) return "<td></td>";
  const unsolved = pending > 0 ? "pending" : score > 0 ? "partial" : "failed";
  const look = solved ? (first ? "solved first" : "solved") : unsolved;
  let [main, note] = [tries > 0 ? String(score) : "?", pending > 0 && tries > 0 ? `+${pending}?` : ""];
  if (passFail && solved) [main, note] = [`+${tries - 1 || ""}`, String(minuteOf(solvedAtMs))];
  else if (passFail) [main, note] = pending > 0 ? ["?", `${tries} + ${pending}`] : [`−${tries}`, ""];
  return `<td class="${look}"><b>${main}</b>${note && `<small>${note}</small>`}</td>`;
}

/** Without a rank, the page's script fills it in. */
export function boardRow(contest: Contest, line: Line, rank: number | "" = "", classes = ""): string {
  let parts = rendered.get(line.cells);
  if (!parts) {
    const { id, name, score, penalty, lastSolve, cells } = line;
    const passFail = contest.config.rules === "icpc";
    const organization = contest.accounts.get(id)?.organization;
    parts = [
      String(html`<tr data-id="${id}" data-merit="${score} ${penalty} ${lastSolve}"`),
      [
        html`<th scope="row"><b>${name}</b>${organization && html`<small>${organization}</small>`}</th>`,
        `<td class="total">${score}</td>`,
        passFail ? `<td class="penalty">${penalty}</td>` : "",
        ...cells.map((cell) => cellHtml(cell, passFail)),
      ].join(""),
    ];
    rendered.set(line.cells, parts);
  }
  return `${parts[0]}${classes && ` class="${classes}"`}><td class="rank"><span>${rank}</span></td>${parts[1]}</tr>`;
}

/** For each problem: the teams that solved it, and those that tried. */
export function boardFoot(board: Board): string {
  const summaries = summarizeProblems(board.field.problems, board.lines());
  return summaries.map(({ solved, attempted }) => `<td><b>${solved}</b> /\u00a0${attempted}</td>`).join("");
}
