import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { extname, join } from "node:path";
import { cachedValue, cacheKey } from "../base/cache.ts";
import { DicastError } from "../base/errors.ts";
import { builtFile } from "../base/installation.ts";
import { didYouMean } from "../base/suggest.ts";
import { readText } from "../base/text.ts";
import type { Language } from "./table-schema.ts";

export type { Language };

const tables = new Map<string, Promise<readonly Language[]>>();

export function userTablePath(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "dicast", "languages.yaml");
}

/** The built-in table with the user's on top. The parsed form is cached, which keeps the parser off the start-up path. */
export function loadLanguages(): Promise<readonly Language[]> {
  const userPath = userTablePath();
  const table = tables.get(userPath) ?? readTables([builtFile("languages.yaml"), userPath]);
  tables.set(userPath, table);
  return table;
}

function readTables(paths: readonly string[]): Promise<readonly Language[]> {
  const files = paths.filter(existsSync).map((path) => ({ path, text: readText(path) }));
  return cachedValue("languages", cacheKey(...files.map(({ text }) => text)), async () => {
    return (await import("./table-schema.ts")).parseTables(files);
  });
}

/** The first in the table that claims the file's extension. `.C` is C++, so case counts first. */
export function languageOfFile(table: readonly Language[], name: string): Language | undefined {
  const claiming = (extension: string): Language | undefined =>
    table.find(({ extensions }) => extensions.includes(extension));
  return claiming(extname(name)) ?? claiming(extname(name).toLowerCase());
}

export function languageNamed(table: readonly Language[], name: string): Language {
  const wanted = name.toLowerCase();
  const language = table.find(({ id }) => id === wanted) ?? table.findLast(({ aliases }) => aliases.includes(wanted));
  if (language) return language;
  const ids = table.map(({ id }) => id);
  throw new DicastError(
    `unknown language "${name}"`,
    `${didYouMean(name, ids) ?? ""} The languages are: ${ids.join(", ")}.`.trim(),
  );
}

/** The language that was asked for, or else the one for the file's extension. `preferred` picks within a family. */
export async function pickLanguage(
  source: { readonly name: string; readonly language?: string },
  preferred: Readonly<Record<string, string>> = {},
): Promise<Language> {
  const table = await loadLanguages();
  if (source.language !== undefined) return languageNamed(table, source.language);
  const language = languageOfFile(table, source.name);
  if (language) return languageNamed(table, preferred[language.family] ?? language.id);
  const extensions = new Set(table.map(({ extensions }) => extensions[0]));
  throw new DicastError(
    `cannot tell the language of ${source.name}`,
    `Name it with one of ${[...extensions].join(" ")}, or pass --lang.`,
  );
}
