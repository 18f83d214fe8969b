// A leading 1 marks where the route begins.
import type { Peer } from "dicast/kit";

const LETTERS = "NESW";

/** Plays either part, with the route as digits in base 4 that follow `lead`. */
export function postInBaseFour(jury: Peer, lead: string): void {
  if (jury.word() === "send") {
    const digits = [...jury.word()].map((letter) => LETTERS.indexOf(letter));
    jury.send(Number.parseInt(lead + digits.join(""), 4));
  } else {
    const digits = jury.int().toString(4).slice(lead.length);
    jury.send([...digits].map((digit) => LETTERS[Number(digit)]).join(""));
  }
}

export function solve(jury: Peer): void {
  postInBaseFour(jury, "1");
}
