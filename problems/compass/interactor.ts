// The lodestone has no fixed place. Each reply is the one that leaves the most caves possible, so luck does not help.
import { accepted, type Interacting, type Outcome, wrong } from "dicast/kit";
import type { Input } from "./input.ts";
import { Caves } from "./solutions/reference.ts";

const MOST_VISITS = 10;

export function interact({ input: { n, m, tunnels }, solution }: Interacting<Input>): Outcome {
  solution.send(n, m);
  for (const { u, v } of tunnels) solution.send(u, v);

  const caves = new Caves(n, tunnels);
  let suspects = caves.all;
  for (let visit = 1; visit <= MOST_VISITS; visit++) {
    const cave = solution.int(1, n, "a cave");
    let reply = 0;
    let remaining: number[] = [];
    for (const neighbour of caves.neighbours[cave]) {
      const possible = caves.beyond(cave, neighbour, suspects);
      if (possible.length > remaining.length) [reply, remaining] = [neighbour, possible];
    }
    if (reply === 0) {
      solution.send(0);
      return accepted(`found on visit ${visit}`);
    }
    if (visit < MOST_VISITS) solution.send(reply);
    suspects = remaining;
  }
  return wrong(`not found in ${MOST_VISITS} visits; it may be in cave ${suspects[0]}`);
}
