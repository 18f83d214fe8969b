import type { Expression } from "./expression.ts";
import { type Block, type FieldSchema, type Fields, fieldsOf, isNumber, scalarOf } from "./schema.ts";

/** The names in sight, and whether each is a single number, which a bound may mention. */
export type Kinds = ReadonlyMap<string, boolean>;

/** Refuses a name that is used twice or mentioned before it is read. Returns the names in sight after the block. */
export function checkNames(block: Block, outer: Kinds): Kinds {
  let own = new Map<string, boolean>();

  const borrowed = new Set<string>();

  function mention({ names, text }: Expression) {
    for (const name of names) if (!own.has(name)) borrowed.add(name);
    const unknown = names.find((name) => !(own.get(name) ?? outer.get(name)));
    if (unknown) throw new Error(`the bound "${text}" mentions ${unknown}, which is not a number that comes before it`);
  }

  function mentionAll(field: FieldSchema) {
    if (field.kind === "array") mention(field.length);
    const scalar = scalarOf(field);
    if (scalar.kind !== "choice") [scalar.min, scalar.max].forEach(mention);
  }

  function declare(name: string, numeric: boolean) {
    if (own.has(name) || borrowed.has(name) || name === "__proto__")
      throw new Error(`the name ${name} is already in use`);
    own.set(name, numeric);
  }

  function declareAll(fields: Fields) {
    for (const [name, field] of fields) {
      mentionAll(field);
      declare(name, isNumber(field) || (field.kind === "choice" && field.options.every(Number.isFinite)));
    }
  }

  for (const step of block) {
    if (step.kind === "where") continue;
    if (step.kind === "line") {
      declareAll(step.fields);
      continue;
    }
    if (step.kind === "variant") {
      const before = own;
      for (const fields of step.cases.values()) {
        own = new Map(before);
        declareAll(fields);
      }
      own = new Map([...fieldsOf(step).map(([name]) => [name, false] as const), ...before]);
    } else mention(step.count);
    if (step.kind === "rows") mentionAll(step.field);
    if (step.kind === "repeat") {
      checkNames(step.block, new Map([...outer, ...own]));
      const inner = step.block.flatMap((each) => (each.kind === "rows" ? [] : fieldsOf(each)));
      for (const [name, max] of step.sums) {
        mention(max);
        if (!inner.some(([key, field]) => key === name && (field.kind === "int" || field.kind === "string"))) {
          throw new Error(`the sum is over ${name}, which is not an integer or a string of the repeated block`);
        }
      }
    }
    declare(step.name, false);
  }
  return new Map([...outer, ...own]);
}
