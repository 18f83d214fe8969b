import { join } from "node:path";
import * as z from "zod";
import { MiB } from "../../../base/units.ts";
import { parseYaml, readYamlFile, textField } from "../../../base/yaml-file.ts";
import { bytesField, checked, numberField, timeField, unknownKeys } from "../assemble.ts";
import { isFile, manifestText, unsupported } from "../files.ts";

const LEGACY_VERSIONS = ["legacy", "legacy-icpc"];
const NEWER_VERSIONS = ["2023-07-draft", "2023-07", "2025-09"];
const TYPES = ["pass-fail", "scoring", "interactive", "multi-pass"];
const VALIDATIONS = ["default", "custom", "interactive", "score", "multi-pass"];
const DESCRIPTIVE = (
  "uuid version author credits source source_url license rights_owner embargo_until keywords allow_file_writing " +
  "compilation_time compilation_memory validation_memory validation_output time_safety_margin"
).split(" ");

/** Arguments, as one string or as a list. */
export const wordsField = z
  .union([textField.transform((text) => text.split(/\s+/).filter(Boolean)), z.array(textField), z.null()], {
    error: "expected words or a list of them",
  })
  .transform((words) => words ?? []);

const multiplierField = numberField((number) => number.positive().max(1000));
const constantField = z.union([textField, z.record(z.string(), textField)]);

const limitsSchema = z.looseObject({
  time_limit: timeField(1000).optional(),
  time_resolution: timeField(1000).default(1000),
  time_multiplier: multiplierField.optional(),
  time_multipliers: z.object({ ac_to_time_limit: multiplierField.optional() }).nullish(),
  memory: bytesField(MiB).default(2048 * MiB),
  output: bytesField(MiB).default(8 * MiB),
  code: z.number().optional(),
  validation_time: timeField(1000).default(60_000),
  validation_passes: z.int().min(1).max(1000).default(2),
});

const objectiveSchema = z.object({ objective: z.enum(["max", "min"]).optional() }).nullish();

const schema = z.looseObject({
  problem_format_version: textField.default("legacy"),
  type: wordsField.default([]),
  name: z.union([textField, z.record(z.string(), textField)]).nullish(),
  validation: wordsField.default([]),
  validator_flags: wordsField.default([]),
  grading: objectiveSchema,
  scoring: objectiveSchema,
  languages: wordsField.default(["all"]),
  constants: z.record(z.string(), constantField).nullish(),
  limits: z.preprocess((limits) => limits ?? {}, limitsSchema),
});

export interface Manifest {
  readonly path: string;
  readonly legacy: boolean;
  readonly title: string | undefined;
  /** The words of `type` and `validation` together. */
  readonly traits: ReadonlySet<string>;
  readonly validatorFlags: readonly string[];
  readonly languages: readonly string[];
  /** By what stands between the braces: `k`, `k.value`, `k.tex`. */
  readonly constants: ReadonlyMap<string, string>;
  readonly limits: z.output<typeof limitsSchema>;
  readonly timeMs: number | undefined;
  readonly timeMultiplier: number;
  readonly notes: readonly string[];
}

/** problem.yaml, with what DOMjudge keeps beside it. */
export function readManifest(folder: string): Manifest {
  const path = join(folder, "problem.yaml");
  const settings = isFile(path) ? readYamlFile(path, schema) : parseYaml("", path, schema);
  const { problem_format_version: version, limits, name } = settings;
  const legacy = LEGACY_VERSIONS.includes(version);
  if (!legacy && !NEWER_VERSIONS.includes(version)) {
    throw unsupported(path, `problem_format_version "${version}"`, "It reads legacy, 2023-07-draft and 2025-09.");
  }
  const strange =
    settings.type.find((word) => !TYPES.includes(word)) ??
    settings.validation.find((word) => !VALIDATIONS.includes(word));
  if (strange) throw unsupported(path, `"${strange}" problems`);
  if ((settings.grading ?? settings.scoring)?.objective === "min") throw unsupported(path, "objective: min");

  const notes = [
    ...unknownKeys(settings, schema, DESCRIPTIVE, path),
    ...unknownKeys(limits, limitsSchema, DESCRIPTIVE, path),
  ];
  if (limits.code !== undefined) notes.push("limits.code in problem.yaml is not enforced.");
  const iniPath = join(folder, "domjudge-problem.ini");
  const ini = readIni(iniPath);
  const special = ["special_run", "special_compare", "special_compare_args"].find((key) => ini.get(key));
  if (special) throw unsupported(iniPath, `${special}, which refers to a program on a DOMjudge server`);
  return {
    path,
    legacy,
    title: (typeof name === "object" ? (name?.en ?? Object.values(name ?? {})[0]) : name) ?? ini.get("name"),
    traits: new Set([...settings.type, ...settings.validation]),
    validatorFlags: settings.validator_flags,
    languages: settings.languages,
    constants: constantsOf(settings.constants ?? {}),
    limits,
    timeMs: limits.time_limit ?? timeLimitFile(join(folder, ".timelimit")) ?? seconds(ini.get("timelimit"), iniPath),
    timeMultiplier: limits.time_multipliers?.ac_to_time_limit ?? limits.time_multiplier ?? (legacy ? 5 : 2),
    notes,
  };
}

function constantsOf(constants: Record<string, z.output<typeof constantField>>): Map<string, string> {
  const values = new Map<string, string>();
  for (const [name, constant] of Object.entries(constants)) {
    for (const [variant, value] of Object.entries(typeof constant === "string" ? { value: constant } : constant)) {
      values.set(`${name}.${variant}`, value);
      if (variant === "value") values.set(name, value);
    }
  }
  return values;
}

function readIni(path: string): Map<string, string> {
  const text = isFile(path) ? manifestText(path) : "";
  const settings = text.split(/[\r\n]+/).flatMap((line): [string, string][] => {
    const [, key, value] = /^([\w-]+)\s*=(.*)/.exec(line.trim()) ?? [];
    return key ? [[key.toLowerCase(), iniValue(value.trim())]] : [];
  });
  return new Map(settings);
}

function iniValue(text: string): string {
  return /^(["'])(.*)\1\s*([;#].*)?$/.exec(text)?.[2] ?? text.split(/\s[;#]/)[0].trim();
}

function timeLimitFile(path: string): number | undefined {
  return isFile(path) ? seconds(manifestText(path), path) : undefined;
}

function seconds(text: string | undefined, path: string): number | undefined {
  return text === undefined ? undefined : checked(text, timeField(1000), `${path}: the time limit in seconds`);
}
