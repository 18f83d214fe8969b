import { generator } from "dicast/kit";
import type { Input } from "./input.ts";

/** Every value is at one end of its range. */
export const extreme = generator(
  { n: [1, 200_000], sign: ["positive", "negative"] },
  (random, { n, sign }): Input => ({ n, a: random.array(n, () => (sign === "positive" ? 1e9 : -1e9)) }),
);
