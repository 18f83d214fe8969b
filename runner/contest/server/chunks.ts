// Long replies, made in a way that does not hold up other requests.
import { setImmediate as breathe } from "node:timers/promises";
import { KiB } from "../../base/units.ts";
import type { Exchange } from "./site.ts";

/** Joins pieces of text into chunks, and lets other requests in between them. */
export async function* inChunks(pieces: Iterable<string>): AsyncGenerator<Buffer> {
  let text = "";
  for (const piece of pieces) {
    text += piece;
    if (text.length < 32 * KiB) continue;
    yield Buffer.from(text);
    text = "";
    await breathe();
  }
  if (text) yield Buffer.from(text);
}

export function streamed(c: Exchange, type: string, pieces: Iterable<string>): Response {
  const chunks = inChunks(pieces);
  const body = new ReadableStream({
    async pull(controller) {
      const { value } = await chunks.next();
      if (value) controller.enqueue(value);
      else controller.close();
    },
  });
  return c.body(body, 200, { "Content-Type": type });
}
