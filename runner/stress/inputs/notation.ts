// The one-line language of `--input`. It builds the same descriptions as a problem's input.ts.
import { type Description, input } from "../../kit/description.ts";
import { NotationError } from "../../kit/errors.ts";
import { Cursor, expression, NAME, type Numeric, type Scope } from "../../kit/expression.ts";
import { type Field, parents, permutation } from "../../kit/fields.ts";
import { type Known, readBound, readItem, readLength, unquoted } from "./notation-item.ts";

const MAX_CHARACTERS = 4000;
const MAX_NESTING = 8;

const REPEAT = /(?=([\p{L}\d_]+|\((?:[^()]|\([^()]*\))*\))\s*\*\s*\()/uy;
const DECLARATION = /(?=[\p{L}_][\p{L}\d_]*\s*[:[])/uy;
const CONDITION = /(?=[^,;:|]*(?:[<>]|[!=]=))/y;
const TAG = /[^\s,;:|()[\]<>=]+(?=\s*(?:[,;|)\n]|$))/y;
const SHAPE = /(connected|directed|acyclic|bipartite|loops|parallel)\b(?!\s*[:[])/y;

const COMPARISONS: Record<string, (a: Numeric, b: Numeric) => boolean> = {
  "!=": (a, b) => a !== b,
  "==": (a, b) => a === b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
};

type Built = Description<object, object>;
type FieldSet = Record<string, Field<unknown>>;

class Parser {
  private unnamed = 0;

  constructor(private readonly cursor: Cursor) {}

  /** A name that no user can type, for what the notation leaves unnamed. */
  private label(kind: string): string {
    return `${kind} #${++this.unnamed}`;
  }

  private sees(lookahead: RegExp): boolean {
    return this.cursor.take(lookahead) !== undefined;
  }

  lines(start: Built, known: Known, depth: number): Built {
    const { cursor } = this;
    if (depth > MAX_NESTING) cursor.fail("blocks are nested too deeply");
    let built = start;
    do {
      cursor.take(/\s*/y);
      const offset = cursor.offset;
      try {
        built = this.line(built, known, depth);
      } catch (error) {
        throw error instanceof NotationError ? error : new NotationError((error as Error).message, offset);
      }
    } while (cursor.take(/[;\r\n][;\s]*/y) && !this.sees(/(?=\)|$)/y));
    return built;
  }

  private line(built: Built, known: Known, depth: number): Built {
    if (this.sees(REPEAT)) return this.repeat(built, known, depth);
    const structure = this.cursor.take(/(tree|graph)\s*\(/y);
    if (structure) return this.graph(built, known, structure.startsWith("tree"));
    const start = this.cursor.offset;
    const tag = this.cursor.take(TAG);
    return tag ? this.variants(built, known, tag, start) : this.items(built, known);
  }

  private repeat(built: Built, known: Known, depth: number): Built {
    const { cursor } = this;
    REPEAT.lastIndex = cursor.offset;
    const counter = new Cursor(cursor.text.slice(0, cursor.offset + (REPEAT.exec(cursor.text)?.[1].length ?? 0)));
    counter.offset = cursor.offset;
    const count = readLength(counter, known);
    cursor.offset = counter.offset;
    cursor.expect(/\*\s*\(/y, '"*("');
    const sum: Record<string, string> = {};
    const body = (block: Built) => {
      const inner = this.lines(block, { ...known }, depth + 1);
      cursor.expect(")", '",", ";" or ")"');
      while (cursor.take(/sum\s*\(/y)) {
        const name = cursor.expect(NAME, "a name");
        cursor.expect(/\)\s*<=/y, '")<="');
        sum[name] = readBound(cursor, known);
      }
      return inner;
    };
    return built.repeat(this.label("block"), count, body, { sum });
  }

  private graph(built: Built, known: Known, isTree: boolean): Built {
    const { cursor } = this;
    const vertices = readLength(cursor, known);
    const edges = isTree ? undefined : cursor.expect(",", '"," and the number of edges') && readLength(cursor, known);
    const shape: Record<string, boolean> = {};
    const fields: FieldSet = {};
    while (cursor.take(",")) {
      const word = isTree ? undefined : cursor.take(SHAPE);
      if (word) shape[word] = true;
      else if (this.sees(DECLARATION)) this.field(fields, { ...known });
      else
        cursor.fail(
          `expected ${isTree ? "" : "connected, directed, acyclic, bipartite, loops, parallel or "}a weight such as w:1..9`,
        );
    }
    cursor.expect(")", '"," or ")"');
    const name = this.label(isTree ? "tree" : "graph");
    return edges ? built.graph(name, vertices, edges, { ...shape, fields }) : built.tree(name, vertices, fields);
  }

  private variants(built: Built, known: Known, first: string, start: number): Built {
    const { cursor } = this;
    const cases: Record<string, FieldSet> = Object.create(null);
    for (
      let word: string | undefined = first;
      word;
      word = cursor.take("|") && cursor.expect(TAG, "a word or number")
    ) {
      const tag = unquoted(word);
      if (cases[tag]) cursor.fail(`${tag} starts two alternatives`, cursor.offset - word.length);
      cases[tag] = {};
      const inner = { ...known };
      while (cursor.take(",")) this.field(cases[tag], inner);
    }
    if (Object.keys(cases).length === 1)
      cursor.fail(`expected ":" and a range, as in ${first}:1..10`, start + first.length);
    return built.variant(this.label("kind"), cases);
  }

  /** Adds one item to `fields`. A grid is not added, but returned. */
  private item(fields: FieldSet, known: Known) {
    const { cursor } = this;
    const shorthand = cursor.take(/(perm|parents)\s*\(/y);
    if (shorthand) {
      const make = shorthand.startsWith("perm") ? permutation : parents;
      fields[this.label(shorthand.replace(/\W/g, ""))] = make(readLength(cursor, known));
      cursor.expect(")");
      return undefined;
    }
    const start = cursor.offset;
    const name = cursor.expect(NAME, "an item such as n:1..10");
    if (Object.hasOwn(fields, name) || name === "__proto__") cursor.fail(`the name ${name} is already in use`, start);
    const { field, rows } = readItem(cursor, name, known);
    if (rows !== undefined) return { name, field, rows, start };
    fields[name] = field;
    return undefined;
  }

  private field(fields: FieldSet, known: Known): void {
    const grid = this.item(fields, known);
    if (grid) this.cursor.fail('a grid takes lines of its own: put ";" around it', grid.start);
  }

  private items(built: Built, known: Known): Built {
    const { cursor } = this;
    const fields: FieldSet = {};
    const conditions: [string, (values: object) => boolean][] = [];
    do {
      if (!this.sees(DECLARATION) && this.sees(CONDITION)) conditions.push(this.condition(known));
      else if (Object.keys(fields).length > 0) this.field(fields, known);
      else {
        const grid = this.item(fields, known);
        if (grid && this.sees(/(?=,)/y)) cursor.fail('a grid takes lines of its own: put ";" after it');
        if (grid) return built.rows(grid.name, grid.rows, grid.field);
      }
    } while (cursor.take(","));
    const line: Built = Object.keys(fields).length > 0 ? built.line(fields) : built;
    return conditions.reduce((result, [text, test]) => result.where(text, test), line);
  }

  private condition(known: Known): [string, (values: object) => boolean] {
    const left = readBound(this.cursor, known);
    const operator = this.cursor.expect(/[!=<>]=|[<>]/y, "a comparison");
    const right = readBound(this.cursor, known);
    const [a, b] = [expression(left), expression(right)];
    const test = (values: object) =>
      COMPARISONS[operator](a.evaluate({ values } as Scope), b.evaluate({ values } as Scope));
    return [`${left} ${operator} ${right}`, test];
  }
}

/** Throws a `NotationError` with the offset of the character at fault. */
export function parseNotation(text: string): Description {
  const cursor = new Cursor(text);
  if (text.length > MAX_CHARACTERS)
    cursor.fail(`a description has at most ${MAX_CHARACTERS} characters`, MAX_CHARACTERS);
  const description = new Parser(cursor).lines(input, {}, 0);
  cursor.expect(/\s*$/y, '"," or ";"');
  return description as Description;
}
