import type { Input } from "../../input.ts";
import { solve as reference } from "../reference.ts";

/** Takes no numbers at all when every one is negative. */
export function solve(input: Input): number {
  return Math.max(0, reference(input));
}
