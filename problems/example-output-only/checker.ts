import { type Checking, type Outcome, partial, wrong } from "dicast/kit";
import type { Input } from "./input.ts";

export function check({ input: { n, m }, output }: Checking<Input>): Outcome {
  const length = output.int(1, n * m, "the number of squares");
  const visited = new Set<number>();
  let [lastRow, lastColumn] = [0, 0];
  for (let step = 1; step <= length; step++) {
    const [row, column] = [output.int(1, n, "a row"), output.int(1, m, "a column")];
    const isKnightsMove = Math.abs((row - lastRow) * (column - lastColumn)) === 2;
    if (step > 1 && !isKnightsMove) wrong(`square ${step} is not a knight's move from the one before`);
    if (visited.has(row * m + column)) wrong(`square ${step} was visited before`);
    visited.add(row * m + column);
    [lastRow, lastColumn] = [row, column];
  }
  return partial(length / (n * m), `${length} of ${n * m} squares`);
}
