// JSON Schemas for editors, from the same definitions that validate the files.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { contestSchema } from "../contest/config/schema.ts";
import { classSchema } from "../contest/offline/settings.ts";
import { problemSchema } from "../problem/native/schema.ts";

const SCHEMAS = { problem: problemSchema, contest: contestSchema, class: classSchema };

export function writeSchemas(folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (const [name, schema] of Object.entries(SCHEMAS)) {
    const json = z.toJSONSchema(schema, { io: "input", target: "draft-7" });
    writeFileSync(join(folder, `${name}.schema.json`), `${JSON.stringify(json, null, 2)}\n`);
  }
}
