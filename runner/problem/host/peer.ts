import { readSync } from "node:fs";
import type { Peer, Token } from "../../kit/judging.ts";
import { type ByteSource, Reader, type Rejection } from "../../kit/token-reader.ts";
import { writeFully } from "./descriptors.ts";
import { lineText } from "./output.ts";

const SLAB_BYTES = 256 * 1024;
const PIPE_BYTES = 64 * 1024;

/** Reads a blocking descriptor. No chunk is overwritten later, and a short one costs no allocation. */
export function chunksOf(descriptor: number): ByteSource {
  let slab = Buffer.alloc(0);
  let used = 0;
  return () => {
    if (slab.length - used < PIPE_BYTES) {
      slab = Buffer.allocUnsafeSlow(SLAB_BYTES);
      used = 0;
    }
    const start = used;
    used += readSync(descriptor, slab, start, slab.length - start, null);
    return slab.subarray(start, used);
  };
}

export interface Line {
  readonly read: ByteSource;
  readonly descriptor: number;
  /** What the other side's text is called in messages. */
  readonly subject: string;
  readonly blame: Rejection["verdict"];
  readonly onSent?: (bytes: Uint8Array) => void;
}

/** Either end of a conversation. Call `flush` when it is over. */
export function openPeer({ read, descriptor, subject, blame, onSent }: Line): Peer & { flush(): void } {
  let unsent = "";
  const flush = (): void => {
    if (unsent === "") return;
    const bytes = Buffer.from(unsent);
    unsent = "";
    onSent?.(bytes);
    writeFully(descriptor, bytes);
  };
  const send = (...tokens: readonly (Token | Iterable<Token>)[]): void => {
    unsent += `${lineText(tokens)}\n`;
    if (unsent.length >= PIPE_BYTES) flush();
  };
  const flushThenRead: ByteSource = () => {
    flush();
    return read();
  };
  return Object.assign(new Reader(flushThenRead, subject, blame), { send, flush });
}
