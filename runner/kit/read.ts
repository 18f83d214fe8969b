import type { Expression, Numeric, Scope, Values } from "./expression.ts";
import { graphFault } from "./graph-rules.ts";
import type { Edge } from "./graphs.ts";
import { Scanner } from "./scanner.ts";
import {
  type ArraySchema,
  type Block,
  type FieldSchema,
  type Fields,
  holds,
  type Range,
  type RepeatStep,
  type ScalarSchema,
  weightOf,
} from "./schema.ts";

const INTEGER = { strict: /^(0|-?[1-9]\d*)$/, lenient: /^-?\d+$/ };
const DECIMAL = /^(?!-[0.]*$)-?(?:0|[1-9]\d*)(?:\.(\d+))?$/;

function checkRange(scanner: Scanner, what: string, value: Numeric, range: Range, scope: Scope): void {
  if (!scanner.strict) return;
  const low = value < range.min.evaluate(scope);
  if (!low && value <= range.max.evaluate(scope)) return;
  const bound = low ? range.min : range.max;
  const limit = bound.names.length > 0 ? `${bound.text} = ${bound.evaluate(scope)}` : bound.text;
  scanner.fail(`${what} is ${value}, but must be at ${low ? "least" : "most"} ${limit}`);
}

function readNumber(scanner: Scanner, name: string, field: ScalarSchema): Numeric {
  if (field.kind === "int") {
    const value = scanner.integer(name);
    return Number.isSafeInteger(value) ? value : scanner.expected(`an integer within 2^53 for ${name}`);
  }
  const word = scanner.word(name);
  if (field.kind !== "real") {
    return INTEGER[scanner.strict ? "strict" : "lenient"].test(word)
      ? BigInt(word)
      : scanner.expected(`an integer for ${name}`);
  }
  const match = DECIMAL.exec(word);
  if (scanner.strict ? !match || (match[1]?.length ?? 0) > field.digits : !Number.isFinite(Number(word))) {
    scanner.expected(`a decimal with at most ${field.digits} digits after the point for ${name}`);
  }
  return Number(word);
}

function readScalar(scanner: Scanner, name: string, field: ScalarSchema, scope: Scope): unknown {
  if (field.kind === "choice") {
    const word = scanner.word(name);
    const option = field.options.find((each) => String(each) === word);
    return option ?? scanner.expected(`one of ${field.options.join(", ")} for ${name}`);
  }
  if (field.kind !== "string") {
    const value = readNumber(scanner, name, field);
    checkRange(scanner, name, value, field, scope);
    return value;
  }
  if (field.min.evaluate(scope) <= 0 && (field.max.evaluate(scope) <= 0 || scanner.atLineEnd())) return "";
  const text = field.alphabet.includes(" ") ? scanner.restOfLine() : scanner.word(name);
  for (let at = 0; scanner.strict && at < text.length; at++) {
    if (!field.alphabet.includes(text[at]))
      scanner.expected(`a character of "${field.alphabet}" in ${name}`, scanner.start + at);
  }
  checkRange(scanner, `the length of ${name}`, text.length, field, scope);
  return text;
}

function readCount(scanner: Scanner, name: string, count: Expression, scope: Scope): number {
  const value = Number(count.evaluate(scope));
  return Number.isInteger(value) && value >= 0
    ? value
    : scanner.fail(`${name} cannot have ${count.text} = ${value} items`);
}

function readArray(scanner: Scanner, name: string, field: ArraySchema, scope: Scope): unknown[] {
  const length = readCount(scanner, name, field.length, scope);
  const items: Numeric[] = [];
  const seen = new Set<unknown>();
  for (let at = 0; at < length; at++) {
    const item = readScalar(scanner, name, field.item, scope) as Numeric;
    if (scanner.strict) {
      if (field.sorted && item < items[at - 1])
        scanner.fail(`${name} must be sorted, but ${item} follows ${items[at - 1]}`);
      if (field.distinct && (field.sorted ? item === items[at - 1] : seen.add(item).size <= at)) {
        scanner.fail(`${name} holds ${item} twice`);
      }
      if (field.parents && item > at + 1)
        scanner.fail(`the parent of vertex ${at + 2} is ${item}, but must be smaller`);
    }
    items.push(item);
  }
  return items;
}

function readField(scanner: Scanner, name: string, field: FieldSchema, scope: Scope): unknown {
  return field.kind === "array" ? readArray(scanner, name, field, scope) : readScalar(scanner, name, field, scope);
}

function readLine(scanner: Scanner, fields: Fields, scope: Scope): void {
  for (const [name, field] of fields) scope.values[name] = readField(scanner, name, field, scope);
  scanner.endLine();
}

function readRepeat(scanner: Scanner, step: RepeatStep, scope: Scope): Values[] {
  const count = readCount(scanner, step.name, step.count, scope);
  const start = scanner.offset;
  const starts: number[] = [];
  const items: Values[] = [];
  while (items.length < count) {
    starts.push(scanner.offset);
    items.push(readBlock(scanner, step.block, scope));
  }
  if (!scanner.strict) return items;
  for (const [name, bound] of step.sums) {
    const max = bound.evaluate(scope);
    let sum = 0;
    items.forEach((item, at) => {
      sum += weightOf(item[name]);
      if (sum > max) scanner.fail(`the sum of ${name} reaches ${sum}, but must be at most ${max}`, starts[at]);
    });
  }
  const fault =
    step.graph && graphFault(Number(step.graph.vertices.evaluate(scope)), items as unknown as Edge[], step.graph);
  if (fault) scanner.fail(fault.reason, starts[fault.edge ?? 0] ?? start);
  return items;
}

function readBlock(scanner: Scanner, block: Block, outer: Scope | undefined): Values {
  const values: Values = {};
  const scope = { values, outer };
  // A broken condition is reported at the start of the step before it.
  let start = scanner.offset;
  for (const step of block) {
    if (step.kind === "where") {
      if (scanner.strict && !holds(step, scope)) scanner.fail(`this must hold: ${step.message}`, start);
      continue;
    }
    start = scanner.offset;
    if (step.kind === "line") readLine(scanner, step.fields, scope);
    else if (step.kind === "repeat") values[step.name] = readRepeat(scanner, step, scope);
    else if (step.kind === "variant") {
      const tag = scanner.word(step.name);
      values[step.name] = tag;
      const fields =
        step.cases.get(tag) ?? scanner.expected(`one of ${[...step.cases.keys()].join(", ")} for ${step.name}`);
      readLine(scanner, fields, scope);
    } else {
      const rows: unknown[] = [];
      for (let left = readCount(scanner, step.name, step.count, scope); left > 0; left--) {
        rows.push(readField(scanner, step.name, step.field, scope));
        scanner.endLine();
      }
      values[step.name] = rows;
    }
  }
  return values;
}

/** Parses a text, and when `strict` also holds it to the exact layout and to every bound and condition. */
export function read(block: Block, text: string | Uint8Array, strict: boolean): Values {
  const scanner = new Scanner(text, strict);
  const values = readBlock(scanner, block, undefined);
  scanner.endInput();
  return values;
}
