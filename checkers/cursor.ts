import { closeSync, openSync, readSync } from "node:fs";
import type { Content } from "./comparison.ts";

export const END = -1;
export const TAB = 9;
export const LF = 10;
export const CR = 13;
export const SPACE = 32;

/** How far behind its place a cursor's window always reaches, and how far ahead after `reachAhead`. */
export const REACH = 1 << 16;
export const WINDOW_BYTES = 1 << 19;

/** Comparing is synchronous, so a few windows serve every test and a tiny one allocates nothing. */
const spareWindows: Buffer[] = [];

/** Space, tab, LF, vertical tab, form feed or CR. */
export function isSpace(byte: number): boolean {
  return byte <= SPACE && (byte === SPACE || (byte >= TAB && byte <= CR));
}

export function endsToken(byte: number): boolean {
  return byte === END || isSpace(byte);
}

/** What does not count at the end of a line. */
export function isBlank(byte: number): boolean {
  return byte === SPACE || byte === TAB || byte === CR;
}

/** A place in some content, seen through a window of bounded size. Hot loops read `bytes` from `at` to `end`. */
export class Cursor {
  readonly bytes: Buffer;
  /** The same bytes, to be read four at a time. */
  readonly words: DataView;
  at = 0;
  end = 0;
  private readonly file: number | undefined;
  /** The offset of the window's first byte. */
  private base = 0;
  /** The length of a byte-order mark that offsets do not count. */
  private origin = 0;
  private exhausted = false;

  constructor(content: Content, skipByteOrderMark: boolean) {
    if (content instanceof Uint8Array) {
      this.origin = skipByteOrderMark ? markLength(content, content.length) : 0;
      this.end = content.length - this.origin;
      this.bytes = Buffer.from(content.buffer, content.byteOffset + this.origin, this.end);
      this.words = new DataView(content.buffer, this.bytes.byteOffset, this.end);
      this.exhausted = true;
      return;
    }
    this.file = openSync(content.path, "r");
    this.bytes = spareWindows.pop() ?? Buffer.allocUnsafeSlow(WINDOW_BYTES);
    this.words = new DataView(this.bytes.buffer);
    try {
      this.slide();
    } catch (error) {
      this.close();
      throw error;
    }
    if (skipByteOrderMark) this.origin = markLength(this.bytes, this.end);
    if (this.origin > 0) this.load(0);
  }

  get offset(): number {
    return this.base + this.at;
  }

  /** The next byte, or `END`. */
  peek(): number {
    return this.at < this.end || this.slide() ? this.bytes[this.at] : END;
  }

  /** Moves the window on, and tells whether a byte is left to read. */
  slide(): boolean {
    if (!this.exhausted) {
      const dropped = Math.max(0, this.at - REACH);
      this.bytes.copyWithin(0, dropped, this.end);
      this.base += dropped;
      this.at -= dropped;
      this.end -= dropped;
      // A regular file gives less than was asked for only at its end.
      const position = this.origin + this.base + this.end;
      this.end += readSync(this.file as number, this.bytes, this.end, WINDOW_BYTES - this.end, position);
      this.exhausted = this.end < WINDOW_BYTES;
    }
    return this.at < this.end;
  }

  reachAhead(): void {
    if (this.end - this.at <= REACH) this.slide();
  }

  seek(offset: number): void {
    const earliest = Math.max(0, offset - REACH);
    if (earliest < this.base || offset > this.base + this.end) this.load(earliest);
    this.at = offset - this.base;
  }

  /** Moves past white space, and returns the byte after it. */
  skipSpace(): number {
    let byte = this.peek();
    for (; isSpace(byte); byte = this.peek()) this.at++;
    return byte;
  }

  /** Moves past the next line end, or to the end. */
  skipLine(): void {
    while (this.peek() !== END) {
      const found = this.bytes.subarray(0, this.end).indexOf(LF, this.at);
      this.at = found < 0 ? this.end : found + 1;
      if (found >= 0) return;
    }
  }

  close(): void {
    if (this.file === undefined) return;
    closeSync(this.file);
    spareWindows.push(this.bytes);
  }

  private load(offset: number): void {
    this.base = offset;
    this.at = 0;
    this.end = 0;
    this.exhausted = false;
    this.slide();
  }
}

function markLength(bytes: Uint8Array, length: number): number {
  return length >= 3 && bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
}

/** A native comparison pays for its call only on a long stretch, so a match has to prove itself first. */
const PROBE_BYTES = 256;
const BLOCK_BYTES = 8192;

/** Moves both cursors past the bytes that are the same. */
export function skipCommon(left: Cursor, right: Cursor): void {
  while (!stepToDifference(left, right, PROBE_BYTES)) {
    if (left.peek() === END || right.peek() === END) return;
    for (let size = sharedRoom(left, right, BLOCK_BYTES); size > 0; size = sharedRoom(left, right, BLOCK_BYTES)) {
      if (left.bytes.compare(right.bytes, right.at, right.at + size, left.at, left.at + size) !== 0) {
        stepToDifference(left, right, size);
        return;
      }
      left.at += size;
      right.at += size;
    }
  }
}

function sharedRoom(left: Cursor, right: Cursor, most: number): number {
  return Math.min(left.end - left.at, right.end - right.at, most);
}

function stepToDifference(left: Cursor, right: Cursor, most: number): boolean {
  const room = sharedRoom(left, right, most);
  const leftAt = left.at;
  const rightAt = right.at;
  let same = 0;
  for (; same + 4 <= room; same += 4) {
    const unequalBits = left.words.getInt32(leftAt + same) ^ right.words.getInt32(rightAt + same);
    if (unequalBits === 0) continue;
    same += Math.clz32(unequalBits) >> 3;
    left.at = leftAt + same;
    right.at = rightAt + same;
    return true;
  }
  while (same < room && left.bytes[leftAt + same] === right.bytes[rightAt + same]) same++;
  left.at = leftAt + same;
  right.at = rightAt + same;
  return same < room;
}

/** How many bytes of a token lie just behind both cursors, counting no further than `most`. */
export function sharedTokenPrefix(left: Cursor, right: Cursor, most: number): number {
  const limit = Math.min(left.at, right.at, most);
  let length = 0;
  while (length < limit && !isSpace(left.bytes[left.at - length - 1]) && !isSpace(right.bytes[right.at - length - 1])) {
    length++;
  }
  return length;
}
