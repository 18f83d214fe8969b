import { type Checking, type Outcome, partial, type Reader } from "dicast/kit";
import type { Input } from "./input.ts";

/** A fault is WA in the output, and JE in the answer. */
function readLoad({ n, capacity, weights }: Input, reader: Reader): number {
  const crates = reader.ints(reader.int(1, n, "the number of crates"), 1, n, "a position");
  if (new Set(crates).size < crates.length) reader.fail("a crate is loaded twice");
  const load = crates.reduce((sum, crate) => sum + weights[crate - 1], 0);
  return load <= capacity ? load : reader.fail(`the load ${load} is over the capacity`);
}

export function check({ input, output, answer }: Checking<Input>): Outcome {
  const [best, load] = [readLoad(input, answer), readLoad(input, output)];
  if (load > best) answer.fail("the output is better");
  return partial(load / best, `loaded ${load} of ${best}`);
}
