import type { Rules } from "./model.ts";

export function minuteOf(atMs: number): number {
  return Math.floor(atMs / 60_000);
}

/** False for practice after the end, and for the jury's trials before the start. */
export function counts(rules: Rules, atMs: number): boolean {
  return atMs >= 0 && atMs < rules.durationMs;
}

/**
 * The public board hides the results of attempts from this moment on; `Infinity` when it hides nothing.
 * OI rules hide everything until the end or, when the contest has a freeze, until the thaw.
 */
export function hiddenFromMs(rules: Rules, nowMs: number, thawed: boolean): number {
  if (thawed) return Infinity;
  if (rules.kind !== "oi") return rules.freezeAtMs ?? Infinity;
  return nowMs < rules.durationMs || rules.freezeAtMs !== undefined ? 0 : Infinity;
}
