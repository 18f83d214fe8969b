import { readSync, writeSync } from "node:fs";

/** Fills the buffer from a blocking descriptor. False when the input ends first. */
export function readFully(descriptor: number, buffer: Uint8Array): boolean {
  for (let filled = 0; filled < buffer.length; ) {
    const length = readSync(descriptor, buffer, filled, buffer.length - filled, null);
    if (length === 0) return false;
    filled += length;
  }
  return true;
}

export function writeFully(descriptor: number, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length; ) written += writeSync(descriptor, bytes, written);
}
