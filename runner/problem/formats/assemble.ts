// What the readers share in turning a package's own terms into a Problem.
import { basename } from "node:path";
import * as z from "zod";
import { DicastError } from "../../base/errors.ts";
import { didYouMean } from "../../base/suggest.ts";
import { GiB, MiB } from "../../base/units.ts";
import type { Limits, Subtask, Test } from "../model.ts";

export const DEFAULT_OUTPUT_BYTES = 64 * MiB;
export const FULL_SCORE = 100;
export const MAX_TESTS = 100_000;

const MAX_TIME_MS = 3_600_000;
const MAX_BYTES = 1024 * GiB;

/** A number, or text that is one. Coercion would take an empty value for 0. */
export function numberField(rule: (number: z.ZodNumber) => z.ZodNumber = (number) => number): z.ZodType<number> {
  const fromText = (value: unknown): unknown => (typeof value === "string" && value.trim() ? Number(value) : value);
  return z.preprocess(fromText, rule(z.number({ error: "expected a number" })));
}

/** A limit that is written as a number of some unit, read as milliseconds or bytes. */
function limitField(unit: number, maximum: number): z.ZodType<number> {
  const most = maximum / unit;
  return numberField((number) =>
    number.positive("expected a number above 0").max(most, `expected at most ${most}`),
  ).transform((value) => Math.max(1, Math.round(value * unit)));
}

export const timeField = (unitMs: number): z.ZodType<number> => limitField(unitMs, MAX_TIME_MS);
export const bytesField = (unitBytes: number): z.ZodType<number> => limitField(unitBytes, MAX_BYTES);
export const pointsField = numberField((number) => number.min(0).max(1e12));

/** A value that did not come from YAML, against a schema. */
export function checked<Schema extends z.ZodType>(value: unknown, schema: Schema, place: string): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new DicastError([place, path.join("."), message].filter(Boolean).join(": "));
}

/** Notes on keys that mean nothing to us. One that looks like a slip for a key that decides verdicts is refused. */
export function unknownKeys(
  settings: object,
  schema: z.ZodObject,
  descriptive: readonly string[],
  manifest: string,
): string[] {
  const judged = Object.keys(schema.shape);
  const unknown = Object.keys(settings).filter((key) => !judged.includes(key) && !descriptive.includes(key));
  return unknown.map((key) => {
    const suggestion = didYouMean(key, judged);
    if (suggestion) throw new DicastError(`${manifest}: unknown key "${key}"`, suggestion);
    return `${basename(manifest)} has the unknown key "${key}", which was not used.`;
  });
}

export function allOrNothing(tests: readonly Test[], name = "all", points = FULL_SCORE): Subtask {
  return { name, points, scoring: "all", tests: tests.map((test) => test.name) };
}

/** A sum of points, without the noise of binary fractions: a third of 100, three times, is 100. */
export function total(values: readonly number[]): number {
  return Number(values.reduce((sum, value) => sum + value, 0).toPrecision(12));
}

/** A subtask in which each test earns its own points. */
export function eachTest(name: string, tests: readonly string[], points: readonly number[]): Subtask {
  const equal = points.every((worth) => worth === points[0]);
  return {
    name,
    points: total(points),
    scoring: "sum",
    tests,
    ...(!equal && { weights: points }),
  };
}

/** Gives what is left of `points` to those that have no score, in whole numbers; the last ones get the odd points. */
export function shareOut(points: number, scores: readonly (number | undefined)[]): number[] {
  let left = Math.max(0, points - total(scores.map((score) => score ?? 0)));
  let takers = scores.filter((score) => score === undefined).length;
  return scores.map((score) => {
    if (score !== undefined) return score;
    const share = Math.floor(left / takers--);
    left -= share;
    return share;
  });
}

type ListedTest = Omit<Test, "name" | "limits"> & { readonly limits: Pick<Limits, "timeMs" | "memoryBytes"> };

/** Gathers tests that a manifest lists one by one, each with its limits, and maybe more than once. */
export class TestList {
  readonly #byContent = new Map<string, ListedTest & { readonly name: string }>();
  readonly #names = new Set<string>();
  readonly #manifest: string;

  constructor(manifest: string) {
    this.#manifest = manifest;
  }

  /** Returns the test's name. A test that is listed again is run once, unless `again` asks for a copy. */
  add(test: ListedTest, again = false): string {
    const key = JSON.stringify([test, again && this.#names.size]);
    const known = this.#byContent.get(key);
    if (known) return known.name;
    if (this.#names.size >= MAX_TESTS) throw new DicastError(`${this.#manifest} has more than ${MAX_TESTS} tests`);
    const stem = basename(test.input.path).replace(/(?<=.)\.(in|txt|in\.txt)$/i, "");
    let name = stem;
    while (this.#names.has(name)) name = `${name === stem ? stem : name}#${this.#names.size + 1}`;
    this.#names.add(name);
    this.#byContent.set(key, { name, ...test });
    return name;
  }

  /** The problem's limits are the most generous; a test keeps only those that differ. */
  finish(): { tests: Test[]; limits: Limits } {
    const listed = [...this.#byContent.values()];
    if (listed.length === 0) throw new DicastError(`${this.#manifest}: there are no tests`);
    const most = (key: "timeMs" | "memoryBytes"): number =>
      listed.reduce((largest, test) => Math.max(largest, test.limits[key]), 0);
    const limits = { timeMs: most("timeMs"), memoryBytes: most("memoryBytes"), outputBytes: DEFAULT_OUTPUT_BYTES };
    const tests = listed.map(({ limits: { timeMs, memoryBytes }, ...test }): Test => {
      const own = {
        ...(timeMs !== limits.timeMs && { timeMs }),
        ...(memoryBytes !== limits.memoryBytes && { memoryBytes }),
      };
      return Object.keys(own).length > 0 ? { ...test, limits: own } : test;
    });
    return { tests, limits };
  }
}
