// Tight loops for the two ways in which a long output usually differs from its answer on every line. They only ever
// pass over what the general rules would accept, and leave the rest to them. Bytes are written as numbers here,
// because a bundler turns named constants into variables, which makes these loops much slower.
import type { Cursor } from "./cursor.ts";
import { POWERS_OF_TEN } from "./numbers.ts";

/** After this many equal bytes in a row, a native comparison is quicker. */
const LONG_MATCH = 256;
const PLACE_VALUES = Int32Array.of(100_000, 10_000, 1000, 100, 10, 1);

/** Moves past lines that are the same but for a CR, or spaces too if asked, at the end of the output's. */
export function skipPaddedLines(answer: Cursor, output: Cursor, spacesToo: boolean): void {
  const { words: answerWords, bytes: answerBytes } = answer;
  const { words: outputWords, bytes: outputBytes } = output;
  const answerEnd = answer.end - 4;
  const outputEnd = output.end - 4;
  const padding = spacesToo ? 32 : 13;
  let answerAt = answer.at;
  let outputAt = output.at;
  let stop = Math.min(answerEnd, answerAt + LONG_MATCH);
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
    stop = Math.min(answerEnd, answerAt + LONG_MATCH);
  }
  answer.at = answerAt;
  output.at = outputAt;
}

/**
 * Moves past what is the same, and past plain decimals that part only after the point, by clearly less than
 * `absolute`. What two such numbers share cancels out, so it is never turned into a value.
 */
export function skipCloseFractions(answer: Cursor, output: Cursor, absolute: number): void {
  const { words: answerWords, bytes: answerBytes } = answer;
  const { words: outputWords, bytes: outputBytes } = output;
  const powers = POWERS_OF_TEN;
  const answerEnd = answer.end - 24;
  const outputEnd = output.end - 24;
  let answerAt = answer.at;
  let outputAt = output.at;
  let stop = Math.min(answerEnd, answerAt + LONG_MATCH);
  while (answerAt < stop && outputAt < outputEnd) {
    const unequalBits = answerWords.getInt32(answerAt) ^ outputWords.getInt32(outputAt);
    if (unequalBits === 0) {
      answerAt += 4;
      outputAt += 4;
      continue;
    }
    answerAt += Math.clz32(unequalBits) >> 3;
    outputAt += Math.clz32(unequalBits) >> 3;
    const decimals = decimalsBefore(answerBytes, answerAt);
    if (decimals < 0) break;
    const answerTail = tailAt(answerBytes, answerAt);
    const outputTail = tailAt(outputBytes, outputAt);
    if ((answerTail | outputTail) <= 0) break;
    // In millionths of the last shared digit. The 2 covers the digits that a tail leaves out, and rounding.
    if (Math.abs((answerTail >> 5) - (outputTail >> 5)) + 2 > absolute * powers[decimals + 6]) break;
    answerAt += answerTail & 31;
    outputAt += outputTail & 31;
    stop = Math.min(answerEnd, answerAt + LONG_MATCH);
  }
  answer.at = answerAt;
  output.at = outputAt;
}

/** How many digits after the point lie before an index, if the token so far is a short plain decimal; else -1. */
function decimalsBefore(bytes: Uint8Array, at: number): number {
  if (at < 40) return -1;
  let back = at - 1;
  while (back > at - 17 && isDigit(bytes[back])) back--;
  const decimals = at - 1 - back;
  if (bytes[back] !== 46 || !isDigit(bytes[--back])) return -1;
  while (back > at - 38 && isDigit(bytes[back])) back--;
  if (bytes[back] === 45) back--;
  return bytes[back] === 10 || bytes[back] === 32 ? decimals : -1;
}

/** If the rest of a token is up to 20 digits: the first six as millionths, times 32, plus how many there are; else -1. */
function tailAt(bytes: Uint8Array, start: number): number {
  let length = 0;
  let millionths = 0;
  for (; length < 20 && isDigit(bytes[start + length]); length++) {
    if (length < 6) millionths += (bytes[start + length] - 48) * PLACE_VALUES[length];
  }
  const after = bytes[start + length];
  return after === 10 || after === 32 || after === 13 ? (millionths << 5) | length : -1;
}

function isDigit(byte: number): boolean {
  return (byte - 48) >>> 0 <= 9;
}
