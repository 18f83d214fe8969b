import { InputError, isInputError } from "./errors.ts";
import type { Expression, Scope, Values } from "./expression.ts";
import { edgeRange, parentIn } from "./graphs.ts";
import type { Random } from "./random.ts";
import {
  type ArraySchema,
  allNames,
  type Block,
  type FieldSchema,
  type Fields,
  fieldsOf,
  holds,
  type NumberSchema,
  type RepeatStep,
  type ScalarSchema,
  sizeNames,
  weightOf,
} from "./schema.ts";
import { ascending, EVEN, type Taste } from "./taste.ts";

const MAX_ITEMS = 100_000_000;
const TRIES = 200;
/** Blocks that may be thrown away in all, beyond those that are kept. It bounds the work on a hopeless description. */
const SPARE_TRIES = 20_000;

/** Upper bounds that come from a bounded sum, by name. */
type Caps = Readonly<Record<string, number>>;

/** A number's range as integers: a real counts in units of its last digit, as far as that stays exact. */
export function gridOf(field: NumberSchema, scope: Scope): { min: number; max: number; unit: number } {
  const [min, max] = [Number(field.min.evaluate(scope)), Number(field.max.evaluate(scope))];
  let unit = field.kind === "real" ? Number(`1e${field.digits}`) : 1;
  while (unit > 1 && Math.max(-min, max) * unit > 1e15) unit /= 10;
  const [low, high] = [Math.round(min * unit), Math.round(max * unit)];
  return {
    min: Math.max(low / unit < min ? low + 1 : low, Number.MIN_SAFE_INTEGER),
    max: Math.min(high / unit > max ? high - 1 : high, Number.MAX_SAFE_INTEGER),
    unit,
  };
}

function countOf(name: string, count: Expression, scope: Scope): number {
  const value = Number(count.evaluate(scope));
  if (Number.isInteger(value) && value >= 0 && value <= MAX_ITEMS) return value;
  throw new InputError(`${name} cannot have ${value} items`);
}

class Drawing {
  private readonly sizes: ReadonlySet<string>;
  private spareTries = SPARE_TRIES;

  constructor(
    block: Block,
    private readonly random: Random,
    private taste: Taste,
    private readonly given: Values,
  ) {
    this.sizes = sizeNames(block);
  }

  /** A way to draw this scalar again and again, with its bounds worked out once. */
  private source(name: string, field: ScalarSchema, scope: Scope, taste: Taste): () => unknown {
    const { random } = this;
    if (field.kind === "choice") return () => field.options[taste.int(random, name, 0, field.options.length - 1)];
    if (field.kind === "string") return () => this.string(name, field, scope, Infinity, taste);
    const [low, high] = [field.min.evaluate(scope), field.max.evaluate(scope)];
    if (low > high) throw new InputError(`no value of ${name} is from ${low} to ${high}`);
    if (field.kind === "bigint") return () => taste.bigint(random, name, BigInt(low), BigInt(high));
    const { min, max, unit } = gridOf(field, scope);
    return () => taste.int(random, name, min, max) / unit;
  }

  private size(name: string, min: number, max: number): number {
    const least = Math.max(0, min);
    if (least > max) throw new InputError(`no size for ${name} is from ${min} to ${max}`);
    return this.taste.size(this.random, name, least, max);
  }

  private string(name: string, field: ScalarSchema & { kind: "string" }, scope: Scope, cap: number, taste: Taste) {
    const [min, max] = [Number(field.min.evaluate(scope)), Number(field.max.evaluate(scope))];
    const { random } = this;
    const letter = () => field.alphabet[taste.int(random, name, 0, field.alphabet.length - 1)];
    return taste.arrange(random, random.array(this.size(name, min, Math.min(max, cap)), letter), false).join("");
  }

  private distinct(name: string, item: ScalarSchema, length: number, scope: Scope): unknown[] {
    if (item.kind === "int") {
      const { min, max } = gridOf(item, scope);
      if (max - min < 3 * length || this.taste === EVEN) return this.random.distinct(length, min, max);
    }
    const [liked, any] = [this.taste, EVEN].map((taste) => this.source(name, item, scope, taste));
    const chosen = new Set<unknown>();
    for (let tries = 0; chosen.size < length; tries++) {
      if (tries > 30 * length + TRIES) throw new InputError(`${name} cannot have ${length} different values`);
      chosen.add(tries < 3 * length ? liked() : any());
    }
    return [...chosen];
  }

  private array(name: string, field: ArraySchema, scope: Scope): unknown[] {
    const { random, taste } = this;
    const length = countOf(name, field.length, scope);
    if (length === 0) return [];
    if (field.parents) {
      const shape = taste.tree(random);
      return random.array(length, (at) => parentIn(shape, random, at + 1, length + 1) + 1);
    }
    const items = field.distinct
      ? this.distinct(name, field.item, length, scope)
      : random.array(length, this.source(name, field.item, scope, taste));
    return field.sorted ? items.sort(ascending) : taste.arrange(random, items, field.distinct ?? false);
  }

  private field(name: string, field: FieldSchema, scope: Scope): unknown {
    return field.kind === "array" ? this.array(name, field, scope) : this.source(name, field, scope, this.taste)();
  }

  private line(fields: Fields, block: Block, scope: Scope, caps: Caps): void {
    const { values } = scope;
    for (const [name, field] of fields) {
      if (Object.hasOwn(values, name)) continue;
      const cap = Object.hasOwn(caps, name) ? caps[name] : Infinity;
      if (Object.hasOwn(this.given, name)) values[name] = this.given[name];
      else if (field.kind === "string") values[name] = this.string(name, field, scope, cap, this.taste);
      else if ((field.kind === "int" || field.kind === "bigint") && (this.sizes.has(name) || cap < Infinity)) {
        const { min, max } = gridOf(field, scope);
        const [fewest, most] = possibleEdges(name, block, scope);
        const size = this.size(name, Math.max(min, fewest), Math.min(max, most, cap));
        values[name] = field.kind === "int" ? size : BigInt(size);
      } else values[name] = this.field(name, field, scope);
    }
  }

  private repeat(step: RepeatStep, scope: Scope): Values[] {
    const { random } = this;
    const count = countOf(step.name, step.count, scope);
    if (step.graph) {
      const { graph } = step;
      const vertices = countOf(step.name, graph.vertices, scope);
      const isTree = graph.connected && graph.acyclic && !graph.directed && count === vertices - 1;
      const edges = isTree ? random.tree(vertices, this.taste.tree(random)) : random.graph(vertices, count, graph);
      const bare = fieldsOf(step.block[0]).length === 2;
      return edges.map((edge) => (bare ? (edge as unknown as Values) : this.block(step.block, scope, {}, { ...edge })));
    }
    const shares = step.sums.map(([name, max]) => {
      const parts = count
        ? random.partition(Math.min(Math.floor(Number(max.evaluate(scope))), 1e15), count, leastOf(name, step.block))
        : [];
      return { name, parts, unspent: 0 };
    });
    return random.array(count, (at) => {
      const caps = Object.fromEntries(shares.map(({ name, parts, unspent }) => [name, parts[at] + unspent]));
      const item = this.block(step.block, scope, caps, {});
      for (const share of shares) share.unspent = caps[share.name] - weightOf(item[share.name]);
      return item;
    });
  }

  /** Returns what stood in the way, if anything did. */
  private attempt(block: Block, scope: Scope, caps: Caps): string | undefined {
    const { values } = scope;
    for (const step of block) {
      if (step.kind === "where") {
        if (!holds(step, scope)) return `this must hold: ${step.message}`;
      } else if (step.kind === "line") this.line(step.fields, block, scope, caps);
      else if (step.kind === "variant") {
        const tags = [...step.cases.keys()];
        const tag = String(this.given[step.name] ?? tags[this.taste.int(this.random, step.name, 0, tags.length - 1)]);
        values[step.name] = tag;
        this.line(step.cases.get(tag) ?? [], block, scope, caps);
      } else if (Object.hasOwn(this.given, step.name)) values[step.name] = this.given[step.name];
      else if (step.kind === "repeat") values[step.name] = this.repeat(step, scope);
      else {
        const count = countOf(step.name, step.count, scope);
        values[step.name] = this.random.array(count, () => this.field(step.name, step.field, scope));
      }
    }
    return undefined;
  }

  /** Draws the block until its conditions hold. A taste that cannot meet them gives way to even choices. */
  block(block: Block, outer: Scope | undefined, caps: Caps, start: Values): Values {
    const liked = this.taste;
    let obstacle: string | undefined;
    try {
      for (let tries = 0; tries < (outer ? TRIES : 5 * TRIES) && this.spareTries > 0; tries++) {
        if (tries === 10) this.taste = { ...EVEN, size: liked.size };
        const values = { ...start };
        try {
          obstacle = this.attempt(block, { values, outer }, caps);
        } catch (error) {
          if (!isInputError(error)) throw error;
          obstacle = error.reason;
        }
        if (obstacle === undefined) {
          this.spareTries += tries + 1;
          return values;
        }
        this.spareTries--;
      }
    } finally {
      this.taste = liked;
    }
    throw new InputError(outer ? `${obstacle}` : `every random try failed, as ${obstacle}`);
  }
}

/** What a graph later in the block allows for `name`, when that is its number of edges. */
function possibleEdges(name: string, block: Block, scope: Scope): [number, number] {
  for (const step of block) {
    if (step.kind !== "repeat" || !step.graph || step.count.text !== name) continue;
    const vertices = Number(step.graph.vertices.evaluate(scope));
    if (!Number.isNaN(vertices)) return edgeRange(vertices, step.graph);
  }
  return [-Infinity, Infinity];
}

function leastOf(name: string, block: Block): number {
  const field = block.flatMap(fieldsOf).find(([key]) => key === name)?.[1];
  return field && "min" in field && field.min.names.length === 0 ? Number(field.min.text) : 1;
}

/** A random value for a block. `given` values are taken on trust. */
export function draw(block: Block, random: Random, taste: Taste, given: Values): Values {
  const unknown = Object.keys(given).find((name) => !allNames(block).includes(name));
  if (unknown) throw new Error(`the input has nothing named ${unknown}`);
  return new Drawing(block, random, taste, given).block(block, undefined, {}, {});
}
