// A leading 1 marks where the route begins.
import type { Peer } from "dicast/kit";
import { postInBaseFour } from "../base-four.ts";

export function solve(jury: Peer): void {
  postInBaseFour(jury, "1");
}
