import type { Output } from "dicast/kit";
import type { Input } from "../input.ts";

export function solve({ a }: Input): Output {
  const first = a.findIndex((value, index) => a.lastIndexOf(value) > index);
  return first < 0 ? "NO" : ["YES", [first + 1, a.lastIndexOf(a[first]) + 1]];
}
