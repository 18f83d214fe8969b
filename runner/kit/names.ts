import type { Expression } from "./expression.ts";
import { type Block, type FieldSchema, type Fields, fieldsOf, scalarOf } from "./schema.ts";

/** Only a single number may be mentioned in a bound, and a real only in the bounds of another. */
type Kind = "integer" | "real" | "other";

/** The names in sight. */
export type Kinds = ReadonlyMap<string, Kind>;

function kindOf(field: FieldSchema): Kind {
  if (field.kind === "choice") return field.options.every(Number.isInteger) ? "integer" : "other";
  if (field.kind === "int" || field.kind === "bigint") return "integer";
  return field.kind === "real" ? "real" : "other";
}

/** Refuses a name that is used twice or mentioned before it is read. Returns the names in sight after the block. */
export function checkNames(block: Block, outer: Kinds): Kinds {
  let own = new Map<string, Kind>();
  const borrowed = new Set<string>();

  function mention({ names, text }: Expression, ofReal = false) {
    for (const name of names) {
      if (!own.has(name)) borrowed.add(name);
      const kind = own.get(name) ?? outer.get(name);
      if (kind === "integer" || (kind === "real" && ofReal)) continue;
      throw new Error(
        `the bound "${text}" mentions ${name}, which is not ${ofReal ? "a number" : "an integer"} that comes before it`,
      );
    }
  }

  function mentionAll(field: FieldSchema) {
    if (field.kind === "array") mention(field.length);
    const scalar = scalarOf(field);
    if (scalar.kind !== "choice") for (const end of [scalar.min, scalar.max]) mention(end, scalar.kind === "real");
  }

  function declare(name: string, kind: Kind) {
    if (own.has(name) || borrowed.has(name) || name === "__proto__")
      throw new Error(`the name ${name} is already in use`);
    own.set(name, kind);
  }

  function declareAll(fields: Fields) {
    for (const [name, field] of fields) {
      mentionAll(field);
      declare(name, kindOf(field));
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
      own = new Map([...fieldsOf(step).map(([name]) => [name, "other"] as const), ...before]);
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
    declare(step.name, "other");
  }
  return new Map([...outer, ...own]);
}
