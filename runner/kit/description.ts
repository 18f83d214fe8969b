import { listBounds, reachedBounds } from "./bounds.ts";
import { draw } from "./draw.ts";
import { type Bound, expression } from "./expression.ts";
import { array, type Field, type FieldValue, index, type Scalar } from "./fields.ts";
import { checkNames, type Kinds } from "./names.ts";
import { type Limits, narrow } from "./narrow.ts";
import { print } from "./print.ts";
import type { Random } from "./random.ts";
import { read } from "./read.ts";
import type { Block, Condition, GraphShape, Step } from "./schema.ts";
import { EVEN, edgyTaste } from "./taste.ts";

type FieldSet = Record<string, Field<unknown>>;
type Empty = Record<never, never>;
type Flat<T> = { [K in keyof T]: T[K] } & {};
type ValuesOf<F> = { -readonly [K in keyof F]: FieldValue<F[K]> };
type With<T, N extends string, V> = Flat<T & Record<N, V>>;
type Variants<N extends string, C> = {
  [K in keyof C]: Record<N, `${K & (string | number)}`> & ValuesOf<C[K]>;
}[keyof C];
type EdgeWith<F> = Flat<{ u: number; v: number } & ValuesOf<F>>;

interface RepeatOptions {
  /** The most that a value of the block, or the length of one of its strings, may add up to. */
  readonly sum?: Readonly<Record<string, Bound>>;
}

/** The type of the value that a description stands for. */
export type Infer<D> = D extends { parse(text: string): infer T } ? T : never;

/** The layout and bounds of an input, whose value is a `T`. Each building method returns a new description. */
export class Description<T = unknown, Outer = Empty> {
  constructor(
    /** The steps, for tools that work on the structure. */
    readonly block: Block = [],
    private readonly outer: Kinds = new Map(),
  ) {}

  private add<Next>(step: Step): Description<Next, Outer> {
    const block = [...this.block, step];
    checkNames(block, this.outer);
    return new Description(block, this.outer);
  }

  /** One line, with a space between its fields. */
  line<F extends FieldSet>(fields: F): Description<Flat<T & ValuesOf<F>>, Outer> {
    return this.add({ kind: "line", fields: Object.entries(fields) });
  }

  /** A line that starts with one of the keys of `cases`, which is stored as `name`, and goes on with its fields. */
  variant<N extends string, C extends Record<string, FieldSet>>(
    name: N,
    cases: C,
  ): Description<Flat<T & Variants<N, C>>, Outer> {
    const entries = Object.entries(cases).map(([tag, fields]) => [tag, Object.entries(fields)] as const);
    return this.add({ kind: "variant", name, cases: new Map(entries) });
  }

  /** `count` lines of one field each. */
  rows<N extends string, V>(name: N, count: Bound, field: Field<V>): Description<With<T, N, V[]>, Outer> {
    return this.add({ kind: "rows", name, count: expression(count), field });
  }

  grid<N extends string, V>(name: N, rows: Bound, columns: Bound, cell: Scalar<V>) {
    return this.rows(name, rows, array(columns, cell));
  }

  /** `count` times a line of these fields, or the block that the function describes. */
  repeat<N extends string, V>(
    name: N,
    count: Bound,
    body: (block: Description<Empty, Outer & T>) => Description<V, Outer & T>,
    options?: RepeatOptions,
  ): Description<With<T, N, V[]>, Outer>;
  repeat<N extends string, F extends FieldSet>(
    name: N,
    count: Bound,
    body: F,
    options?: RepeatOptions,
  ): Description<With<T, N, Flat<ValuesOf<F>>[]>, Outer>;
  repeat(
    name: string,
    count: Bound,
    body: FieldSet | ((block: Description<Empty, Outer & T>) => { readonly block: Block }),
    { sum = {} }: RepeatOptions = {},
  ): unknown {
    const inner = new Description<Empty, Outer & T>([], checkNames(this.block, this.outer));
    const { block } = typeof body === "function" ? body(inner) : inner.line(body);
    const sums = Object.entries(sum).map(([key, max]) => [key, expression(max)] as const);
    return this.add({ kind: "repeat", name, count: expression(count), block, sums });
  }

  /** A line `u v` for each edge, then its `fields`. Vertices count from 1. It is simple unless the options say otherwise. */
  graph<N extends string, F extends FieldSet = Empty>(
    name: N,
    vertices: Bound,
    edges: Bound,
    { fields, ...shape }: GraphShape & { readonly fields?: F } = {},
  ): Description<With<T, N, EdgeWith<F>[]>, Outer> {
    const ends = { u: index(vertices), v: index(vertices) };
    const block: Block = [{ kind: "line", fields: [...Object.entries(ends), ...Object.entries(fields ?? {})] }];
    const graph = { ...shape, vertices: expression(vertices) };
    return this.add({ kind: "repeat", name, count: expression(edges), block, sums: [], graph });
  }

  tree<N extends string, F extends FieldSet = Empty>(name: N, vertices: Bound, fields?: F) {
    return this.graph<N, F>(name, vertices, `${vertices}-1`, { connected: true, acyclic: true, fields });
  }

  /** A further rule on what has been read so far. `message` states the rule. */
  where(message: string, test: (value: Outer & T) => boolean): Description<T, Outer> {
    return this.add({ kind: "where", message, test: test as Condition["test"] });
  }

  /** The same input under tighter bounds, such as a subtask's. They may name values at any depth. */
  narrow(limits: Limits): Description<T, Outer> {
    return new Description(narrow(this.block, limits));
  }

  /** Reads a trusted input: any white space will do, and bounds are not checked. */
  parse(text: string | Uint8Array): T {
    return read(this.block, text, false) as T;
  }

  /** Reads an input that must be right to the byte, or throws an `InputError` that says where it is not. */
  validate(text: string | Uint8Array): T {
    return read(this.block, text, true) as T;
  }

  print(value: T): string {
    return print(this.block, value as Record<string, unknown>);
  }

  /** An input with the `given` values, which may name values at any depth. The others are spread evenly. */
  random(random: Random, given: Partial<T> & Record<string, unknown> = {}): T {
    return draw(this.block, random, EVEN, given) as T;
  }

  /** An input whose lengths are about `size` at most, with a liking for boundaries, ties and other extremes. */
  sample(random: Random, size: number, { smallValues = false } = {}): T {
    return draw(this.block, random, edgyTaste(this.block, random, size, smallValues), {}) as T;
  }

  /** Every bound that tests ought to reach, such as `n = 30`. */
  bounds(): string[] {
    return listBounds(this.block);
  }

  /** Those of `bounds()` that this input reaches. */
  reached(value: T): string[] {
    return reachedBounds(this.block, value as Record<string, unknown>);
  }
}

/** The description of nothing, from which every other is built. */
export const input = new Description<Empty>();

export function isDescription(value: unknown): value is Description {
  return typeof value === "object" && value !== null && "block" in value && "validate" in value;
}
