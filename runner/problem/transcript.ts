import { decodeText } from "../base/text.ts";

type Speaker = "solution" | "jury";

/** How many messages, and then how many lines, are kept at each end. */
const KEPT = 20;
const KEPT_BYTES = 2000;
const LINE_WIDTH = 200;

/** The start and the end of a conversation, in bounded memory. */
export class Transcript {
  private readonly head: [Speaker, Uint8Array][] = [];
  private tail: [Speaker, Uint8Array][] = [];
  private skipped = false;

  /** The bytes must not change afterwards. */
  add(from: Speaker, bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    (this.head.length < KEPT ? this.head : this.tail).push([from, bytes]);
    if (this.tail.length < 4 * KEPT) return;
    this.tail = this.tail.slice(-KEPT);
    this.skipped = true;
  }

  /** A line each. Where lines are left out, there is one that reads `...`. */
  utterances(): { from: Speaker; text: string }[] {
    const all = this.skipped ? [...linesOf(this.head), ...linesOf(this.tail)] : linesOf([...this.head, ...this.tail]);
    if (!this.skipped && all.length <= 2 * KEPT) return all;
    const start = linesOf(this.head).slice(0, KEPT);
    const end = (this.skipped ? linesOf(this.tail) : all).slice(-KEPT);
    return [...start, { from: end[0].from, text: "..." }, ...end];
  }
}

function linesOf(messages: readonly [Speaker, Uint8Array][]): { from: Speaker; text: string }[] {
  // A line may arrive in pieces.
  const turns: { from: Speaker; pieces: Uint8Array[] }[] = [];
  for (const [from, bytes] of messages) {
    if (turns.at(-1)?.from !== from) turns.push({ from, pieces: [] });
    turns.at(-1)?.pieces.push(bytes);
  }
  return turns.flatMap(({ from, pieces }) => {
    const bytes = Buffer.concat(pieces);
    const long = bytes.length > 2 * KEPT_BYTES;
    const parts = long ? [bytes.subarray(0, KEPT_BYTES), bytes.subarray(-KEPT_BYTES)] : [bytes];
    const lines = parts
      .map(decodeText)
      .join("...")
      .replace(/\r?\n$/, "")
      .split(/\r?\n/);
    return lines.map((line) => ({
      from,
      text: line.length > LINE_WIDTH ? `${[...line].slice(0, LINE_WIDTH).join("")}...` : line,
    }));
  });
}
