// The default output validator's flags, to and from our comparisons.
import type { Comparison } from "../../../../checkers/comparison.ts";
import { isNumber } from "../../../../checkers/protocols/protocol.ts";
import { DicastError } from "../../../base/errors.ts";

type Tokens = Extract<Comparison, { kind: "tokens" }>;

const TOLERANCES = new Map<string, readonly ("absolute" | "relative")[]>([
  ["float_tolerance", ["absolute", "relative"]],
  ["float_absolute_tolerance", ["absolute"]],
  ["float_relative_tolerance", ["relative"]],
]);

export function comparisonFromFlags(flags: readonly string[], place: string): Comparison {
  let comparison: Tokens = { kind: "tokens", ignoreCase: true };
  for (let index = 0; index < flags.length; index++) {
    const flag = flags[index];
    const kinds = TOLERANCES.get(flag);
    if (kinds) {
      const value = flags[++index] ?? "";
      if (!isNumber(value) || !(Number(value) >= 0 && Number(value) < Infinity)) {
        throw new DicastError(`${place}: ${flag} needs a number, not "${value}"`);
      }
      for (const kind of kinds) comparison = { ...comparison, [kind]: Number(value) };
    } else if (flag === "case_sensitive") comparison = { ...comparison, ignoreCase: false };
    else if (flag === "space_change_sensitive") comparison = { ...comparison, sameSpace: true };
    else throw new DicastError(`${place}: the default output validator has no flag "${flag}"`);
  }
  return comparison;
}

export function flagsFromComparison({ ignoreCase, sameSpace, absolute, relative }: Tokens): string[] {
  return [
    ...(ignoreCase ? [] : ["case_sensitive"]),
    ...(sameSpace ? ["space_change_sensitive"] : []),
    ...(absolute === undefined ? [] : ["float_absolute_tolerance", String(absolute)]),
    ...(relative === undefined ? [] : ["float_relative_tolerance", String(relative)]),
  ];
}
