import type { Excerpt } from "./comparison.ts";
import { CR, type Cursor, END, LF } from "./cursor.ts";
import { fitGlyphs, type Glyph, glyphsOf, isContinuation, joinGlyphs } from "./visible.ts";

const LINES_AROUND = 2;
const LINE_WIDTH = 70;
/** The most that is shown of a line before its marked stretch, when the line is too long to show whole. */
const LEAD_WIDTH = 24;
const LONGEST_CHARACTER = 4;
export const CUT = "…";

/** A stretch of content, by offsets. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
}

export interface Place {
  readonly line: number;
  /** In characters. */
  readonly column: number;
  readonly excerpt: Excerpt;
}

/** Where a stretch is, and the lines around it. */
export function placeOf(cursor: Cursor, stretch: Stretch): Place {
  const { line, column, lineStart, earlierStarts } = walkTo(cursor, stretch.start);
  const lines = earlierStarts.map((start) => showLine(cursor, start));
  const firstLine = line - lines.length;
  cursor.seek(stretch.start);
  if (cursor.peek() === END) {
    if (column > 1) lines.push(showMarkedLine(cursor, lineStart, stretch).text);
    return { line, column, excerpt: { firstLine, lines } };
  }
  const { text, start, end } = showMarkedLine(cursor, lineStart, stretch);
  const mark = { line: lines.length, start, end };
  lines.push(text);
  for (cursor.skipLine(); cursor.peek() !== END && lines.length <= mark.line + LINES_AROUND; cursor.skipLine()) {
    lines.push(showLine(cursor, cursor.offset));
  }
  return { line, column, excerpt: { firstLine, lines, mark } };
}

function walkTo(cursor: Cursor, offset: number) {
  const recentStarts = new Float64Array(LINES_AROUND + 1);
  let line = 1;
  let column = 1;
  let slot = 0;
  for (cursor.seek(0); cursor.offset < offset && cursor.peek() !== END; ) {
    const { bytes } = cursor;
    const base = cursor.offset - cursor.at;
    const stop = Math.min(cursor.end, offset - base);
    for (let at = cursor.at; at < stop; at++) {
      if (bytes[at] === LF) {
        line++;
        column = 1;
        slot = slot === LINES_AROUND ? 0 : slot + 1;
        recentStarts[slot] = base + at + 1;
      } else if (!isContinuation(bytes[at])) column++;
    }
    cursor.at = stop;
  }
  const starts = [...recentStarts.sort()].slice(-line);
  return { line, column, lineStart: starts[starts.length - 1], earlierStarts: starts.slice(0, -1) };
}

/** More than enough glyphs from an offset to fill a line. A CR before the line's end is left out unless wanted. */
function restOfLine(cursor: Cursor, offset: number, withCarriageReturn = false): Glyph[] {
  cursor.seek(offset);
  cursor.reachAhead();
  const { bytes, at, end } = cursor;
  const most = Math.min(end, at + (LINE_WIDTH + 1) * LONGEST_CHARACTER);
  let stop = at;
  while (stop < most && bytes[stop] !== LF) stop++;
  if (!withCarriageReturn && stop > at && stop < most && bytes[stop - 1] === CR) stop--;
  return glyphsOf(bytes, at, stop, end);
}

function cutToWidth(glyphs: readonly Glyph[], width: number): string {
  const shown = fitGlyphs(glyphs, width);
  return joinGlyphs(shown) + (shown.length < glyphs.length ? CUT : "");
}

export function showLine(cursor: Cursor, offset: number): string {
  return cutToWidth(restOfLine(cursor, offset), LINE_WIDTH);
}

/** It leaves the cursor at the start of the stretch. */
function showMarkedLine(cursor: Cursor, lineStart: number, { start, end }: Stretch) {
  cursor.seek(start);
  const rest = restOfLine(cursor, start, cursor.peek() === CR);
  const { bytes, at } = cursor;
  const before = glyphsOf(bytes, at - Math.min(start - lineStart, (LINE_WIDTH + 2) * LONGEST_CHARACTER), at, at);
  const fitsWhole = fitGlyphs([...before, ...rest], LINE_WIDTH).length === before.length + rest.length;
  const lead = fitsWhole ? before : fitGlyphs(before.toReversed(), LEAD_WIDTH).reverse();
  const head = (lead.length < before.length ? CUT : "") + joinGlyphs(lead);
  const room = LINE_WIDTH - lead.reduce((width, glyph) => width + glyph.width, 0);
  const marked = fitGlyphs(rest, room).filter((glyph) => glyph.index < at + end - start);
  return { text: head + cutToWidth(rest, room), start: head.length, end: head.length + joinGlyphs(marked).length };
}
