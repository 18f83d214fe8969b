import * as z from "zod";
import { DicastError } from "../base/errors.ts";
import { didYouMean } from "../base/suggest.ts";
import { parseYaml, sizeField, textField } from "../base/yaml-file.ts";

const words = z.array(textField);
const pattern = z.string().refine(isPattern, "this is not a regular expression");

const toolchainSchema = z.strictObject({
  find: words,
  locate: z.strictObject({ args: words, pattern: pattern.optional(), append: z.string().optional() }).optional(),
  version: words.default(["--version"]),
  selectedBy: words.default([]),
  reads: words.default(["{prefix}/bin", "{prefix}/lib"]),
  install: z.string().default("install it and put it on the PATH"),
});

const entrySchema = z
  .strictObject({
    extends: z.string(),
    name: z.string(),
    family: z.string(),
    aliases: words,
    extensions: z.array(z.string().startsWith(".")).min(1),
    driver: z.enum(["plain", "c", "java", "python", "script"]),
    toolchain: toolchainSchema,
    flags: words,
    optionalFlags: words,
    prepare: z.strictObject({
      files: z.record(z.string(), z.string()).optional(),
      command: words.min(1),
      output: z.string().optional(),
      optional: z.boolean().optional(),
    }),
    compile: z.array(words.min(1)),
    compileEnv: z.record(z.string(), textField),
    run: words.min(1),
    env: z.record(z.string(), textField),
    outOfMemory: pattern,
    minMemory: sizeField,
    runtimeMemory: sizeField,
    otherStandards: words,
  })
  .partial();

const tableSchema = z.strictObject({
  version: z.literal([1, "1"], "expected 1; a later version needs a newer dicast").default(1),
  languages: z.record(z.string(), entrySchema).nullish(),
});

type Entry = z.output<typeof entrySchema>;
type Optional = "extends" | "prepare" | "outOfMemory";
export type ToolchainSpec = z.output<typeof toolchainSchema>;
export type Language = Readonly<Required<Omit<Entry, Optional>> & Pick<Entry, Optional> & { id: string }>;

function isPattern(text: string): boolean {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
}

function defaults(id: string): Omit<Language, "toolchain" | "extensions"> {
  const lists = { aliases: [], flags: [], optionalFlags: [], compile: [], run: [], otherStandards: [] };
  return {
    ...lists,
    id,
    name: id,
    family: id,
    driver: "plain",
    compileEnv: {},
    env: {},
    minMemory: 0,
    runtimeMemory: 0,
  };
}

/** Later files add languages, and change single keys of the languages in earlier ones. */
export function parseTables(files: readonly { path: string; text: string }[]): Language[] {
  const table = new Map<string, Language>();
  for (const { path, text } of files) {
    for (const [id, entry] of Object.entries(parseYaml(text, path, tableSchema).languages ?? {})) {
      const parent = entry.extends === undefined ? undefined : table.get(entry.extends);
      if (entry.extends !== undefined && !parent) {
        throw new DicastError(
          `${path}: ${id} extends "${entry.extends}", which is not defined above it`,
          didYouMean(entry.extends, [...table.keys()]),
        );
      }
      const base = parent ? { ...parent, id, name: id, aliases: [] } : (table.get(id) ?? defaults(id));
      const language: Partial<Language> = { ...base, ...entry };
      const missing = (["extensions", "toolchain"] as const).find((key) => !language[key]);
      if (missing || (language.run?.length === 0 && language.driver !== "script")) {
        throw new DicastError(`${path}: ${id} needs the key "${missing ?? "run"}"`);
      }
      table.set(id, language as Language);
    }
  }
  return [...table.values()];
}
