import type * as z from "zod";
import { MiB } from "../../base/units.ts";
import { Refusal } from "../state/refusal.ts";
import { streamed } from "./chunks.ts";
import type { Exchange } from "./site.ts";

const MAX_DISCARDED_BYTES = 64 * MiB;

export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  const fault = path.length > 0 ? `${path.join(".")}: ${message}` : message;
  throw new Refusal(400, `The request is not valid. ${fault}`, `请求无效。${fault}`);
}

export function sentJson(c: Exchange): boolean {
  return c.req.header("Content-Type")?.startsWith("application/json") ?? false;
}

/** The fields of a form or of a JSON object. */
export async function bodyOf<Schema extends z.ZodType>(c: Exchange, schema: Schema): Promise<z.output<Schema>> {
  const body = await (sentJson(c) ? c.req.json() : c.req.parseBody()).catch(() => {
    throw new Refusal(400, "The request's body cannot be read.", "无法读取请求内容。");
  });
  return checked(schema, body);
}

/** Browsers send the line ends of a text area as CRLF, whatever was typed. */
export function typedBytes(text: string): Uint8Array {
  return Buffer.from(text.replaceAll("\r\n", "\n"));
}

export async function fileContents(file: File): Promise<{ fileName: string; bytes: Uint8Array }> {
  return { fileName: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** The pages' script sent this, and will show the outcome without leaving the page. */
export function isScripted(c: Exchange): boolean {
  return c.req.header("X-Dicast") !== undefined;
}

/** The end of a post that worked. */
export function done(c: Exchange, next: string): Response {
  return isScripted(c) ? c.body(null, 204, { "X-Next": next }) : c.redirect(next, 303);
}

export function download(
  c: Exchange,
  name: string,
  type: string,
  content: Uint8Array | string | Generator<string>,
): Response {
  c.header("Content-Disposition", `attachment; filename*=UTF-8''${encodeURIComponent(name)}`);
  const isWhole = typeof content === "string" || content instanceof Uint8Array;
  return isWhole ? c.body(Buffer.from(content), 200, { "Content-Type": type }) : streamed(c, type, content);
}

export function wantsJson(c: Exchange): boolean {
  return c.req.header("Accept") === "application/json";
}

/** A client that is still sending does not read the refusal, and would find its connection cut. */
export async function discardBody(c: Exchange): Promise<void> {
  if (c.req.method !== "POST" || c.env.incoming.complete) return;
  const { body } = c.req.raw;
  const worthWaiting = Number(c.req.header("Content-Length")) <= MAX_DISCARDED_BYTES && body && !body.locked;
  if (worthWaiting) await body.pipeTo(new WritableStream()).catch(() => undefined);
  else c.header("Connection", "close");
}
