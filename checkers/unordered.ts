// Two collections that may not fit in memory are compared by the sums of their items' fingerprints. The keys are
// drawn afresh in each process, so that no output can be prepared to collide.
import { type Cursor, END, isBlank, isSpace, LF } from "./cursor.ts";

export type Unit = "token" | "line";

/** An item that one side holds more often than the other. */
export interface Surplus {
  readonly side: "answer" | "output";
  /** Where that side holds it once too often. */
  readonly offset: number;
  readonly inAnswer: number;
  readonly inOutput: number;
}

type Visit = (first: number, second: number, third: number, offset: number) => void;

/** Items are spread over buckets so that the search for a surplus needs to hold only one bucket's. */
const BYTES_PER_BUCKET = 1 << 17;
const LANES = 3;

let keys: Int32Array | undefined;

/** Nothing when both sides hold the same items equally often. `size` is the larger side's, in bytes. */
export function findSurplus(answer: Cursor, output: Cursor, unit: Unit, size: number): Surplus | undefined {
  const mask = 2 ** Math.ceil(Math.log2(1 + Math.floor(size / BYTES_PER_BUCKET))) - 1;
  const sums = new Int32Array((mask + 1) * LANES);
  const addUp = (cursor: Cursor, sign: number) =>
    visitItems(cursor, unit, (first, second, third) => {
      const slot = (first & mask) * LANES;
      sums[slot] += sign * first;
      sums[slot + 1] += sign * second;
      sums[slot + 2] += sign * third;
    });
  addUp(answer, 1);
  addUp(output, -1);
  const unequal = sums.findIndex((sum) => sum !== 0);
  if (unequal < 0) return undefined;

  const visitBucket = (cursor: Cursor, visit: (item: string, offset: number) => void) =>
    visitItems(cursor, unit, (first, second, third, offset) => {
      if ((first & mask) === Math.floor(unequal / LANES)) visit(`${first} ${second} ${third}`, offset);
    });
  const count = (cursor: Cursor) => {
    const counts = new Map<string, number>();
    visitBucket(cursor, (item) => counts.set(item, (counts.get(item) ?? 0) + 1));
    return (item: string) => counts.get(item) ?? 0;
  };
  const counts = { answer: count(answer), output: count(output) };
  const firstSurplus = (side: Surplus["side"], cursor: Cursor, allowed: (item: string) => number) => {
    const seen = new Map<string, number>();
    let surplus: Surplus | undefined;
    visitBucket(cursor, (item, offset) => {
      const times = (seen.get(item) ?? 0) + 1;
      seen.set(item, times);
      if (times > allowed(item))
        surplus ??= { side, offset, inAnswer: counts.answer(item), inOutput: counts.output(item) };
    });
    return surplus;
  };
  return firstSurplus("output", output, counts.answer) ?? firstSurplus("answer", answer, counts.output);
}

/** Gives each token, or each line that is not empty, less its trailing blanks, as a fingerprint of 96 bits. */
function visitItems(cursor: Cursor, unit: Unit, visit: Visit): void {
  keys ??= crypto.getRandomValues(new Int32Array(LANES));
  const byLine = unit === "line";
  cursor.seek(0);
  while (cursor.peek() !== END) {
    const offset = cursor.offset;
    let first = keys[0];
    let second = keys[1];
    let third = keys[2];
    // The fingerprint as it stood after the last byte that counts.
    let keptFirst = 0;
    let keptSecond = 0;
    let keptThird = 0;
    let empty = true;
    for (let byte = cursor.peek(); byte !== END; byte = cursor.peek()) {
      cursor.at++;
      if (byLine ? byte === LF : isSpace(byte)) break;
      first = mix(first ^ byte);
      second = mix(second ^ first);
      third = mix(third ^ second);
      if (isBlank(byte)) continue;
      keptFirst = first;
      keptSecond = second;
      keptThird = third;
      empty = false;
    }
    if (!empty) visit(mix(keptFirst ^ keptThird), mix(keptSecond), mix(keptThird), offset);
  }
}

function mix(value: number): number {
  const product = Math.imul(value, 0x9e3779b1);
  return product ^ (product >>> 15);
}
