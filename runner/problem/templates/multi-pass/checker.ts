import { accepted, type Checking, nextPass, type Outcome, wrong } from "dicast/kit";
import type { Input } from "./input.ts";

export function check({ input: { x }, output, pass }: Checking<Input>): Outcome {
  if (pass === 1) {
    const code = output.word("a code");
    return /^[0-9a-z]{1,6}$/.test(code) ? nextPass(`decode ${code}`) : wrong("the code is not of the allowed form");
  }
  const decoded = output.int();
  return decoded === x ? accepted() : wrong(`decoded ${decoded}, not ${x}`);
}
