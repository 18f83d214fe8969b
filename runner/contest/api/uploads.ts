import { buffer } from "node:stream/consumers";
import * as z from "zod";
import { tooLarge, type Upload } from "../server/desk.ts";
import { bodyOf, fileContents, sentJson } from "../server/requests.ts";
import type { Exchange } from "../server/site.ts";
import { Refusal } from "../state/refusal.ts";

const ONE_FILE = "send exactly one source file";
const setByServer = z.null({ error: "it is set by the server" }).optional();

/** As DOMjudge's `submit` sends it. */
const formSchema = z.object({
  problem: z.string(),
  language: z.string().optional(),
  "code[]": z.array(z.instanceof(File, { error: ONE_FILE }), { error: ONE_FILE }).length(1, ONE_FILE),
});

/** As the standard has it. */
const jsonSchema = z.object({
  problem_id: z.string(),
  language_id: z.string(),
  team_id: z.string().nullish(),
  id: setByServer,
  time: setByServer,
  files: z.array(z.object({ data: z.base64() })).length(1, "send exactly one zip"),
});

export async function uploadFrom(c: Exchange): Promise<Upload> {
  if (!sentJson(c)) {
    const { problem, language, "code[]": files } = await bodyOf(c, formSchema);
    return { problem, language, ...(await fileContents(files[0])) };
  }
  const { access, contest } = c.var.visit;
  const body = await bodyOf(c, jsonSchema);
  if (body.team_id && body.team_id !== access.viewer?.username) {
    throw new Refusal(403, "A team submits only for itself.", "只能以自己队伍的名义提交。");
  }
  const file = await onlyFileIn(Buffer.from(body.files[0].data, "base64"), contest.config.limits.sourceSize);
  return { problem: body.problem_id, language: body.language_id, ...file };
}

async function onlyFileIn(archive: Buffer, maxBytes: number): Promise<Pick<Upload, "fileName" | "bytes">> {
  const { fromBufferPromise } = await import("yauzl");
  try {
    const zip = await fromBufferPromise(archive);
    if (zip.entryCount === 1) {
      for await (const entry of zip.eachEntry()) {
        // The library checks the stated size against the bytes as it unpacks them.
        if (entry.uncompressedSize > maxBytes) throw tooLarge(maxBytes);
        return { fileName: entry.fileName, bytes: await buffer(await zip.openReadStreamPromise(entry)) };
      }
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
  }
  throw new Refusal(400, "The data is not a zip of exactly one source file.", "数据必须是只含一个源文件的 zip。");
}

export async function zipOf(name: string, bytes: Uint8Array, time: number): Promise<Buffer> {
  const zip = new (await import("yazl")).default.ZipFile();
  zip.addBuffer(Buffer.from(bytes), name, { mtime: new Date(time) });
  zip.end();
  return buffer(zip.outputStream);
}
