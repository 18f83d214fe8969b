import { type Bound, combine, type Expression, expression } from "./expression.ts";
import type { Block, FieldSchema, Fields, ScalarSchema, Step } from "./schema.ts";

/** By name: a maximum, or `[min, max]`. On an array they bound its items, and on a string its length. */
export type Limits = Readonly<Record<string, Bound | readonly [Bound | undefined, Bound | undefined]>>;

function tighter(pick: "min" | "max", bound: Expression, limit: Bound | undefined): Expression {
  return limit === undefined ? bound : combine(pick, bound, expression(limit));
}

/** The same block with tighter bounds. The key `sum_n` tightens the bound on the sum of `n`. */
export function narrow(block: Block, limits: Limits): Block {
  const unused = new Set(Object.keys(limits));

  function limitOn(name: string): readonly [Bound | undefined, Bound | undefined] | undefined {
    if (!Object.hasOwn(limits, name)) return undefined;
    unused.delete(name);
    const limit = limits[name];
    return typeof limit === "object" ? limit : [undefined, limit];
  }

  function scalar(name: string, schema: ScalarSchema): ScalarSchema {
    const limit = schema.kind === "choice" ? undefined : limitOn(name);
    if (!limit || schema.kind === "choice") return schema;
    return { ...schema, min: tighter("max", schema.min, limit[0]), max: tighter("min", schema.max, limit[1]) };
  }

  const field = (name: string, schema: FieldSchema): FieldSchema =>
    schema.kind === "array" ? { ...schema, item: scalar(name, schema.item) } : scalar(name, schema);
  const fields = (list: Fields): Fields => list.map(([name, schema]) => [name, field(name, schema)]);

  function step(each: Step): Step {
    switch (each.kind) {
      case "line":
        return { ...each, fields: fields(each.fields) };
      case "variant":
        return { ...each, cases: new Map([...each.cases].map(([tag, list]) => [tag, fields(list)])) };
      case "rows":
        return { ...each, field: field(each.name, each.field) };
      case "repeat": {
        const sums = each.sums.map(([name, max]) => [name, tighter("min", max, limitOn(`sum_${name}`)?.[1])] as const);
        return { ...each, sums, block: each.block.map(step) };
      }
      case "where":
        return each;
    }
  }

  const result = block.map(step);
  if (unused.size > 0) throw new Error(`the input has nothing with bounds that is named ${[...unused].join(" or ")}`);
  return result;
}
