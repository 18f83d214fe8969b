// Tight loops for the two ways in which a long output usually differs from its answer on every line. They only ever
// pass over what the general rules would accept, and leave the rest to them. Bytes are written as numbers here,
// because a bundler turns named constants into variables, which makes these loops much slower.
import type { Cursor } from "./cursor.ts";

/** After this many equal bytes in a row, a native comparison is quicker. */
const LONG_MATCH = 256;
/** A number with more digits than this on either side of its difference is left to the general rule. */
const DIGITS = 22;

/** Moves past lines that are the same but for a CR, or spaces too if asked, at the end of the output's. */
export function skipPaddedLines(answer: Cursor, output: Cursor, spacesToo: boolean): void {
  const { words: answerWords, bytes: answerBytes } = answer;
  const { words: outputWords, bytes: outputBytes } = output;
  const answerEnd = answer.end - 4;
  const outputEnd = output.end - 4;
  const longMatch = LONG_MATCH;
  const padding = spacesToo ? 32 : 13;
  let answerAt = answer.at;
  let outputAt = output.at;
  let stop = Math.min(answerEnd, answerAt + longMatch);
  while (answerAt < stop && outputAt < outputEnd) {
    const unequalBits = answerWords.getInt32(answerAt) ^ outputWords.getInt32(outputAt);
    const same = Math.clz32(unequalBits) >> 3;
    if (unequalBits === 0) {
      answerAt += 4;
      outputAt += 4;
      continue;
    }
    answerAt += same;
    outputAt += same;
    let lineEnd = outputAt;
    while (lineEnd < outputEnd && (outputBytes[lineEnd] === 13 || outputBytes[lineEnd] === padding)) lineEnd++;
    if (answerBytes[answerAt] !== 10 || outputBytes[lineEnd] !== 10) break;
    answerAt++;
    outputAt = lineEnd + 1;
    stop = Math.min(answerEnd, answerAt + longMatch);
  }
  answer.at = answerAt;
  output.at = outputAt;
}

/**
 * With the cursors at the first difference of two tokens, moves past them if they are plain decimals that part only
 * after the point, by clearly less than `absolute`. What they share cancels out, so it is never turned into a value.
 */
export function skipCloseFractions(answer: Cursor, output: Cursor, absolute: number): boolean {
  const { bytes, at } = answer;
  const earliest = Math.max(1, at - DIGITS);
  let back = at - 1;
  let allowed = absolute;
  for (; back > earliest && isDigit(bytes[back]); back--) allowed *= 10;
  if (back <= earliest || bytes[back] !== 46 || !isDigit(bytes[--back])) return false;
  while (back > earliest && isDigit(bytes[back])) back--;
  if (bytes[back] === 45) back--;
  if (bytes[back] !== 10 && bytes[back] !== 32) return false;

  const outputAt = output.at;
  // The margin is far above the rounding of these few steps.
  const isClose = Math.abs(readTail(answer) - readTail(output)) + 1e-9 < allowed;
  if (isClose && (answer.at > at || output.at > outputAt)) return true;
  answer.at = at;
  output.at = outputAt;
  return false;
}

/** Reads the rest of a token as the digits after a point. It is NaN unless they are all digits. */
function readTail(cursor: Cursor): number {
  const { bytes } = cursor;
  const stop = Math.min(cursor.end - 1, cursor.at + DIGITS);
  let at = cursor.at;
  let value = 0;
  for (let scale = 0.1; at < stop && isDigit(bytes[at]); scale *= 0.1) value += (bytes[at++] - 48) * scale;
  cursor.at = at;
  return at <= stop && (bytes[at] === 10 || bytes[at] === 32 || bytes[at] === 13) ? value : Number.NaN;
}

function isDigit(byte: number): boolean {
  return (byte - 48) >>> 0 <= 9;
}
