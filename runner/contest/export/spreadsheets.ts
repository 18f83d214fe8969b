import writeExcelFile from "write-excel-file/node";
import { displayWidth } from "../../base/width.ts";
import { csvFile, type Table } from "../roster/csv.ts";
import { mishapsOf, noteOn, type Results, triesText, wouldBeTotal } from "./results.ts";

const WIDEST_COLUMN = 80;

function standingsTable(results: Results): Table {
  const { kind, problems, rows, papers } = results;
  const totals = kind === "icpc" ? ["Solved", "Penalty"] : ["Total"];
  return [
    [
      "Rank",
      "ID",
      "Name",
      ...totals,
      ...problems.map(({ label }) => label),
      ...(papers ? ["Would-be total (unofficial)", "Notes"] : []),
    ],
    ...rows.map((row) => {
      const cells = row.cells.map((cell) => {
        if (kind === "icpc") return triesText(cell) || null;
        if (cell.pending > 0) return cell.tries > 0 ? `${cell.score}?` : "?";
        return papers || cell.tries > 0 ? cell.score : null;
      });
      const notes = papers
        ?.get(row.id)
        ?.flatMap((paper, at) => (noteOn(paper) ? `${problems[at].label}: ${noteOn(paper)}` : []));
      const remarks = notes ? [wouldBeTotal(results, row), notes.join(". ") || null] : [];
      return [row.rank, row.id, row.name, row.score, ...(kind === "icpc" ? [row.penalty] : []), ...cells, ...remarks];
    }),
  ];
}

function mishapsTable(results: Results): Table {
  return [
    ["ID", "Name", "Problem", "Would-be score", "Reason"],
    ...mishapsOf(results).map(({ row, problem, wouldBe, reasons }) => [
      row.id,
      row.name,
      problem.label,
      wouldBe,
      reasons.join("; "),
    ]),
  ];
}

function papersTable({ rows, problems, papers }: Results): Table {
  return [
    ["ID", "Name", "Problem", "File", "Verdict", "Score", "Tests", "Message"],
    ...rows.flatMap(({ id, name }) =>
      (papers?.get(id) ?? []).flatMap(({ file, grading }, column) => {
        if (!grading) return [];
        const tests = grading.tests.map(({ verdict }) => verdict).join(" ");
        return [
          [id, name, problems[column].label, file ?? null, grading.verdict, grading.score, tests, grading.message],
        ];
      }),
    ),
  ];
}

export function standingsCsv(results: Results): string {
  return csvFile(standingsTable(results));
}

export function standingsWorkbook(results: Results): Promise<Buffer> {
  const tables = {
    Standings: standingsTable(results),
    ...(results.papers && { "Avoidable zeros": mishapsTable(results), Details: papersTable(results) }),
  };
  const sheets = Object.entries(tables).map(([sheet, table]) => ({
    sheet,
    stickyRowsCount: 1,
    columns: table[0].map((_, column) => {
      const widest = table.reduce(
        (most, row) => Math.max(most, displayWidth(String(row[column] ?? "").slice(0, WIDEST_COLUMN))),
        4,
      );
      return { width: widest + 2 };
    }),
    data: table.map((row, index) =>
      row.map((value) => {
        if (typeof value !== "string") return value;
        // XML cannot hold control characters. The format keeps the cell text even when someone edits it.
        const cell = { value: value.replace(/[\p{Cc}\ufffe\uffff]/gu, " "), type: String, format: "@" };
        return index === 0 ? { ...cell, fontWeight: "bold" as const, backgroundColor: "#e8ecf4" } : cell;
      }),
    ),
  }));
  return writeExcelFile(sheets).toBuffer();
}
