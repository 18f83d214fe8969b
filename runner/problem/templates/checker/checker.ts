import { accepted, type Checking, type Outcome, partial, wrong } from "dicast/kit";
import type { Input } from "./input.ts";

export function check({ input: { n, a }, output, answer }: Checking<Input>): Outcome {
  const [said, expected] = [output, answer].map((reader) => reader.oneOf(["YES", "NO"]));
  if (said === "NO") return expected === "NO" ? accepted() : wrong("said NO, but two numbers are equal");
  const [i, j] = output.ints(2, 1, n, "a position");
  const isPair = i !== j && a[i - 1] === a[j - 1];
  if (expected === "NO") return isPair ? answer.fail("the output has a pair") : wrong("said YES, but all differ");
  return isPair ? accepted() : partial(0.5, `positions ${i} and ${j} are not a pair`);
}
