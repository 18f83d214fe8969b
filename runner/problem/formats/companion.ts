// What the Competitive Companion browser extension sends, saved as a folder of loose tests.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import * as z from "zod";
import { DicastError } from "../../base/errors.ts";
import { readYamlFile } from "../../base/yaml-file.ts";
import { checked, timeField } from "./assemble.ts";
import { isFile, plainName } from "./files.ts";

const SOURCE = "Competitive Companion's message";
const MAX_NAME_LENGTH = 60;

const streamSchema = z.object({ type: z.string(), fileName: z.string().optional() }).optional();

const schema = z.object({
  name: z.string().max(1000),
  url: z.string().max(4000).default(""),
  interactive: z.boolean().nullish(),
  // Some sites state no limit, and the extension then sends 0 or null.
  timeLimit: timeField(1).optional().catch(undefined),
  memoryLimit: z.number().min(1).max(1e6).optional().catch(undefined),
  tests: z.array(z.object({ input: z.string(), output: z.string() })).max(1000),
  input: streamSchema,
  output: streamSchema,
});

export interface SavedProblem {
  readonly title: string;
  readonly folder: string;
  readonly tests: number;
  readonly warnings: readonly string[];
}

/** Saves a problem below `parent`. Sending one again adds what is missing, and changes no file that is there. */
export function saveCompanionProblem(message: unknown, parent: string): SavedProblem {
  const { name, url, interactive, timeLimit, memoryLimit, tests, input, output } = checked(message, schema, SOURCE);
  if (interactive) {
    throw new DicastError(
      `"${name}" is interactive`,
      "Its samples are conversations, which cannot be graded without an interactor.",
    );
  }
  const fileOf = (stream: typeof input): string | undefined =>
    stream?.type === "file" ? plainName(stream.fileName ?? "", SOURCE) : undefined;
  const settings = {
    version: 1,
    title: name,
    url: url || undefined,
    timeLimit: timeLimit && `${timeLimit}ms`,
    memoryLimit: memoryLimit && `${Math.round(memoryLimit)}MB`,
    input: fileOf(input),
    output: fileOf(output),
  };
  const warnings: string[] = [];
  if (input?.type === "regex") warnings.push("The site names its input file by a pattern; here it is standard input.");
  if (tests.length === 0) warnings.push("The page has no samples.");
  if (tests.some((test) => /\d\.\d{3}/.test(test.output))) {
    warnings.push('The answers hold real numbers. If an error is allowed, add "checker: float:1e-6" to tests.yaml.');
  }

  const folder = folderFor(parent, name, url);
  mkdirSync(folder, { recursive: true });
  const save = (file: string, text: string): void => {
    const path = join(folder, file);
    if (!existsSync(path)) writeFileSync(path, text, { flag: "wx" });
    else if (readFileSync(path, "utf8") !== text) warnings.push(`${file} differs from the page's, and was kept.`);
  };
  save("tests.yaml", stringify(settings));
  for (const [index, test] of tests.entries()) {
    save(`sample-${index + 1}.in`, test.input);
    save(`sample-${index + 1}.out`, test.output);
  }
  return { title: name, folder, tests: tests.length, warnings };
}

/** The problem's own folder from an earlier click, or else one that does not exist yet. */
function folderFor(parent: string, title: string, url: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["problem"];
  const name = [...words.join("-")].slice(0, MAX_NAME_LENGTH).join("").replace(/-$/, "");
  for (let count = 1; ; count++) {
    const folder = join(parent, count === 1 ? name : `${name}-${count}`);
    if (!existsSync(folder)) return folder;
    const settings = join(folder, "tests.yaml");
    const earlier = isFile(settings) ? readYamlFile(settings, z.looseObject({})) : undefined;
    if (earlier && (url ? earlier.url === url : earlier.title === title)) return folder;
  }
}
