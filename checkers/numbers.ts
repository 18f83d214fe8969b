import { type Cursor, isSpace, REACH, sharedTokenPrefix } from "./cursor.ts";
import { exactlyWithin } from "./decimal.ts";

/** A longer token is compared as text. */
const LONGEST_NUMBER = REACH - 1;

const PLUS = 0x2b;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const LOWER_E = 0x65;

/** Every one of them is exact as a double. */
export const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** Well above the relative error of `readNumber` and of the few operations on its results. */
const ROUNDING = 2e-15;
const UNDERFLOW = 1e-300;

/**
 * With both cursors inside a token, or at its end, moves past the two if they are numbers within a tolerance.
 * Doubles decide all but the cases within rounding error of the boundary, which are decided in exact arithmetic.
 */
export function skipCloseNumbers(answer: Cursor, output: Cursor, absolute: number, relative: number): boolean {
  answer.reachAhead();
  output.reachAhead();
  const prefix = sharedTokenPrefix(answer, output, REACH);
  const answerAt = answer.at;
  const outputAt = output.at;
  const expected = readNumber(answer, answerAt - prefix);
  const found = readNumber(output, outputAt - prefix);
  const excess = Math.abs(found - expected) - Math.max(absolute, relative * Math.abs(expected));
  const doubt = (Math.abs(found) + Math.abs(expected)) * ROUNDING + UNDERFLOW;
  if (excess < -doubt) return true;
  if (!(excess > doubt) && !Number.isNaN(expected) && !Number.isNaN(found)) {
    const expectedText = answer.bytes.toString("latin1", answerAt - prefix, answer.at);
    const foundText = output.bytes.toString("latin1", outputAt - prefix, output.at);
    if (exactlyWithin(expectedText, foundText, absolute, relative)) return true;
  }
  answer.at = answerAt;
  output.at = outputAt;
  return false;
}

/**
 * The value of the token that starts at an index of the window, or NaN unless it is a decimal number such as `12`,
 * `-.5` or `1.e+3`. After a number, the cursor is at the token's end.
 */
export function readNumber(cursor: Cursor, start: number): number {
  const { bytes } = cursor;
  const end = Math.min(cursor.end, start + LONGEST_NUMBER);
  let at = start;
  const negative = at < end && bytes[at] === MINUS;
  if (negative || (at < end && bytes[at] === PLUS)) at++;
  const firstDigit = at;
  let point = -1;
  let mantissa = 0;
  let dropped = 0;
  for (; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >= 0 && digit <= 9) {
      if (mantissa < 1e17) mantissa = mantissa * 10 + digit;
      else dropped++;
    } else if (digit === POINT - ZERO && point < 0) point = at;
    else break;
  }
  if (at - firstDigit === (point < 0 ? 0 : 1)) return Number.NaN;
  let power = point < 0 ? dropped : dropped - (at - point - 1);
  if (at < end && (bytes[at] | 0x20) === LOWER_E) {
    const sign = ++at < end && bytes[at] === MINUS ? -1 : 1;
    if (sign < 0 || (at < end && bytes[at] === PLUS)) at++;
    const first = at;
    let exponent = 0;
    for (; at < end && bytes[at] >= ZERO && bytes[at] <= ZERO + 9; at++) exponent = exponent * 10 + bytes[at] - ZERO;
    if (at === first) return Number.NaN;
    power += sign * exponent;
  }
  if (at < cursor.end && !isSpace(bytes[at])) return Number.NaN;
  cursor.at = at;
  if (Math.abs(power) >= POWERS_OF_TEN.length) return Number(bytes.toString("latin1", start, at));
  const size = power < 0 ? mantissa / POWERS_OF_TEN[-power] : mantissa * POWERS_OF_TEN[power];
  return negative ? -size : size;
}
