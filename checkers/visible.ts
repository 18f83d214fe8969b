import { isUtf8 } from "node:buffer";

/** One character, or one byte that is not part of any, in a form that can be seen. */
export interface Glyph {
  readonly text: string;
  /** Where it starts in the bytes. */
  readonly index: number;
  /** In terminal cells. It may be too many, never too few. */
  readonly width: number;
}

const NAMED: Readonly<Record<string, string>> = { "\t": "\\t", "\n": "\\n", "\r": "\\r" };
const INVISIBLE = /[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/u;
const FIRST_WIDE = 0x1100;

export function isContinuation(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

/** The glyphs that start from `start` up to `stop`. The last may use bytes up to `limit`, so it is never cut. */
export function glyphsOf(bytes: Buffer, start: number, stop: number, limit: number): Glyph[] {
  const glyphs: Glyph[] = [];
  for (let index = start; index < stop; ) {
    const lead = bytes[index];
    const length = lead < 0x80 ? 1 : Math.clz32(~(lead << 24));
    const valid = lead < 0x80 || (index + length <= limit && isUtf8(bytes.subarray(index, index + length)));
    const text = valid ? spell(bytes.toString("utf8", index, index + length)) : escapeByte(lead);
    glyphs.push({ text, index, width: text.charCodeAt(0) >= FIRST_WIDE ? 2 : text.length });
    index += valid ? length : 1;
  }
  return glyphs;
}

export function joinGlyphs(glyphs: readonly Glyph[]): string {
  return glyphs.map((glyph) => glyph.text).join("");
}

/** As many glyphs from the start as fit. */
export function fitGlyphs(glyphs: readonly Glyph[], width: number): Glyph[] {
  let used = 0;
  return glyphs.filter((glyph) => {
    used += glyph.width;
    return used <= width;
  });
}

function spell(character: string): string {
  const code = character.codePointAt(0) as number;
  if ((code >= 0x20 && code < 0x7f) || !INVISIBLE.test(character)) return character;
  return NAMED[character] ?? (code < 0x80 ? escapeByte(code) : `\\u{${code.toString(16).toUpperCase()}}`);
}

function escapeByte(byte: number): string {
  return `\\x${byte.toString(16).toUpperCase().padStart(2, "0")}`;
}
