// Needs no theorem: it tries every cave against every reply, and visits the one whose worst reply is the least bad.
import type { Peer } from "dicast/kit";
import { Caves } from "./reference.ts";

export function solve(jury: Peer): void {
  const caves = Caves.read(jury);
  let suspects = caves.all;
  const worstCase = (cave: number) =>
    Math.max(...caves.neighbours[cave].map((reply) => caves.beyond(cave, reply, suspects).length));
  for (;;) {
    const worst = caves.all.map(worstCase);
    const cave = caves.all[worst.indexOf(Math.min(...worst))];
    jury.send(cave);
    const reply = jury.int();
    if (reply === 0) return;
    suspects = caves.beyond(cave, reply, suspects);
  }
}
