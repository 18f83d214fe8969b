import { type Reader, Rejection } from "./token-reader.ts";

export type { Reader };

export type Token = string | number | bigint;

/** What `solve` returns. An array has a line for each element; an array within it is that line's tokens. */
export type Output = Token | Uint8Array | Iterable<Token | Iterable<Token>>;

/** The other side of an interactive or multi-pass run. What is sent is flushed before each wait, and at the end. */
export interface Peer extends Reader {
  /** Sends one line: these tokens, with spaces between them. */
  send(...tokens: readonly (Token | Iterable<Token>)[]): void;
}

interface Judging<Input, Memo> {
  /** The test, as input.ts parses it; its text when there is no input.ts. */
  readonly input: Input;
  /** The reference's output. Reading it is JE when the test has none. */
  readonly answer: Reader;
  /** Counts from 1. */
  readonly pass: number;
  /** What the last pass gave to `nextPass`. */
  readonly memo: Memo;
}

/** What `check` in checker.ts is given. Output that it leaves unread makes an accepted answer WA. */
export interface Checking<Input, Memo = undefined> extends Judging<Input, Memo> {
  readonly output: Reader;
}

/** What `interact` in interactor.ts is given. */
export interface Interacting<Input, Memo = undefined> extends Judging<Input, Memo> {
  readonly solution: Peer;
}

/** What a checker or interactor returns. On a secret test, only the jury sees the message. */
export interface Outcome {
  readonly credit: number;
  readonly message: string;
  readonly next?: { readonly input: Output; readonly memo: unknown };
}

export function accepted(message = ""): Outcome {
  return { credit: 1, message };
}

/** `credit` is the share of the test's worth, from 0 (WA) to 1 (AC). */
export function partial(credit: number, message = ""): Outcome {
  return { credit, message };
}

/** Ends the check with WA, from any depth. */
export function wrong(message: string): never {
  throw new Rejection("WA", message);
}

/** Runs the solution afresh on `input`. In an interactive problem, pass "" and send what the next pass needs. */
export function nextPass(input: Output, memo?: unknown): Outcome {
  return { credit: 1, message: "", next: { input, memo } };
}

/** Whether `actual` is within `tolerance` of `expected`, absolutely or relatively. */
export function isClose(actual: number, expected: number, tolerance: number): boolean {
  const scale = Math.max(1, Math.abs(expected));
  // The slack keeps the boundary inside, though neither side is exact in binary.
  return Math.abs(actual - expected) <= (tolerance + 2 * Number.EPSILON) * scale;
}
