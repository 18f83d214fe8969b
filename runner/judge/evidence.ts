import { type Content, contentHead, contentSize } from "../base/content.ts";
import type { Preview } from "./result.ts";

const PREVIEW_BYTES = 2048;
const STDERR_CHARACTERS = 2048;

export function preview(content: Content, totalBytes = contentSize(content)): Preview {
  const cut = totalBytes > PREVIEW_BYTES;
  // Streaming holds back a character that the cut has split.
  return { text: new TextDecoder().decode(contentHead(content, PREVIEW_BYTES), { stream: cut }), totalBytes, cut };
}

/** The cause of a crash is at the end, and the first sign of trouble at the start. */
export function shortenStderr(text: string): string {
  if (text.length <= 2 * STDERR_CHARACTERS) return text;
  const kept = `${text.slice(0, STDERR_CHARACTERS)}\n[...]\n${text.slice(-STDERR_CHARACTERS)}`;
  return Buffer.from(kept).toString();
}
