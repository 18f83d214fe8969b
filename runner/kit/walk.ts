import type { Scope, Values } from "./expression.ts";
import type { Block, FieldSchema, RepeatStep, Step } from "./schema.ts";

/** Where a field's value is kept: `holder[key]`. */
export interface Place {
  readonly name: string;
  readonly field: FieldSchema;
  readonly holder: Values;
  readonly key: string | number;
  readonly scope: Scope;
}

export interface Visitor {
  field?(place: Place): void;
  /** Called before the items are visited, so it may change them. */
  list?(step: RepeatStep | Extract<Step, { kind: "rows" }>, scope: Scope): void;
}

/** Visits everything in an input's value, in the order of the text. */
export function walk(block: Block, values: Values, visitor: Visitor, outer?: Scope): void {
  const scope = { values, outer };
  for (const step of block) {
    if (step.kind === "where") continue;
    if (step.kind === "line" || step.kind === "variant") {
      const fields = step.kind === "line" ? step.fields : (step.cases.get(String(values[step.name])) ?? []);
      for (const [name, field] of fields) visitor.field?.({ name, field, holder: values, key: name, scope });
      continue;
    }
    visitor.list?.(step, scope);
    const items = values[step.name] as Values[];
    for (let key = 0; key < items.length; key++) {
      if (step.kind === "repeat") walk(step.block, items[key], visitor, scope);
      else visitor.field?.({ name: step.name, field: step.field, holder: items as unknown as Values, key, scope });
    }
  }
}
