import { DicastError } from "../../base/errors.ts";
import { parseDuration } from "../../base/units.ts";

const DAY_MS = 86_400_000;
const offsetFormats = new Map<string, Intl.DateTimeFormat>();

/** `+08:00` */
function offsetText(instant: number, timeZone: string): string {
  const format = offsetFormats.get(timeZone) ?? new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  offsetFormats.set(timeZone, format);
  return /[+-]\d\d:\d\d/.exec(format.format(instant))?.[0] ?? "+00:00";
}

function offsetMs(offset: string): number {
  return -Date.parse(`1970-01-01T00:00:00${offset}`);
}

/** `2030-03-02T09:30:00+08:00` */
export function instantText(instant: number, timeZone: string): string {
  const offset = offsetText(instant, timeZone);
  return new Date(instant + offsetMs(offset)).toISOString().replace(/(\.000)?Z$/, offset);
}

/** `2030-03-02 09:30 (Asia/Shanghai, UTC+08:00)` */
export function zonedText(instant: number, timeZone: string): string {
  const text = instantText(instant, timeZone);
  return `${text.slice(0, 16).replace("T", " ")} (${timeZone === "UTC" ? "UTC" : `${timeZone}, UTC${text.slice(-6)}`})`;
}

/** `1h30m`, which `parseDuration` reads back exactly. */
export function durationText(ms: number): string {
  const parts = { h: Math.floor(ms / 3_600_000), m: Math.floor(ms / 60_000) % 60, s: (ms % 60_000) / 1000 };
  const used = Object.entries(parts).filter(([, amount]) => amount > 0);
  return used.map(([unit, amount]) => `${amount}${unit}`).join("") || "0m";
}

/** Reads `now`, `+10m`, `09:30` (today), `2030-03-02 09:30`, or a time with its offset. */
export function parseStart(text: string, timeZone: string, now: number): number {
  const thisSecond = now - (now % 1000);
  if (text === "now") return thisSecond;
  if (text.startsWith("+")) return thisSecond + parseDuration(text.slice(1));
  const match = /^(?:(\d{4}-\d\d-\d\d)[T ])?(\d?\d:\d\d)(:\d\d)? ?(Z|[+-]\d\d:\d\d)?$/.exec(text.trim());
  const [, date = instantText(now, timeZone).slice(0, 10), time = "", seconds = ":00", offset] = match ?? [];
  const wallClock = `${date}T${time.padStart(5, "0")}${seconds}`;
  const asUtc = Date.parse(`${wallClock}Z`);
  const unreadable = !match || Number.isNaN(Date.parse(`${wallClock}${offset ?? "Z"}`));
  if (unreadable || !new Date(asUtc).toISOString().startsWith(wallClock)) {
    throw new DicastError(`"${text}" is not a time`, 'Write now, +10m, 09:30 or "2030-03-02 09:30".');
  }
  if (offset) return Date.parse(`${wallClock}${offset}`);

  const nearby = [...new Set([asUtc - DAY_MS, asUtc + DAY_MS].map((instant) => offsetText(instant, timeZone)))];
  const fitting = nearby.filter((candidate) => offsetText(asUtc - offsetMs(candidate), timeZone) === candidate);
  if (fitting.length === 1) return asUtc - offsetMs(fitting[0]);
  throw new DicastError(
    `${text} ${fitting.length === 0 ? "does not exist" : "happens twice"} in ${timeZone}, as the clocks change then`,
    `Give the offset too: ${nearby.map((candidate) => wallClock + candidate).join(" or ")}.`,
  );
}
