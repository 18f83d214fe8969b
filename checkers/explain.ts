import type { Check } from "./comparison.ts";
import { CR, type Cursor, END, endsToken, isSpace, LF, REACH, SPACE, sharedTokenPrefix, TAB } from "./cursor.ts";
import { CUT, placeOf, type Stretch, showLine } from "./excerpt.ts";
import { readNumber } from "./numbers.ts";
import type { Surplus, Unit } from "./unordered.ts";
import { glyphsOf, isContinuation, joinGlyphs } from "./visible.ts";

/** How much of a long token is quoted on each side of the first byte that differs. */
const QUOTED_BYTES = 20;

const SPACE_NAMES: Readonly<Record<number, string>> = {
  [END]: "the end of the output",
  [LF]: "the end of the line",
  [CR]: "a carriage return",
  [SPACE]: "a space",
  [TAB]: "a tab",
};

/** The token, or the white space, at a place. */
interface Item extends Stretch {
  readonly name: string;
}

/** The rejection for cursors that stand at the first difference. With `byValue`, numbers are said to be how far off. */
export function explainDifference(answer: Cursor, output: Cursor, byValue: boolean): Check {
  answer.reachAhead();
  output.reachAhead();
  const inToken = !endsToken(answer.peek()) || !endsToken(output.peek());
  const prefix = inToken ? sharedTokenPrefix(answer, output, REACH) : 0;
  const expected = itemAt(answer, prefix);
  const found = itemAt(output, prefix);
  const error = byValue
    ? describeError(readNumber(answer, answer.at - prefix), readNumber(output, output.at - prefix))
    : "";
  const { line, column, excerpt: actual } = placeOf(output, found);
  const wanted = placeOf(answer, expected);
  const message =
    actual.lines.length === 0
      ? `the output is empty: expected ${expected.name}`
      : `line ${line}, column ${column}: expected ${expected.name}, found ${found.name}${error}`;
  return { verdict: "WA", credit: 0, message, difference: { line, column, expected: wanted.excerpt, actual } };
}

export function explainSurplus(answer: Cursor, output: Cursor, unit: Unit, surplus: Surplus): Check {
  const { side, offset, inAnswer, inOutput } = surplus;
  const cursor = side === "answer" ? answer : output;
  cursor.seek(offset);
  const name = unit === "token" ? quoteToken(cursor) : `"${showLine(cursor, offset).trimEnd()}"`;
  const { line } = placeOf(cursor, { start: offset, end: offset });
  const times = (count: number) => (count === 1 ? "once" : `${count} times`);
  let fault = `is in the output ${times(inOutput)} and in the answer ${times(inAnswer)}`;
  if (inAnswer === 0) fault = "is not in the answer";
  if (inOutput === 0) fault = "is missing from the output";
  return { verdict: "WA", credit: 0, message: `${name}, on line ${line} of the ${side}, ${fault}` };
}

export function quoteToken(cursor: Cursor): string {
  cursor.reachAhead();
  return itemAt(cursor, 0).name;
}

/** `prefix` bytes of the item lie behind the cursor. */
function itemAt(cursor: Cursor, prefix: number): Item {
  const { bytes, at, end, offset } = cursor;
  const byte = at < end ? bytes[at] : END;
  if (prefix === 0 && endsToken(byte)) {
    const name = SPACE_NAMES[byte] ?? `"${joinGlyphs(glyphsOf(bytes, at, at + 1, end))}"`;
    return { start: offset, end: offset + 1, name };
  }
  let first = at - Math.min(prefix, QUOTED_BYTES);
  for (let steps = 0; steps < 3 && first > at - prefix && isContinuation(bytes[first]); steps++) first--;
  let stop = at;
  while (stop < end && stop < at + QUOTED_BYTES && !isSpace(bytes[stop])) stop++;
  const glyphs = glyphsOf(bytes, first, stop, end);
  const cutBefore = first > at - prefix;
  const cutAfter = stop < end && !isSpace(bytes[stop]);
  // In a token too long to quote, the place is the character that differs.
  const start = cutBefore ? (glyphs.findLast((glyph) => glyph.index <= at)?.index ?? at) : first;
  const name = `"${cutBefore ? CUT : ""}${joinGlyphs(glyphs)}${cutAfter ? CUT : ""}"`;
  return { start: offset + start - at, end: offset + stop - at, name };
}

function describeError(expected: number, found: number): string {
  const error = Math.abs(found - expected);
  if (!Number.isFinite(error) || error === 0) return "";
  const brief = (value: number) => (value < 0.01 || value >= 1e4 ? value.toExponential(2) : value.toPrecision(3));
  const relative = Math.abs(expected) > 1 ? `, relative ${brief(error / Math.abs(expected))}` : "";
  return ` (off by ${brief(error)}${relative})`;
}
