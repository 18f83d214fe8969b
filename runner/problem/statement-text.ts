import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import type { Statement } from "./model.ts";

/** Why a statement would be shown garbled, if it would. HTML and PDF state their own encodings. */
export function encodingFault({ type, path }: Statement): string | undefined {
  if (type === "html" || type === "pdf") return undefined;
  const bytes = readFileSync(path);
  return isUtf8(bytes) && !bytes.includes(0) ? undefined : `${path} is not UTF-8 text: save it with the encoding UTF-8`;
}
