import type { Output } from "dicast/kit";
import type { Input } from "../input.ts";

export function solve({ a }: Input): Output {
  const positions = new Map<number, number>();
  for (const [index, value] of a.entries()) {
    const earlier = positions.get(value);
    if (earlier !== undefined) return ["YES", [earlier, index + 1]];
    positions.set(value, index + 1);
  }
  return "NO";
}
