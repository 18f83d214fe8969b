import type { Peer } from "dicast/kit";

/** Its code is the number itself, which can be too long. */
export function solve(jury: Peer): void {
  jury.word();
  jury.send(jury.int());
}
