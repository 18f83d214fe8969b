import type { Output } from "dicast/kit";
import type { Input } from "../../input.ts";

/** Loads each crate that still fits. */
export function solve({ capacity, weights }: Input): Output {
  const crates: number[] = [];
  let room = capacity;
  for (const [index, weight] of weights.entries()) {
    if (weight > room) continue;
    room -= weight;
    crates.push(index + 1);
  }
  return [crates.length, crates];
}
