import type { Content } from "./comparison.ts";
import { CR, Cursor, END, LF, WINDOW_BYTES } from "./cursor.ts";

/** By byte-order mark. */
const ENCODINGS = { efbbbf: "utf-8", fffe: "utf-16le", feff: "utf-16be" } as const;
const LEAST_FIRST_BYTE_OF_MARK = 0xef;

/** It bounds what has to be held back until the next byte is known. */
const MOST_CRS_BEFORE_LF = 8;

/**
 * A text test with LF line ends, no byte-order mark, and UTF-16 turned into UTF-8; nothing when it is so already.
 * Every other byte is kept. The pieces are the caller's to keep, and they can be gone through more than once.
 */
export function cleanText(content: Content): Iterable<Uint8Array> | undefined {
  // Most tests are small and clean, and a cursor would cost more than looking.
  if (
    content instanceof Uint8Array &&
    !(content[0] >= LEAST_FIRST_BYTE_OF_MARK) &&
    !Buffer.prototype.includes.call(content, CR)
  )
    return undefined;
  const cursor = new Cursor(content, false);
  try {
    const head = cursor.bytes.toString("hex", 0, Math.min(3, cursor.end));
    const encoding = Object.entries(ENCODINGS).find(([mark]) => head.startsWith(mark))?.[1];
    if (encoding === undefined && !holdsCarriageReturn(cursor)) return undefined;
    const isWide = encoding !== undefined && encoding !== "utf-8";
    return { [Symbol.iterator]: () => withLineFeeds(isWide ? asUtf8(pieces(content), encoding) : pieces(content)) };
  } finally {
    cursor.close();
  }
}

function holdsCarriageReturn(cursor: Cursor): boolean {
  for (; cursor.peek() !== END; cursor.at = cursor.end) {
    if (cursor.bytes.subarray(cursor.at, cursor.end).includes(CR)) return true;
  }
  return false;
}

function* pieces(content: Content): Generator<Uint8Array> {
  const cursor = new Cursor(content, true);
  try {
    while (cursor.peek() !== END) {
      const start = cursor.at;
      cursor.at = Math.min(cursor.end, start + WINDOW_BYTES);
      yield cursor.bytes.subarray(start, cursor.at);
    }
  } finally {
    cursor.close();
  }
}

function* asUtf8(wide: Iterable<Uint8Array>, encoding: string): Generator<Uint8Array> {
  const decoder = new TextDecoder(encoding);
  for (const piece of wide) yield Buffer.from(decoder.decode(piece, { stream: true }));
  yield Buffer.from(decoder.decode());
}

/** CRs before an LF go, as each careless copy may have added one; any other CR is a line end of its own. */
function* withLineFeeds(text: Iterable<Uint8Array>): Generator<Uint8Array> {
  let pending = 0;
  for (const piece of text) {
    const clean = Buffer.allocUnsafe(pending + piece.length);
    let length = 0;
    for (let at = 0; at < piece.length; at++) {
      const byte = piece[at];
      if (byte === CR) {
        if (pending < MOST_CRS_BEFORE_LF) pending++;
        else clean[length++] = LF;
        continue;
      }
      if (byte === LF) pending = 0;
      for (; pending > 0; pending--) clean[length++] = LF;
      clean[length++] = byte;
    }
    yield clean.subarray(0, length);
  }
  yield Buffer.alloc(pending, LF);
}
