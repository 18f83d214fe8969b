import { InputError } from "./errors.ts";
import type { Values } from "./expression.ts";
import type { Block, FieldSchema, Fields } from "./schema.ts";

function list(name: string, value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
  throw new InputError(`${name} must be an array`);
}

function token(name: string, field: FieldSchema, value: unknown): string {
  if (value === undefined || value === null) throw new InputError(`${name} is missing`);
  if (field.kind === "real") return (value as number).toFixed(field.digits).replace(/^-(?=[0.]*$)/, "");
  if (field.kind !== "array") return String(value);
  const items = list(name, value);
  return (field.item.kind === "real" ? items.map((item) => token(name, field.item, item)) : items).join(" ");
}

function line(fields: Fields, values: Values, start: string): string {
  let text = start;
  for (const [name, field] of fields) {
    const next = token(name, field, values[name]);
    text = text && next ? `${text} ${next}` : text || next;
  }
  return text;
}

function printBlock(block: Block, values: Values, lines: string[]): void {
  for (const step of block) {
    if (step.kind === "line") lines.push(line(step.fields, values, ""));
    else if (step.kind === "variant") {
      const tag = String(values[step.name]);
      lines.push(line(step.cases.get(tag) ?? [], values, tag));
    } else if (step.kind !== "where") {
      for (const item of list(step.name, values[step.name])) {
        if (step.kind === "rows") lines.push(token(step.name, step.field, item));
        else printBlock(step.block, item as Values, lines);
      }
    }
  }
}

/** It prints what it is given: whether that is valid is for the reader to say. */
export function print(block: Block, values: Values): string {
  const lines: string[] = [];
  printBlock(block, values, lines);
  lines.push("");
  return lines.join("\n");
}
