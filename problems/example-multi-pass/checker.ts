import { accepted, type Checking, nextPass, type Outcome, wrong } from "dicast/kit";
import type { Input } from "./input.ts";

export function check({ input: { route }, output, pass }: Checking<Input>): Outcome {
  if (pass === 1) return nextPass(`read ${output.int(0, 10 ** 13, "the number on the card")}`);
  const recovered = output.word("the route");
  return recovered === route ? accepted() : wrong(`the route was ${route}, not ${recovered.slice(0, 30)}`);
}
