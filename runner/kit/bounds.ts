import { type Expression, type Numeric, narrowest, type Values } from "./expression.ts";
import { allSteps, type Block, fieldsOf, type ScalarSchema, scalarOf, weightOf } from "./schema.ts";
import { walk } from "./walk.ts";

type Target = readonly [label: string, bound: Expression | string | number];

function targets(name: string, field: ScalarSchema): Target[] {
  if (field.kind === "choice") return field.options.map((option) => [`${name} = ${option}`, option]);
  if (field.min.text === field.max.text) return [];
  const what = field.kind === "string" ? `length of ${name}` : name;
  return [field.min, field.max].map((bound) => [`${what} = ${bound.text}`, bound]);
}

const sumLabel = (name: string, max: Expression) => `sum of ${name} = ${max.text}`;

export function listBounds(block: Block): string[] {
  const labels = allSteps(block).flatMap((step) => [
    ...fieldsOf(step).flatMap(([name, field]) => targets(name, scalarOf(field)).map(([label]) => label)),
    ...(step.kind === "repeat" ? step.sums.map(([name, max]) => sumLabel(name, max)) : []),
  ]);
  return [...new Set(labels)];
}

export function reachedBounds(block: Block, values: Values): string[] {
  const reached = new Set<string>();
  const known = new Map<unknown, Target[]>();
  walk(block, values, {
    field({ name, field, holder, key, scope }) {
      const scalar = scalarOf(field);
      const id = `${name} ${scalar.kind === "choice" ? scalar.options : scalar.min.text + scalar.max.text}`;
      const open = known.get(id) ?? targets(name, scalar);
      const items = (field.kind === "array" ? holder[key] : [holder[key]]) as Numeric[];
      const measure = scalar.kind === "string" ? weightOf : narrowest;
      for (const [label, bound] of open) {
        const goal = typeof bound === "object" ? bound.evaluate(scope) : bound;
        if (items.some((item) => measure(item) === goal)) reached.add(label);
      }
      known.set(
        id,
        open.filter(([label]) => !reached.has(label)),
      );
    },
    list(step, scope) {
      for (const [name, max] of step.kind === "repeat" ? step.sums : []) {
        const sum = (scope.values[step.name] as Values[]).reduce((total, item) => total + weightOf(item[name]), 0);
        if (sum === max.evaluate(scope)) reached.add(sumLabel(name, max));
      }
    },
  });
  return listBounds(block).filter((label) => reached.has(label));
}
