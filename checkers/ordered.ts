// Each matcher skips what is the same on both sides and asks whether its rule excuses the place where that ends.
// It returns false with the cursors at the first difference that is not excused.
import type { Comparison } from "./comparison.ts";
import { CR, type Cursor, END, endsToken, isBlank, isSpace, LF, sharedTokenPrefix, skipCommon } from "./cursor.ts";
import { skipCloseNumbers } from "./numbers.ts";
import { skipCloseFractions, skipPaddedLines } from "./shortcuts.ts";

export function matchExactly(answer: Cursor, output: Cursor): boolean {
  skipCommon(answer, output);
  return answer.peek() === END && output.peek() === END;
}

export function matchLines(answer: Cursor, output: Cursor, rule: Comparison & { kind: "lines" }): boolean {
  const ignorable = rule.keepTrailingBlanks ? isCarriageReturn : isBlank;
  for (;;) {
    skipCommon(answer, output);
    const answerOffset = answer.offset;
    const outputOffset = output.offset;
    const expected = skipWhile(answer, ignorable);
    const found = skipWhile(output, ignorable);
    if (expected === LF && found === LF) {
      skipPaddedLines(answer, output, !rule.keepTrailingBlanks);
      continue;
    }
    if ((expected === LF || expected === END) && (found === LF || found === END)) {
      const isFiller = (byte: number) => byte === LF || ignorable(byte);
      return skipWhile(answer, isFiller) === skipWhile(output, isFiller);
    }
    // Blanks that end a line are no fault, so the difference is placed after them.
    if (expected !== LF && expected !== END) answer.seek(answerOffset);
    if (found !== LF && found !== END) output.seek(outputOffset);
    return false;
  }
}

export function matchTokens(answer: Cursor, output: Cursor, rule: Comparison & { kind: "tokens" }): boolean {
  const { ignoreCase, sameLines, sameSpace } = rule;
  const byValue = rule.absolute !== undefined || rule.relative !== undefined;
  const absolute = rule.absolute ?? 0;
  const relative = rule.relative ?? 0;
  for (;;) {
    if (absolute > 0) skipCloseFractions(answer, output, absolute);
    skipCommon(answer, output);
    const expected = answer.peek();
    const found = output.peek();
    const expectedEnds = endsToken(expected);
    const foundEnds = endsToken(found);
    if (expectedEnds ? foundEnds || startsToken(answer, output) : foundEnds && startsToken(answer, output)) {
      if (sameSpace) return expected === found;
      if (sameLines && !skipSameLineEnds(answer, output)) return false;
      const next = answer.skipSpace();
      if (output.skipSpace() === END || next === END) return next === output.peek();
      if (expected === LF) skipPaddedLines(answer, output, true);
    } else if (ignoreCase && lowerCase(expected) === lowerCase(found)) {
      answer.at++;
      output.at++;
    } else if (!byValue || !skipCloseNumbers(answer, output, absolute, relative)) {
      return false;
    }
  }
}

/** Whether every token is a yes or a no. If not, the cursor is left at the first that is neither. */
export function holdsOnlyYesAndNo(answer: Cursor): boolean {
  while (answer.skipSpace() !== END) {
    const start = answer.offset;
    const word = lowerCase(answer.peek()) === "y".charCodeAt(0) ? "yes" : "no";
    let length = 0;
    for (; length < word.length && lowerCase(answer.peek()) === word.charCodeAt(length); length++) answer.at++;
    if (length < word.length || !endsToken(answer.peek())) {
      answer.seek(start);
      return false;
    }
  }
  return true;
}

function startsToken(answer: Cursor, output: Cursor): boolean {
  return sharedTokenPrefix(answer, output, 1) === 0;
}

/** False when one side starts a new line where the other has a further token. */
function skipSameLineEnds(answer: Cursor, output: Cursor): boolean {
  for (;;) {
    const expected = skipWhile(answer, isSpaceInLine);
    const found = skipWhile(output, isSpaceInLine);
    if (expected !== LF || found !== LF) return expected === END || found === END || (expected !== LF && found !== LF);
    answer.at++;
    output.at++;
  }
}

function skipWhile(cursor: Cursor, passes: (byte: number) => boolean): number {
  let byte = cursor.peek();
  for (; passes(byte); byte = cursor.peek()) cursor.at++;
  return byte;
}

function isCarriageReturn(byte: number): boolean {
  return byte === CR;
}

function isSpaceInLine(byte: number): boolean {
  return byte !== LF && isSpace(byte);
}

function lowerCase(byte: number): number {
  return byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte;
}
