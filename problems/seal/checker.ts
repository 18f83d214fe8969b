import { accepted, type Checking, type Outcome, partial, type Reader, wrong } from "dicast/kit";
import type { Input } from "./input.ts";
import { COLUMN_STEP, DOWN, ROW_STEP, rolled, UP, WAYS } from "./solutions/reference.ts";

const LONGEST_ROUTE = 1_000_000;

export function check({ input, output, answer }: Checking<Input>): Outcome {
  const fewest = readRoute(input, answer);
  const rolls = readRoute(input, output);
  if (rolls < fewest) answer.fail(`the output has a better route, of ${rolls} rolls`);
  if (rolls === fewest) return accepted();
  if (rolls === Infinity) wrong("the output is -1, but there is a route");
  return partial(0.5, `the route has ${rolls} rolls, and ${fewest} are enough`);
}

/** The length of a route, after following it; infinite for `-1`. */
function readRoute({ hall, sr, sc, tr, tc }: Input, text: Reader): number {
  const route = text.word("a route or -1");
  if (route === "-1") return Infinity;
  if (route.length > LONGEST_ROUTE) text.fail(`the route has more than ${LONGEST_ROUTE} rolls`);
  let [row, column, face] = [sr, sc, UP];
  for (let roll = 1; roll <= route.length; roll++) {
    const way = WAYS.indexOf(route[roll - 1]);
    if (way < 0) text.fail(`roll ${roll} is not one of N, E, S and W`);
    row += ROW_STEP[way];
    column += COLUMN_STEP[way];
    face = rolled(face, way);
    const square = hall[row - 1]?.[column - 1];
    if (square === undefined) text.fail(`roll ${roll} leaves the hall`);
    if (square === "#") text.fail(`roll ${roll} hits the pillar at (${row}, ${column})`);
    if (square === "~" && face === DOWN) text.fail(`roll ${roll} stains the carpet at (${row}, ${column})`);
  }
  if (row !== tr || column !== tc) text.fail(`the route ends at (${row}, ${column}), not on the decree`);
  if (face !== DOWN) text.fail("the route ends on the decree, but not with the inked face down");
  return route.length;
}
