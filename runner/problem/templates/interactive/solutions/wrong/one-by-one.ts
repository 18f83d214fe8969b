import type { Peer } from "dicast/kit";

export function solve(jury: Peer): void {
  const n = jury.int();
  for (let guess = 1; guess <= n; guess++) {
    jury.send(guess);
    if (jury.word() === "correct") return;
  }
}
