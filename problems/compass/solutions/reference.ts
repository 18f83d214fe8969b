// Visits the cave with the least total distance to the suspects, which halves them. See editorial.md.
import type { Peer } from "dicast/kit";
import { Caves } from "../caves.ts";

export function solve(jury: Peer): void {
  const caves = Caves.read(jury);
  for (let suspects = caves.all; ; ) {
    const totals = new Int32Array(caves.all.length);
    for (const suspect of suspects) {
      const distance = caves.distancesFrom(suspect);
      for (let at = 0; at < totals.length; at++) totals[at] += distance[at + 1];
    }
    const median = totals.indexOf(Math.min(...totals)) + 1;
    jury.send(median);
    const reply = jury.int();
    if (reply === 0) return;
    suspects = caves.beyond(median, reply, suspects);
  }
}
