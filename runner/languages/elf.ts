import { existsSync } from "node:fs";
import { contentHead } from "../base/content.ts";

const [PT_LOAD, PT_INTERP] = [1, 3];

export interface Executable {
  /** What it maps at start: code, data and global arrays. */
  readonly staticBytes: number;
  readonly dynamic: boolean;
}

/** Undefined unless the file is a 64-bit little-endian ELF executable. */
export function inspectExecutable(path: string): Executable | undefined {
  const head = Buffer.from(existsSync(path) ? contentHead({ path }, 4096) : []);
  if (head.length < 64 || head.toString("latin1", 0, 6) !== "\x7fELF\x02\x01") return undefined;
  const [start, size, count] = [Number(head.readBigUInt64LE(32)), head.readUInt16LE(54), head.readUInt16LE(56)];
  let [staticBytes, dynamic] = [0, false];
  for (let at = start; size >= 56 && at < start + size * count && at + size <= head.length; at += size) {
    if (head.readUInt32LE(at) === PT_LOAD) staticBytes += Number(head.readBigUInt64LE(at + 40));
    if (head.readUInt32LE(at) === PT_INTERP) dynamic = true;
  }
  return { staticBytes, dynamic };
}
