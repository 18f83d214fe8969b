import { formatDuration, formatSize } from "../../base/units.ts";
import { VERDICT_NAMES } from "../../base/verdict.ts";
import type { StressEvent, StressResult } from "../../library/stress.ts";
import { shownPath } from "../../problem/host/source-lines.ts";
import { firstLines } from "../../problem/jury-program.ts";
import { evidenceLines } from "../report/evidence.ts";
import { paint, paintVerdict, printable } from "../terminal.ts";

/** Not `toLocaleString`, whose first call loads tables for tens of milliseconds. */
const grouped = (count: number) => String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");

const casesText = (cases: number) => `${grouped(cases)} ${cases === 1 ? "case" : "cases"}`;

const quoted = (word: string) => (/^[\p{L}\d_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function tallyText({ cases, distinct, elapsedMs }: Pick<StressResult, "cases" | "distinct" | "elapsedMs">): string {
  const rate = grouped((1000 * cases) / Math.max(1, elapsedMs));
  return `${casesText(cases)}, ${grouped(distinct)} distinct, in ${formatDuration(elapsedMs)} (${rate} a second)`;
}

export function progressLine(event: StressEvent): string {
  if (event.type === "compiling") return paint.dim("compiling…");
  if (event.type === "searching") return `${tallyText(event)}${event.failed > 0 ? `, ${event.failed} failed` : ""}`;
  const source = printable(event.source);
  if (event.type === "climbing")
    return `${source}  ${casesText(event.cases)}, slowest ${formatDuration(event.slowestMs)}`;
  return `${source}  ${paint.dim(event.type === "shrinking" ? `shrinking: ${formatSize(event.inputBytes)}` : "running the sanitizers…")}`;
}

function labelled(label: string, text: string | undefined): string[] {
  return text === undefined ? [] : [`${paint.bold(label.padEnd(10))}${printable(text)}`];
}

/** `replay` is the arguments of the same search, if it can be repeated. */
export function resultLines(result: StressResult, replay: readonly string[] | undefined): string[] {
  const { verdict, found, cases, seed, origin = "", originalBytes = 0, evidence, saved, kept } = result;
  const source = paint.bold(printable(result.source));
  const notes = result.notes.map((note) => `${paint.yellow("note:")} ${printable(note)}`);
  const tally = paint.dim(`${tallyText(result)}; seed ${seed}`);
  if (verdict === undefined) return [`${source}  ${paint.green("No failure found")}`, tally, ...notes];

  const headline = `${source}  ${paintVerdict(verdict, VERDICT_NAMES[verdict])}: ${printable(result.message ?? "")}`;
  if (verdict === "CE") return [headline, ...(result.compileLog ? [printable(firstLines(result.compileLog))] : [])];
  if (!found) {
    const time = `${formatDuration(result.cpuMs ?? 0)} of ${formatDuration(result.timeLimitMs)}`;
    return [
      `${source}  ${paint.green("Within the limit")}: ${time} at its slowest`,
      tally,
      ...labelled("From", origin),
      ...labelled("Saved", saved && shownPath(saved)),
      ...notes,
    ];
  }

  const bytes = evidence?.input.totalBytes ?? originalBytes;
  const shrunk = bytes < originalBytes ? `, shrunk from ${formatSize(originalBytes)} to ${formatSize(bytes)}` : "";
  // A long search would not reach its case again in the default time.
  const limit = result.elapsedMs > 3000 ? ["--cases", String(cases)] : [];
  const command = replay && ["dicast", "stress", ...replay, "--seed", String(seed), ...limit].map(quoted).join(" ");
  return [
    headline,
    paint.dim(printable(`Case ${grouped(cases)}, from ${origin}, after ${formatDuration(result.elapsedMs)}${shrunk}`)),
    "",
    ...evidenceLines({ evidence, verdict }),
    "",
    ...labelled("Sanitizer", result.sanitizer),
    ...labelled("Saved", saved && `${shownPath(saved)}, which dicast grade now runs first`),
    ...labelled("Kept", kept && shownPath(kept)),
    ...labelled("Replay", command),
    ...notes,
  ];
}
