import type { Output } from "dicast/kit";
import type { Input } from "../../input.ts";

/** Knows whether there is a pair, but not where. */
export function solve({ n, a }: Input): Output {
  return new Set(a).size === n ? "NO" : ["YES", [1, 1]];
}
