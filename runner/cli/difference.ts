import type { Difference, Excerpt } from "../../checkers/comparison.ts";
import { paint } from "./terminal.ts";

/** Both sides of a difference, with line numbers. The place is marked in a way that shows without colour too. */
export function differenceLines({ expected, actual }: Difference): string[] {
  const digits = String(Math.max(...[expected, actual].map((side) => side.firstLine + side.lines.length))).length;
  return [
    paint.bold("Expected"),
    ...excerptLines(expected, digits, paint.green),
    paint.bold("Output"),
    ...excerptLines(actual, digits, paint.red),
  ];
}

function excerptLines({ firstLine, lines, mark }: Excerpt, digits: number, colour: typeof paint): string[] {
  const gutter = (label: string | number, sign = " ") => `${colour(sign)} ${paint.dim(`${label}`.padStart(digits))} `;
  const shown = lines.map((line, index) => {
    if (index !== mark?.line) return `${gutter(firstLine + index)} ${line}`;
    const marked = colour.inverse(line.slice(mark.start, mark.end) || " ");
    return `${gutter(firstLine + index, ">")} ${line.slice(0, mark.start)}${marked}${line.slice(mark.end)}`;
  });
  return mark ? shown : [...shown, `${gutter("", ">")} ${paint.dim(lines.length > 0 ? "(ends here)" : "(empty)")}`];
}
