import { formatSize } from "../../base/units.ts";
import type { Preview, TestResult, Utterance } from "../../judge/result.ts";
import { differenceLines } from "../difference.ts";
import { paint, printable } from "../terminal.ts";

const [MAX_LINES, MAX_COLUMNS] = [12, 110];

function clip(line: string): string {
  const characters = [...printable(line)];
  return characters.length > MAX_COLUMNS ? `${characters.slice(0, MAX_COLUMNS).join("")}…` : characters.join("");
}

export function block(title: string, lines: readonly string[]): string[] {
  return [paint.bold(title), ...lines.map((line) => `  ${line}`)];
}

function previewLines(title: string, { text, totalBytes, cut }: Preview, maxLines = MAX_LINES): string[] {
  if (totalBytes === 0) return block(title, [paint.dim("(empty)")]);
  const lines = text.replace(/\n$/, "").split("\n");
  const more = cut || lines.length > maxLines ? [paint.dim(`… ${formatSize(totalBytes)} in all`)] : [];
  return block(title, [...lines.slice(0, maxLines).map(clip), ...more]);
}

function bothEnds(lines: readonly string[], each: number): string[] {
  return lines.length <= 2 * each + 1 ? [...lines] : [...lines.slice(0, each), paint.dim("…"), ...lines.slice(-each)];
}

function transcriptLines(transcript: readonly Utterance[]): string[] {
  const lines = transcript.flatMap(({ from, text }) => {
    const speaker = from === "jury" ? paint.cyan("jury     <") : paint.yellow("solution >");
    return text
      .replace(/\n$/, "")
      .split("\n")
      .map((line) => `${speaker} ${clip(line)}`);
  });
  return block("Conversation", lines.length > 0 ? bothEnds(lines, MAX_LINES) : [paint.dim("(nothing was said)")]);
}

/** What a person needs to see of a failed test, safe for a terminal. */
export function evidenceLines({ evidence, verdict }: Pick<TestResult, "evidence" | "verdict">): string[] {
  if (!evidence) return [];
  const { input, expected, output, difference, transcript } = evidence;
  const judgedOnOutput = verdict === "WA" || verdict === "PA" || verdict === "JE" || verdict === "AC";
  // Frames inside Node itself say nothing about the solution.
  const stderr = evidence.stderr
    .trimEnd()
    .split("\n")
    .filter((line) => !/^\s+at .*\bnode:/.test(line));
  return [
    ...previewLines("Input", input),
    ...(transcript ? transcriptLines(transcript) : []),
    ...(difference ? differenceLines(difference) : []),
    ...(!difference && !transcript && judgedOnOutput && expected ? previewLines("Expected", expected) : []),
    ...(!difference && output && (judgedOnOutput || output.totalBytes > 0) ? previewLines("Output", output) : []),
    ...(evidence.stderr.trim() ? block("Stderr", bothEnds(stderr.map(clip), 8)) : []),
  ];
}
