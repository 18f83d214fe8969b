import type { Peer } from "dicast/kit";

export function solve(jury: Peer): void {
  let [low, high] = [1, jury.int()];
  for (;;) {
    const guess = Math.floor((low + high) / 2);
    jury.send(guess);
    const reply = jury.word();
    if (reply === "correct") return;
    if (reply === "higher") low = guess + 1;
    else high = guess - 1;
  }
}
