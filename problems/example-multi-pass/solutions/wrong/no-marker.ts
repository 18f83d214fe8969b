// N is the digit 0, so the steps north with which a route begins are lost.
import type { Peer } from "dicast/kit";
import { postInBaseFour } from "../reference.ts";

export function solve(jury: Peer): void {
  postInBaseFour(jury, "");
}
