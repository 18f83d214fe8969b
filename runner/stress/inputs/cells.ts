import { gridOf } from "../../kit/draw.ts";
import type { Expression, Scope, Values } from "../../kit/expression.ts";
import { type Block, type ScalarSchema, scalarOf, sizeNames } from "../../kit/schema.ts";
import { walk } from "../../kit/walk.ts";

/** One free choice in an input, as an integer: a number, a letter's place in its alphabet, or a word's in its list. */
export interface Cell {
  readonly name: string;
  /** Its place among the cells of that name, in the order of the text. */
  readonly at: number;
  readonly value: bigint;
  readonly min: bigint;
  readonly max: bigint;
}

/** The cell's new value, or nothing to leave it as it is. */
export type Change = (cell: Cell) => bigint | undefined;

const clamp = (value: bigint, min: bigint, max: bigint) => (value < min ? min : value > max ? max : value);

/** The value that is easiest to read. */
export const simplest = ({ min, max }: Cell) => clamp(0n, min, max);

/** How far from the simplest. A negative value is a little further than its opposite. */
export function distanceOf(cell: Cell): bigint {
  const gap = cell.value - simplest(cell);
  return gap < 0n ? 1n - 2n * gap : 2n * gap;
}

interface Coding {
  readonly min: bigint;
  readonly max: bigint;
  encode(value: unknown): bigint;
  decode(code: bigint): unknown;
}

function codingOf(field: ScalarSchema, scope: Scope): Coding {
  if (field.kind === "string" || field.kind === "choice") {
    const options: readonly unknown[] = field.kind === "string" ? [...field.alphabet] : field.options;
    const encode = (value: unknown) => BigInt(options.indexOf(value));
    return { min: 0n, max: BigInt(options.length - 1), encode, decode: (code) => options[Number(code)] };
  }
  if (field.kind === "bigint") {
    const [min, max] = [BigInt(field.min.evaluate(scope)), BigInt(field.max.evaluate(scope))];
    return { min, max, encode: (value) => BigInt(value as bigint), decode: (code) => code };
  }
  const { min, max, unit } = gridOf(field, scope);
  const encode = (value: unknown) => BigInt(Math.round((value as number) * unit));
  return { min: BigInt(min), max: BigInt(max), encode, decode: (code) => Number(code) / unit };
}

export const lengthIn = (length: Expression, scope: Scope) => Math.max(0, Number(length.evaluate(scope)));

/**
 * Applies a change to every cell, in place, and mends what follows from it: numbers are brought back within their
 * bounds, and lists are cut to their lengths. Sizes are not offered as cells.
 */
export function rewrite(block: Block, values: Values, change: Change = () => undefined): void {
  const sizes = sizeNames(block);
  const counts = new Map<string, number>();
  walk(block, values, {
    list(step, scope) {
      (scope.values[step.name] as unknown[]).splice(lengthIn(step.count, scope));
    },
    field({ name, field, holder, key, scope }) {
      const scalar = scalarOf(field);
      const { min, max, encode, decode } = codingOf(scalar, scope);
      let at = counts.get(name) ?? 0;
      const free = field.kind === "array" || !sizes.has(name);
      const cell = (item: unknown) => {
        const value = encode(item);
        const next = clamp((free ? change({ name, at: at++, value, min, max }) : undefined) ?? value, min, max);
        return next === value ? item : decode(next);
      };
      const token = (item: unknown) =>
        scalar.kind === "string"
          ? Array.from((item as string).slice(0, lengthIn(scalar.max, scope)), cell).join("")
          : cell(item);
      holder[key] =
        field.kind === "array"
          ? (holder[key] as unknown[]).slice(0, lengthIn(field.length, scope)).map(token)
          : token(holder[key]);
      counts.set(name, at);
    },
  });
}

/** The cells of one name: how many there are, and the first few. */
export interface Group {
  readonly name: string;
  count: number;
  readonly first: Cell[];
}

export function groupsOf(block: Block, values: Values, keep: number): Group[] {
  const groups = new Map<string, Group>();
  rewrite(block, values, (cell) => {
    const group = groups.get(cell.name) ?? { name: cell.name, count: 0, first: [] };
    if (group.count++ === 0) groups.set(cell.name, group);
    if (group.first.length < keep) group.first.push(cell);
    return undefined;
  });
  return [...groups.values()];
}
