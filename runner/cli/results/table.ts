import { hasNames, jsonRow, mishapsOf, type Paper, type Results, triesText } from "../../contest/export/results.ts";
import type { Cell } from "../../contest/rules/model.ts";
import { alignColumns } from "../table.ts";
import { paint, print, printable, printJson } from "../terminal.ts";

const LONGEST_NAME = 40;

/** A user's text, fit for one cell. */
export function cellText(text: string, longest = Infinity): string {
  const characters = [...printable(text).replace(/[\n\t]/g, " ")];
  return characters.length > longest ? `${characters.slice(0, longest - 1).join("")}…` : characters.join("");
}

function triesCell(cell: Cell): string {
  const colour = cell.solved ? paint.green : cell.pending > 0 ? paint.cyan : paint.red;
  return `${colour(triesText(cell))}${cell.first ? paint.green("*") : " "}`;
}

function scoreCell({ score, tries, pending, verdict }: Cell, maxScore: number, paper: Paper | undefined): string {
  if (pending > 0) return `${paint.cyan(paper ? "JE" : `${tries > 0 ? score : ""}?`)} `;
  if (paper?.mishap) return paint.magenta("0!");
  if (tries === 0) return paint.dim("- ");
  if (verdict === "CE" && score === 0) return paint.red("CE ");
  return `${(score >= maxScore ? paint.green : score > 0 ? paint.yellow : paint.red)(score)} `;
}

export function printResults(results: Results, json: boolean | undefined): void {
  const { title, status, kind, problems, rows, papers } = results;
  if (json) {
    for (const row of rows) printJson(jsonRow(results, row));
    return;
  }
  const named = hasNames(results);
  const who = [...(named ? ["ID"] : []), papers ? "Student" : "Team"];
  const totals = kind === "icpc" ? ["Solved", "Penalty"] : ["Total"];
  const headings = ["#", ...who, ...totals, ...problems.map(({ label }) => `${cellText(label)} `)];
  const body = rows.map(({ rank, id, name, score, penalty, cells }) => [
    String(rank),
    ...(named ? [paint.dim(cellText(id, LONGEST_NAME))] : []),
    cellText(name, LONGEST_NAME),
    paint.bold(score),
    ...(kind === "icpc" ? [String(penalty)] : []),
    ...cells.map((cell, at) =>
      kind === "icpc" ? triesCell(cell) : scoreCell(cell, problems[at].maxScore, papers?.get(id)?.[at]),
    ),
  ]);
  print(`${paint.bold(cellText(title))}  ${paint.dim(`${status} · ${kind.toUpperCase()} rules`)}`);
  for (const line of alignColumns(
    problems.flatMap(({ label, terms }) => (terms ? [[cellText(label), cellText(terms)]] : [])),
  )) {
    print(paint.dim(`  ${line}`));
  }
  print();
  const align = `r${"l".repeat(who.length)}`.padEnd(headings.length, "r");
  print(alignColumns([headings.map((heading) => paint.dim(heading)), ...body], align).join("\n"));
  if (kind === "icpc") print(paint.dim("\ntries/minute solved · * first to solve · ? pending"));
  printMishaps(results, named);
}

function printMishaps(results: Results, named: boolean): void {
  const lines = mishapsOf(results).map(({ row, problem, wouldBe, reasons }) => [
    ...(named ? [paint.dim(cellText(row.id, LONGEST_NAME))] : []),
    cellText(row.name, LONGEST_NAME),
    cellText(problem.label),
    paint.magenta(`would be ${wouldBe}`),
    cellText(reasons.join("; ")),
  ]);
  if (lines.length === 0) return;
  print(`\n${paint.bold("Avoidable zeros")} ${paint.dim("(marked ! above; the would-be scores are not official)")}`);
  for (const line of alignColumns(lines)) print(`  ${line}`);
}
