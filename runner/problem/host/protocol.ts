import { serialize } from "node:v8";

/** The guest's end of the channel. */
export const CHANNEL = 3;
export const HEADER_BYTES = 4;

/** Arguments and results cross by structured clone, so bytes, bigints and maps are fine. */
export type Operations = Record<string, (argument: never) => unknown>;

export interface Request {
  readonly operation: string;
  readonly argument: unknown;
}

export interface Thrown {
  readonly message: string;
  readonly stack: string;
  /** Who was at work, when the operation said so. */
  readonly who: string | undefined;
}

export interface Reply {
  readonly value?: unknown;
  readonly thrown?: Thrown;
  /** What was written with `console` during the call. */
  readonly printed: string;
}

/** A message: its length, then its bytes. */
export function frame(message: Request | Reply): Buffer {
  const body = serialize(message);
  const framed = Buffer.allocUnsafe(HEADER_BYTES + body.length);
  framed.writeUInt32LE(body.length);
  body.copy(framed, HEADER_BYTES);
  return framed;
}
