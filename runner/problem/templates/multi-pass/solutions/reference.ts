import type { Peer } from "dicast/kit";

export function solve(jury: Peer): void {
  jury.send(jury.word() === "encode" ? jury.int().toString(36) : Number.parseInt(jury.word(), 36));
}
