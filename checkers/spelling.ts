// How a comparison is written in problem.yaml and after `--checker`: a name, then options, parted by `:` or `,`.
import { closest, distance } from "fastest-levenshtein";
import type { Comparison } from "./comparison.ts";

type Kind = Comparison["kind"];

const TOKEN_FLAGS = { "ignore-case": "ignoreCase", "same-lines": "sameLines", "same-space": "sameSpace" };

/** The options of each kind that take no value, and the fields that they set. */
const FLAGS: Readonly<Record<Kind, Readonly<Record<string, string>>>> = {
  tokens: TOKEN_FLAGS,
  lines: { "keep-trailing-blanks": "keepTrailingBlanks" },
  exact: {},
  yesno: {},
  "unordered-tokens": {},
  "unordered-lines": {},
};

const NAMES = ["float", ...Object.keys(FLAGS)];
const DEFAULT_TOLERANCE = 1e-6;

/** Throws an `Error` that says what is wrong and what was probably meant. */
export function parseComparison(text: string): Comparison {
  const [name, ...options] = text
    .toLowerCase()
    .split(/[:,]/)
    .map((part) => part.trim());
  if (!NAMES.includes(name)) {
    throw new Error(
      `There is no checker "${text}".${suggestion(name, NAMES)} The built-in ones are ${NAMES.join(", ")}.`,
    );
  }
  if (/\d,\d/.test(text)) throw new Error(`Write the tolerance in "${text}" with a decimal point, or as 1e-6.`);
  const kind = name === "float" ? "tokens" : (name as Kind);
  const fields: Record<string, boolean | number> = {};
  for (const option of options) {
    if (Object.hasOwn(FLAGS[kind], option)) fields[FLAGS[kind][option]] = true;
    else if (name === "float" && /^(abs=|rel=|[-+.\d])/.test(option)) Object.assign(fields, parseTolerance(option));
    else throw new Error(unknownOption(name, kind, option));
  }
  if (name === "float" && !("absolute" in fields || "relative" in fields)) {
    Object.assign(fields, { absolute: DEFAULT_TOLERANCE, relative: DEFAULT_TOLERANCE });
  }
  return { kind, ...fields };
}

/** The spelling that `parseComparison` reads back, such as `tokens:ignore-case` or `float:1e-6`. */
export function describeComparison(comparison: Comparison): string {
  const fields: Readonly<Record<string, unknown>> = comparison;
  const flags = Object.keys(FLAGS[comparison.kind]).filter((option) => fields[FLAGS[comparison.kind][option]]);
  const tolerances = comparison.kind === "tokens" ? describeTolerances(comparison.absolute, comparison.relative) : [];
  const options = [...tolerances, ...flags].join(",");
  return (tolerances.length > 0 ? "float" : comparison.kind) + (options && `:${options}`);
}

function describeTolerances(absolute: number | undefined, relative: number | undefined): string[] {
  const spell = (value: number) => (value > 0 && value < 0.01 ? value.toExponential() : String(value));
  if (absolute === relative) return absolute === undefined ? [] : [spell(absolute)];
  return Object.entries({ abs: absolute, rel: relative }).flatMap(([key, value]) =>
    value === undefined ? [] : [`${key}=${spell(value)}`],
  );
}

function parseTolerance(option: string): { absolute?: number; relative?: number } {
  const [, key, text] = /^(abs=|rel=)?(.*)$/s.exec(option) as RegExpExecArray;
  const value = /^(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/.test(text) ? Number(text) : Number.NaN;
  if (Number.isNaN(value))
    throw new Error(`"${text}" is not a tolerance. Write a small positive number, such as 1e-6.`);
  const lostMinus = /e\+?\d/.test(text);
  // An absolute tolerance of 1 or more has its uses; a relative one accepts nearly anything.
  if (value >= 1 && (key !== "abs=" || lostMinus)) {
    const meant = lostMinus ? text.replace(/e\+?/, "e-") : `1e-${/^\d\d?$/.test(text) ? text : 6}`;
    throw new Error(`A tolerance of ${text} would accept nearly any number. Did you mean ${meant}?`);
  }
  return { ...(key !== "rel=" && { absolute: value }), ...(key !== "abs=" && { relative: value }) };
}

function unknownOption(name: string, kind: Kind, option: string): string {
  const known = [...(name === "float" ? ["abs=1e-6", "rel=1e-6"] : []), ...Object.keys(FLAGS[kind])];
  const list = known.length > 0 ? `Its options are ${known.join(", ")}.` : "It has none.";
  const hint = /^[.\d]/.test(option) ? ` Did you mean "float:${option}"?` : suggestion(option, known);
  return `The checker ${name} has no option "${option}".${hint} ${list}`;
}

function suggestion(word: string, candidates: readonly string[]): string {
  const best = candidates.length > 0 ? closest(word, candidates) : "";
  return best && distance(word, best) <= 2 ? ` Did you mean "${best}"?` : "";
}
