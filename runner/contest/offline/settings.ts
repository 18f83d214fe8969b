import { join, resolve } from "node:path";
import * as z from "zod";
import { DicastError } from "../../base/errors.ts";
import { refuseMisnamed } from "../../base/misnamed.ts";
import { choiceField, durationField, readYamlFile, sizeField, textField } from "../../base/yaml-file.ts";
import { isFile } from "../../problem/formats/files.ts";

const VERSION = 1;

const terms = {
  timeLimit: durationField.pipe(z.number().positive()).optional(),
  memoryLimit: sizeField.pipe(z.number().positive()).optional(),
  checker: z.string().optional().describe("As for --checker. A file is relative to the class's folder."),
  io: choiceField(["files", "stdio"]).optional().describe("`files` are <id>.in and <id>.out."),
};

const problemEntry = z.strictObject({
  id: textField.pipe(z.string().regex(/^[^/\\]+$/, "expected a name; a folder goes under `path`")),
  path: textField.optional().describe("A folder or zip. The default is data/<id>, or else the shipped problem."),
  points: z.number().positive().optional(),
  ...terms,
});

/** The contest.yaml of a class's folder. */
export const classSchema = z.strictObject({
  version: z.literal(VERSION, { error: `this dicast reads version ${VERSION}` }).optional(),
  name: textField.optional(),
  roster: textField.optional().describe("A CSV or xlsx file that gives the name for each folder's id."),
  languages: z.array(z.string()).optional().describe("For extensions that several share. The default is [cpp14]."),
  onlineJudge: z.boolean().optional().describe("Whether ONLINE_JUDGE is defined. By default it is only with stdio."),
  countStaticMemory: z.boolean().default(true),
  ...terms,
  problems: z
    .array(z.preprocess((entry) => (typeof entry === "object" ? entry : { id: entry }), problemEntry))
    .min(1)
    .optional(),
});

export type ClassSettings = z.output<typeof classSchema>;
export type ProblemSettings = z.output<typeof problemEntry>;

export function readClassSettings(folder: string): ClassSettings {
  const path = join(folder, "contest.yaml");
  refuseMisnamed(folder, "contest.yaml");
  if (!isFile(path)) return classSchema.parse({});
  if (readYamlFile(path, z.looseObject({})).start !== undefined) {
    throw new DicastError(
      `${folder} is a live contest, not a class's folder`,
      `See its results with: dicast contest standings ${folder}`,
    );
  }
  const settings = readYamlFile(path, classSchema);
  return { ...settings, roster: settings.roster && resolve(folder, settings.roster) };
}
