// What a description is made of. Everything else in the kit is a way of walking this.
import type { Expression, Scope, Values } from "./expression.ts";

export interface Range {
  readonly min: Expression;
  readonly max: Expression;
}

export type NumberSchema = Range &
  ({ readonly kind: "int" | "bigint" } | { readonly kind: "real"; readonly digits: number });

/** One token. The range of a string is that of its length. */
export type ScalarSchema =
  | NumberSchema
  | (Range & { readonly kind: "string"; readonly alphabet: string })
  | { readonly kind: "choice"; readonly options: readonly (string | number)[] };

export interface ArraySchema {
  readonly kind: "array";
  readonly length: Expression;
  readonly item: ScalarSchema;
  readonly distinct?: boolean;
  readonly sorted?: boolean;
  /** Item i is the parent of vertex i + 2, and so at most i + 1. */
  readonly parents?: boolean;
}

/** What can stand on a line. */
export type FieldSchema = ScalarSchema | ArraySchema;

export type Fields = readonly (readonly [name: string, field: FieldSchema])[];

export interface GraphShape {
  /** Ignoring directions. */
  readonly connected?: boolean;
  readonly directed?: boolean;
  /** A forest; when directed, a graph with no directed cycle. */
  readonly acyclic?: boolean;
  readonly bipartite?: boolean;
  /** An edge may join a vertex to itself. */
  readonly loops?: boolean;
  /** Several edges may join the same vertices. */
  readonly parallel?: boolean;
}

export interface RepeatStep {
  readonly kind: "repeat";
  readonly name: string;
  readonly count: Expression;
  readonly block: Block;
  /** The most that a value, or a string's length, may add up to over all repetitions. */
  readonly sums: readonly (readonly [name: string, max: Expression])[];
  /** The repetitions are the edges of a graph, whose ends are the block's `u` and `v`. */
  readonly graph?: GraphShape & { readonly vertices: Expression };
}

export interface Condition {
  readonly kind: "where";
  readonly message: string;
  test(values: Values): boolean;
}

export type Step =
  | { readonly kind: "line"; readonly fields: Fields }
  /** A line whose first token says which fields follow. */
  | { readonly kind: "variant"; readonly name: string; readonly cases: ReadonlyMap<string, Fields> }
  | { readonly kind: "rows"; readonly name: string; readonly count: Expression; readonly field: FieldSchema }
  | RepeatStep
  | Condition;

export type Block = readonly Step[];

export const scalarOf = (field: FieldSchema): ScalarSchema => (field.kind === "array" ? field.item : field);

/** The named fields of a step, whichever variant they belong to. */
export function fieldsOf(step: Step): Fields {
  if (step.kind === "line") return step.fields;
  if (step.kind === "variant") return [...step.cases.values()].flat();
  return step.kind === "rows" ? [[step.name, step.field]] : [];
}

/** The steps of a block and of every block inside it. */
export function allSteps(block: Block): Step[] {
  return block.flatMap((step) => (step.kind === "repeat" ? [step, ...allSteps(step.block)] : [step]));
}

/** The expressions of a step that say how many of something there are. */
function lengthsOf(step: Step): Expression[] {
  const lengths = fieldsOf(step).flatMap(([, field]) => {
    const scalar = scalarOf(field);
    return [...(field.kind === "array" ? [field.length] : []), ...(scalar.kind === "string" ? [scalar.max] : [])];
  });
  if (step.kind === "rows" || step.kind === "repeat") lengths.push(step.count);
  if (step.kind === "repeat" && step.graph) lengths.push(step.graph.vertices);
  return lengths;
}

/** For facts about a block that are asked for once for each of thousands of inputs. */
export function remembered<T>(work: (block: Block) => T): (block: Block) => T {
  const known = new WeakMap<Block, T>();
  return (block) => known.get(block) ?? (known.set(block, work(block)).get(block) as T);
}

/** The names of the integers that are the size of something. */
export const sizeNames = remembered(
  (block): ReadonlySet<string> =>
    new Set(allSteps(block).flatMap((step) => lengthsOf(step).flatMap((length) => length.names))),
);

export const allNames = remembered((block) =>
  allSteps(block).flatMap((step) => [...("name" in step ? [step.name] : []), ...fieldsOf(step).map(([name]) => name)]),
);

export function holds(condition: Condition, scope: Scope): boolean {
  const visible = (at: Scope): Values => (at.outer ? { ...visible(at.outer), ...at.values } : at.values);
  return condition.test(visible(scope));
}

/** What a value adds to a bounded sum. */
export const weightOf = (value: unknown): number => (typeof value === "string" ? value.length : Number(value ?? 0));
