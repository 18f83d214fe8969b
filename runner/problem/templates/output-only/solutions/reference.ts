import type { Output } from "dicast/kit";
import type { Input } from "../input.ts";

export function solve({ capacity, weights }: Input): Output {
  const cratesByLoad = new Map<number, number[]>([[0, []]]);
  for (const [index, weight] of weights.entries()) {
    for (const [load, crates] of [...cratesByLoad]) {
      if (load + weight <= capacity) cratesByLoad.set(load + weight, [...crates, index + 1]);
    }
  }
  const crates = cratesByLoad.get(Math.max(...cratesByLoad.keys())) ?? [];
  return [crates.length, crates];
}
