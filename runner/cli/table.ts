import { displayWidth } from "../base/width.ts";

/** Lines with the cells in columns. `align` has an `l` or `r` for each column. Colours and wide characters are fine. */
export function alignColumns(rows: readonly (readonly string[])[], align = ""): string[] {
  const cellWidths = rows.map((row) => row.map((cell) => displayWidth(cell)));
  const widths: number[] = [];
  for (const row of cellWidths) {
    for (const [column, width] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, width);
  }
  return rows.map((row, index) =>
    row
      .map((cell, column) => {
        const padding = " ".repeat(widths[column] - cellWidths[index][column]);
        return align[column] === "r" ? padding + cell : cell + padding;
      })
      .join("  ")
      .trimEnd(),
  );
}
