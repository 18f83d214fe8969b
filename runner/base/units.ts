import { DicastError } from "./errors.ts";

export const KiB = 1024;
export const MiB = 1024 * KiB;
export const GiB = 1024 * MiB;

const MS_PER_UNIT: Record<string, number> = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000, d: 86_400_000 };
const BYTES_PER_UNIT: Record<string, number> = { "": 1, k: KiB, m: MiB, g: GiB };

/** Milliseconds in `500ms`, `1.5s` or `1h30m`. A bare number is ambiguous, so it is refused. */
export function parseDuration(text: string): number {
  const compact = text.replaceAll(" ", "").toLowerCase();
  const parts = [...compact.matchAll(/(\d+(?:\.\d+)?|\.\d+)(ms|min|s|m|h|d)/gy)];
  if (parts.length === 0 || parts.map((part) => part[0]).join("") !== compact) {
    throw new DicastError(`"${text}" is not a duration`, "Write it with a unit, such as 500ms, 2s or 1h30m.");
  }
  return Math.round(parts.reduce((ms, [, amount, unit]) => ms + Number(amount) * MS_PER_UNIT[unit], 0));
}

/** Bytes in `64KB`, `256MB` or `1GiB`. The units are binary, as on every judge. */
export function parseSize(text: string): number {
  const match = /^(\d+(?:\.\d+)?) *(?:([kmg])(?:i?b)?|b)$/.exec(text.trim().toLowerCase());
  if (!match) throw new DicastError(`"${text}" is not a size`, "Write it with a unit, such as 256MB or 1GB.");
  return Math.round(Number(match[1]) * BYTES_PER_UNIT[match[2] ?? ""]);
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return `${Number((ms / 1000).toFixed(2))} s`;
}

export function formatSize(bytes: number): string {
  if (bytes < KiB) return `${bytes} B`;
  if (bytes < MiB) return `${Math.round(bytes / KiB)} KB`;
  if (bytes < GiB) return `${Number((bytes / MiB).toFixed(1))} MB`;
  return `${Number((bytes / GiB).toFixed(1))} GB`;
}

/** `1 test`, `2 tests`. */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
