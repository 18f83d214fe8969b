// The frames that pass to and from the launcher. The numbers mirror launcher/launcher.h.

// biome-ignore format: in the header's order
export const Request = {
  setup: 0, filter: 1, ownFilter: 2, terms: 3, env: 4, rule: 5, rlimit: 6, arg: 7, folder: 8,
  place: 9, bytes: 10, copy: 11, pipeIn: 12, pipeOut: 13, collect: 14, fifo: 15, run: 16,
} as const;

// biome-ignore format: in the header's order
export const Reply = {
  hello: 0, stderr: 1, inline: 2, spilled: 3, absent: 4, left: 5, failure: 6, done: 7, fatal: 8,
} as const;

export const STOP_REASONS = [null, "cpu", "wall", "memory", "output", "files", "threads", "cancelled"] as const;

export const INTERRUPT = 0;

/** The control pipe takes the ids of runs to cancel, `INTERRUPT`, or the complement of a `coreWord`. */
export function controlWords(values: readonly number[]): Uint8Array {
  return new Uint8Array(Uint32Array.from(values).buffer);
}

/** Zero stands for any core. */
export function coreWord(core: number | undefined): number {
  return core === undefined ? 0 : core + 1;
}

const HEADER_BYTES = 8;
/** Stands for `Infinity`; small enough that the launcher can add to it. */
const UNLIMITED = 2 ** 52;

export function frame(tag: number, ...parts: readonly (string | Uint8Array)[]): Buffer {
  const length = parts.reduce((sum, part) => sum + Buffer.byteLength(part), 0);
  const bytes = Buffer.allocUnsafe(HEADER_BYTES + length);
  bytes.writeUInt32LE(tag, 0);
  let offset = bytes.writeUInt32LE(length, 4);
  for (const part of parts) {
    if (typeof part === "string") bytes.write(part, offset);
    else bytes.set(part, offset);
    offset += Buffer.byteLength(part);
  }
  return bytes;
}

/** Unsigned 64-bit fields. */
export function words(...values: readonly number[]): Buffer {
  const bytes = Buffer.allocUnsafe(8 * values.length);
  for (let index = 0; index < values.length; index++) {
    const value = Math.min(Math.ceil(values[index]), UNLIMITED);
    bytes.writeUInt32LE(value % 2 ** 32, 8 * index);
    bytes.writeUInt32LE(Math.floor(value / 2 ** 32), 8 * index + 4);
  }
  return bytes;
}

export function wordAt(bytes: Buffer, index: number): number {
  return bytes.readUInt32LE(8 * index) + bytes.readUInt32LE(8 * index + 4) * 2 ** 32;
}

/** Returns a function that takes a stream's chunks, and calls `onFrame` for each whole frame. */
export function frameReader(onFrame: (tag: number, payload: Buffer) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let missing = 0;
  return (chunk) => {
    chunks.push(chunk);
    missing -= chunk.length;
    if (missing > 0) return;
    const bytes = chunks.length === 1 ? chunk : Buffer.concat(chunks);
    for (let start = 0; ; ) {
      const hasHeader = start + HEADER_BYTES <= bytes.length;
      const end = start + HEADER_BYTES + (hasHeader ? bytes.readUInt32LE(start + 4) : 0);
      if (end > bytes.length) {
        chunks = start < bytes.length ? [bytes.subarray(start)] : [];
        missing = end - bytes.length;
        return;
      }
      onFrame(bytes.readUInt32LE(start), bytes.subarray(start + HEADER_BYTES, end));
      start = end;
    }
  };
}
