import { readFileSync } from "node:fs";

/** Bytes as text for display or parsing: UTF-8, without a byte-order mark, with U+FFFD for what is not valid. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

export function readText(path: string): string {
  return decodeText(readFileSync(path));
}

/** Orders names as people count: 1, 2, 10. It is the same in every locale. */
export function compareNaturally(left: string, right: string): number {
  return compareLexically(naturalKey(left), naturalKey(right)) || compareLexically(left, right);
}

export function compareLexically(left: string, right: string): number {
  return left < right ? -1 : Number(left > right);
}

/** A key whose plain order is the natural order, for sorting long lists. */
export function naturalKey(name: string): string {
  return name.replace(/\d+/g, (digits) => digits.padStart(20, "0"));
}
