import { accepted, type Interacting, type Outcome, wrong } from "dicast/kit";
import type { Input } from "./input.ts";

const MAX_GUESSES = 30;

export function interact({ input: { n, secret }, solution }: Interacting<Input>): Outcome {
  solution.send(n);
  for (let guesses = 1; guesses <= MAX_GUESSES; guesses++) {
    const guess = solution.int(1, n, "a guess");
    solution.send(guess === secret ? "correct" : guess < secret ? "higher" : "lower");
    if (guess === secret) return accepted(`found with guess ${guesses}`);
  }
  return wrong(`not found in ${MAX_GUESSES} guesses`);
}
