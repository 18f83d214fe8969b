// What follows a name in the one-line language: its lengths, its range and its modifiers.
import { NotationError } from "../../kit/errors.ts";
import { type Cursor, expression, type Numeric, readExpression } from "../../kit/expression.ts";
import { array, bigint, choice, type Field, int, real, type Scalar, string } from "../../kit/fields.ts";

/** The numbers that a bound may mention, each with the largest value that it can take. */
export type Known = Record<string, Numeric>;

const MAX_FIXED_LENGTH = 10_000_000;
const LETTERS = /([a-zA-Z])\s*\.\.\s*([a-zA-Z])(?![\w(]|\s*[-+*/^])/y;

type Length = string | readonly [string, string];

const largest = (bound: string, known: Known) => expression(bound).evaluate({ values: known });

/** Words need no quotation marks, but people write them. */
export function unquoted(word: string): string {
  return word.replace(/^(["'])(.+)\1$/, "$2");
}

/** The text of an expression whose names are all known. */
export function readBound(cursor: Cursor, known: Known): string {
  cursor.take("");
  const start = cursor.offset;
  readExpression(cursor, (name, offset) => {
    if (!Object.hasOwn(known, name)) cursor.fail(`${name} is not a number that comes before this`, offset);
  });
  return cursor.text.slice(start, cursor.offset).trim();
}

export function readLength(cursor: Cursor, known: Known): string {
  cursor.take("");
  const start = cursor.offset;
  const bound = readBound(cursor, known);
  const fixed = expression(bound).names.length === 0 ? Number(largest(bound, known)) : 0;
  if (!Number.isInteger(fixed) || fixed < 0 || fixed > MAX_FIXED_LENGTH) {
    cursor.fail(`a length is a whole number from 0 to ${MAX_FIXED_LENGTH}`, start);
  }
  return bound;
}

/** `a..c` is letters, unless it reads better as a range between earlier numbers. */
function readAlphabet(cursor: Cursor, known: Known): string | undefined {
  const quoted = cursor.take(/"[^"]*"|'[^']*'/y);
  if (quoted) return quoted.slice(1, -1);
  if (cursor.take(/(?=["'])/y) !== undefined) cursor.fail("this quotation mark is never closed");
  LETTERS.lastIndex = cursor.offset;
  const [, first, last] = LETTERS.exec(cursor.text) ?? [];
  const numbers = [first, last].filter((letter) => Object.hasOwn(known, letter)).length;
  if (!first || numbers > (first.toLowerCase() === "a" ? 1 : 0)) return undefined;
  cursor.take(LETTERS);
  return `${first}-${last}`;
}

function readScalar(cursor: Cursor, known: Known): { scalar: Scalar<unknown>; max?: Numeric } {
  if (cursor.take("{")) {
    const words: string[] = [];
    do words.push(unquoted(cursor.expect(/[^\s,{}]+/y, "a word")));
    while (cursor.take(","));
    cursor.expect("}", '"," or "}"');
    const numbers = words.map(Number);
    const numeric = numbers.every((value, at) => Number.isSafeInteger(value) && String(value) === words[at]);
    return numeric ? { scalar: choice(...numbers), max: Math.max(...numbers) } : { scalar: choice(...words) };
  }
  const low = readBound(cursor, known);
  const high = cursor.take("..") ? readBound(cursor, known) : low;
  const ends = [largest(low, known), largest(high, known)];
  const decimals = [...`${low} ${high}`.matchAll(/\.(\d+)(?![\de])|e-(\d+)/gi)];
  const digits = Math.max(0, ...decimals.map(([, fraction, exponent]) => fraction?.length ?? Number(exponent)));
  const make = ends.some((end) => typeof end === "bigint") ? bigint : int;
  return { scalar: digits > 0 ? real(low, high, digits) : make(low, high), max: ends[1] };
}

/** `rows` is set for a grid, whose field is then that of one row. A single number is added to `known`. */
export function readItem(cursor: Cursor, name: string, known: Known): { field: Field<unknown>; rows?: string } {
  const lengths: Length[] = [];
  const first = cursor.offset;
  while (cursor.take("[")) {
    if (lengths.length === 2) cursor.fail("at most two lengths: repeat a grid with k*(...)", cursor.offset - 1);
    const length = readLength(cursor, known);
    lengths.push(cursor.take("..") ? [length, readLength(cursor, known)] : length);
    cursor.expect("]");
  }
  cursor.expect(":", `":" and a range, as in ${name}:1..10`);
  cursor.take("");
  const start = cursor.offset;
  const fixed = (length: Length): string =>
    typeof length === "string"
      ? length
      : cursor.fail("only a string's length can be a range: give this one a name", first);
  const rows = lengths.length === 2 ? fixed(lengths[0]) : undefined;
  const length = lengths.at(-1);
  try {
    const alphabet = readAlphabet(cursor, known);
    if (alphabet !== undefined) return { field: string(length ?? 1, alphabet), rows };
    const { scalar, max } = readScalar(cursor, known);
    if (length === undefined) {
      if (max !== undefined) known[name] = max;
      return { field: scalar };
    }
    const options: Record<string, boolean> = {};
    const modifier = () => cursor.take(/(distinct|sorted)\b/y);
    for (let word = modifier(); word; word = modifier()) options[word] = true;
    return { field: array(fixed(length), scalar, options), rows };
  } catch (error) {
    throw error instanceof NotationError ? error : new NotationError((error as Error).message, start);
  }
}
