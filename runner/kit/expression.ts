import { NotationError } from "./errors.ts";

/** A number is used wherever it is exact, so equal values are always `===`. */
export type Numeric = number | bigint;

/** A number, or arithmetic on earlier values: `"n-1"`, `"min(n, 100)"`, `"2^63-1"`. */
export type Bound = Numeric | string;

export type Values = Record<string, unknown>;

/** The values of a block, and of the blocks around it. */
export interface Scope {
  readonly values: Values;
  readonly outer?: Scope;
}

export interface Expression {
  readonly text: string;
  /** The earlier values that it mentions. */
  readonly names: readonly string[];
  evaluate(scope: Scope): Numeric;
}

export const NO_SCOPE: Scope = { values: {} };
const MAX_DEPTH = 50;
const MAX_DIGITS = 10_000;

/** The values of the innermost block that has this name. */
export function holderOf(scope: Scope, name: string): Values {
  let at = scope;
  while (at.outer && !Object.hasOwn(at.values, name)) at = at.outer;
  return at.values;
}

export function narrowest(value: Numeric): Numeric {
  return typeof value === "bigint" && Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

const isWhole = (value: Numeric) => typeof value === "bigint" || Number.isInteger(value);

function operate(operator: string, a: Numeric, b: Numeric): Numeric {
  if (operator === "min") return a < b ? a : b;
  if (operator === "max") return a > b ? a : b;
  if (operator === "/" && Number(b) === 0) throw new RangeError("a bound divides by zero");
  const [x, y] = [Number(a), Number(b)];
  const rough = { "+": x + y, "-": x - y, "*": x * y, "/": x / y, "^": x ** y }[operator] as number;
  if (!isWhole(a) || !isWhole(b) || (operator === "^" && b < 0)) return rough;
  if (typeof a === "number" && typeof b === "number" && operator !== "^" && Number.isSafeInteger(Math.trunc(rough))) {
    return Math.trunc(rough) + 0;
  }
  const [p, q] = [BigInt(a), BigInt(b)];
  if (operator !== "^")
    return narrowest(operator === "+" ? p + q : operator === "-" ? p - q : operator === "*" ? p * q : p / q);
  if (String(p).length * y > MAX_DIGITS) throw new RangeError("a power in a bound is too large");
  return narrowest(p ** q);
}

function constant(value: Numeric, text = String(value)): Expression {
  return { text, names: [], evaluate: () => value };
}

export function combine(operator: string, a: Expression, b: Expression, text?: string): Expression {
  const names = [...new Set([...a.names, ...b.names])];
  const evaluate = (scope: Scope) => operate(operator, a.evaluate(scope), b.evaluate(scope));
  if (names.length === 0) return constant(evaluate(NO_SCOPE));
  return { text: text ?? `${operator}(${a.text}, ${b.text})`, names, evaluate };
}

/** Exact for whole numbers of any size, `1e18` and `2.5e20` among them. */
function literal(text: string): Numeric {
  const [mantissa, exponent = "0"] = text.toLowerCase().split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  const zeros = Number(exponent) - fraction.length;
  if (zeros > MAX_DIGITS) throw new RangeError("this number is too large");
  return zeros < 0 ? Number(text) : narrowest(BigInt(whole + fraction) * 10n ** BigInt(zeros));
}

/** A place in a piece of notation. */
export class Cursor {
  offset = 0;

  constructor(readonly text: string) {}

  /** Skips blanks, then consumes what the sticky pattern or the exact text matches. */
  take(pattern: RegExp | string): string | undefined {
    while (this.text[this.offset] === " " || this.text[this.offset] === "\t") this.offset++;
    let found: string | undefined;
    if (typeof pattern === "string") found = this.text.startsWith(pattern, this.offset) ? pattern : undefined;
    else {
      pattern.lastIndex = this.offset;
      found = pattern.exec(this.text)?.[0];
    }
    this.offset += found?.length ?? 0;
    return found;
  }

  expect(pattern: RegExp | string, what = `"${pattern}"`): string {
    return this.take(pattern) ?? this.fail(`expected ${what}`);
  }

  fail(message: string, offset = this.offset): never {
    throw new NotationError(message, offset);
  }
}

export const NAME = /[\p{L}_][\p{L}\d_]*/uy;
const NUMBER = /\d+(\.\d+)?(e[+-]?\d+)?/iy;
const LEVELS = [/[+-]/y, /[*/]/y];

/** Reads as much as forms an expression. `onName` sees each name with its offset, and may refuse it. */
export function readExpression(cursor: Cursor, onName?: (name: string, offset: number) => void): Expression {
  const since = (start: number) => cursor.text.slice(start, cursor.offset).trim();

  function chain(level: number, depth: number): Expression {
    if (level === LEVELS.length) return power(depth);
    const start = cursor.offset;
    let left = chain(level + 1, depth);
    for (let operator = cursor.take(LEVELS[level]); operator; operator = cursor.take(LEVELS[level])) {
      left = combine(operator, left, chain(level + 1, depth), since(start));
    }
    return left;
  }

  function power(depth: number): Expression {
    if (depth > MAX_DEPTH) cursor.fail("this expression is nested too deeply");
    const start = cursor.offset;
    if (cursor.take("-")) return combine("-", constant(0), power(depth + 1), since(start));
    const base = atom(depth);
    return cursor.take(/\^|\*\*/y) ? combine("^", base, power(depth + 1), since(start)) : base;
  }

  function atom(depth: number): Expression {
    const number = cursor.take(NUMBER);
    if (number) return constant(literal(number));
    const start = cursor.offset;
    const call = cursor.take(/(min|max)?\(/y)?.slice(0, -1);
    if (call !== undefined) {
      let inner = chain(0, depth + 1);
      while (call && cursor.take(",")) inner = combine(call, inner, chain(0, depth + 1));
      cursor.expect(")");
      return inner;
    }
    const name = cursor.expect(NAME, "a number or a name");
    onName?.(name, start);
    return { text: name, names: [name], evaluate: (scope) => narrowest(holderOf(scope, name)[name] as Numeric) };
  }

  const start = cursor.offset;
  try {
    return chain(0, 0);
  } catch (error) {
    if (error instanceof RangeError) cursor.fail(error.message, start);
    throw error;
  }
}

export function expression(bound: Bound): Expression {
  if (typeof bound === "bigint") return constant(narrowest(bound));
  if (typeof bound === "number" && Math.abs(bound) <= Number.MAX_SAFE_INTEGER) return constant(bound);
  if (typeof bound !== "string" && !/^-?\d(\.\d{1,12})?e/.test(Number(bound).toExponential())) {
    throw new Error(`the bound ${bound} is not exact as a number: write it as a bigint or a string, like "2^63-1"`);
  }
  const cursor = new Cursor(String(bound));
  try {
    const result = readExpression(cursor);
    cursor.expect(/$/y, "an operator");
    return result;
  } catch (error) {
    throw error instanceof NotationError ? new Error(`in the bound "${bound}": ${error.message}`) : error;
  }
}
