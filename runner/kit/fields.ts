import { type Bound, expression, NO_SCOPE } from "./expression.ts";
import type { ArraySchema, ScalarSchema } from "./schema.ts";

declare const holds: unique symbol;

/** One token, read as a `T`. */
export type Scalar<T> = ScalarSchema & { readonly [holds]?: T };

/** Something that stands on a line, read as a `T`. */
export type Field<T> = (ScalarSchema | ArraySchema) & { readonly [holds]?: T };

export type FieldValue<F> = F extends { readonly [holds]?: infer T } ? T : never;

function range(min: Bound, max: Bound) {
  const ends = { min: expression(min), max: expression(max) };
  const fixed = ends.min.names.length + ends.max.names.length === 0;
  if (fixed && ends.min.evaluate(NO_SCOPE) > ends.max.evaluate(NO_SCOPE)) {
    throw new Error(`the range ${ends.min.text}..${ends.max.text} is empty`);
  }
  return ends;
}

function wholeRange(min: Bound, max: Bound, exactAsNumber: boolean) {
  const ends = range(min, max);
  for (const end of [ends.min, ends.max].filter(({ names }) => names.length === 0)) {
    const value = end.evaluate(NO_SCOPE);
    if (typeof value === "number" && !Number.isInteger(value)) throw new Error(`${value} is not whole: use real()`);
    if (typeof value === "bigint" && exactAsNumber) throw new Error(`${value} is beyond 2^53: use bigint()`);
  }
  return ends;
}

/** An integer within 2^53. Both bounds are included. */
export function int(min: Bound, max: Bound): Scalar<number> {
  return { kind: "int", ...wholeRange(min, max, true) };
}

/** An integer of any size. */
export function bigint(min: Bound, max: Bound): Scalar<bigint> {
  return { kind: "bigint", ...wholeRange(min, max, false) };
}

/** A decimal with at most `digits` digits after the point. */
export function real(min: Bound, max: Bound, digits = 6): Scalar<number> {
  if (!Number.isInteger(digits) || digits < 0 || digits > 15) throw new Error("a real has from 0 to 15 digits");
  return { kind: "real", ...range(min, max), digits };
}

/** A position among `size` things. */
export function index(size: Bound, { from = 1 }: { from?: 0 | 1 } = {}): Scalar<number> {
  return int(from, from === 1 ? size : `${size}-1`);
}

/** `"a-z_"` as the characters that it stands for. A `-` at either end stands for itself. */
export function expandAlphabet(alphabet: string): string {
  const expanded = alphabet.replace(/(.)-(.)/g, (whole, first: string, last: string) => {
    const [from, to] = [first.charCodeAt(0), last.charCodeAt(0)];
    if (from > to) throw new Error(`the range of characters ${whole} is empty`);
    return Array.from({ length: to - from + 1 }, (_, step) => String.fromCharCode(from + step)).join("");
  });
  if (!/^[ -~]+$/.test(expanded)) throw new Error(`the alphabet "${alphabet}" must be printable ASCII`);
  return [...new Set(expanded)].join("");
}

/** A string of one length, or of a length from `[min, max]`. With a space in its alphabet it takes the rest of the line. */
export function string(length: Bound | readonly [Bound, Bound], alphabet = "a-z"): Scalar<string> {
  const [min, max] = typeof length === "object" ? length : [length, length];
  return { kind: "string", ...wholeRange(min, max, true), alphabet: expandAlphabet(alphabet) };
}

/** One of a few words or numbers. */
export function choice<const T extends string | number>(...options: readonly T[]): Scalar<T> {
  if (options.length === 0 || options.some((option) => !/^\S+$/.test(String(option)))) {
    throw new Error("choice() takes one or more words without spaces");
  }
  return { kind: "choice", options };
}

/** Values with a space between them. `sorted` allows ties unless `distinct` is given too. */
export function array<T>(
  length: Bound,
  item: Scalar<T>,
  options: { distinct?: boolean; sorted?: boolean } = {},
): Field<T[]> {
  return { kind: "array", length: expression(length), item, ...options };
}

export function permutation(length: Bound, options?: { from?: 0 | 1 }): Field<number[]> {
  return array(length, index(length, options), { distinct: true });
}

/** A tree as the parents of vertices 2 to `vertices`, each smaller than its child. */
export function parents(vertices: Bound): Field<number[]> {
  const length = expression(`${vertices}-1`);
  return { kind: "array", length, item: { kind: "int", min: expression(1), max: length }, parents: true };
}
