import { closeSync, copyFileSync, openSync, readFileSync, readSync, statSync, writeFileSync } from "node:fs";

/** Bytes, held in memory when they are few and left in a file when they may be many. */
export type Content = Uint8Array | { readonly path: string };

export function contentSize(content: Content): number {
  return content instanceof Uint8Array ? content.length : statSync(content.path).size;
}

export function readContent(content: Content): Uint8Array {
  return content instanceof Uint8Array ? content : readFileSync(content.path);
}

export function writeContent(path: string, content: Content): void {
  if (content instanceof Uint8Array) writeFileSync(path, content);
  else copyFileSync(content.path, path);
}

/** The content piece by piece. Each piece is valid only until the next one is asked for. */
export function* contentChunks(content: Content, chunkBytes = 1 << 20): Generator<Uint8Array> {
  if (content instanceof Uint8Array) {
    for (let start = 0; start < content.length; start += chunkBytes) yield content.subarray(start, start + chunkBytes);
    return;
  }
  const file = openSync(content.path, "r");
  try {
    const buffer = Buffer.allocUnsafe(chunkBytes);
    for (let length = readSync(file, buffer); length > 0; length = readSync(file, buffer)) {
      yield buffer.subarray(0, length);
    }
  } finally {
    closeSync(file);
  }
}

/** A copy of the first bytes. */
export function contentHead(content: Content, maxBytes: number): Uint8Array {
  for (const chunk of contentChunks(content, maxBytes)) return Buffer.from(chunk);
  return new Uint8Array();
}
