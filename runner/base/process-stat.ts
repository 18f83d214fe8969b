import { readFileSync } from "node:fs";

/** Numbers from Linux's /proc/PID/stat, by their places in proc(5). */
export function statFields(pid: number | "self", ...places: readonly number[]): number[] {
  const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
  // The second field is the program's name in brackets, which may hold anything.
  const fromSecond = stat.slice(stat.lastIndexOf(")")).split(" ");
  return places.map((place) => Number(fromSecond[place - 2]));
}
