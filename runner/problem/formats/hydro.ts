import { basename, join } from "node:path";
import * as z from "zod";
import { standardChecker } from "../../../checkers/protocols/testlib.ts";
import { DicastError } from "../../base/errors.ts";
import { parseYaml, readYamlFile, textField } from "../../base/yaml-file.ts";
import type { Checker, CustomJudge, JuryProgram, Problem, Statement } from "../model.ts";
import { TestList, unknownKeys } from "./assemble.ts";
import { HYDRO_CONFIGS } from "./detect.ts";
import { firstFile, isFile, isFolder, namedFile, namesIn, plainName, statementAt, unsupported } from "./files.ts";
import { scoringShape, subtasksOf } from "./hydro-subtasks.ts";
import type { PackageOptions } from "./read.ts";

const DESCRIPTIVE = ["detail", "score", "subType", "target", "num_processes", "manager", "answers"];
const REFUSED = ["time_limit_rate", "memory_limit_rate", "redirect", "multi_pass"];
export const HYDRO_PROTOCOLS = ["testlib", "lemon", "kattis", "hustoj", "qduoj", "syzoj"] as const;
const FAMILIES = new Map(
  Object.entries({ cc: "cpp", py: "python", pas: "pascal", js: "javascript", rs: "rust", kt: "kotlin" }),
);

const sourceField = z.union([z.string(), z.object({ file: z.string() }).transform(({ file }) => file)]).nullish();

const schema = z.looseObject({
  ...scoringShape,
  type: z.string().default("default"),
  filename: textField.nullish(),
  checker_type: z.enum(["default", "strict", ...HYDRO_PROTOCOLS]).default("default"),
  checker: sourceField,
  interactor: sourceField,
  validator: sourceField,
  user_extra_files: z.array(z.string()).nullish(),
  judge_extra_files: z.array(z.string()).nullish(),
  langs: z.array(z.string()).nullish(),
});
type Config = z.output<typeof schema>;

export function readHydroProblem(folder: string, options: PackageOptions): Problem {
  const data = isFolder(join(folder, "testdata")) ? join(folder, "testdata") : folder;
  const configPath = firstFile(data, HYDRO_CONFIGS);
  const place = configPath ?? data;
  const config = configPath ? readYamlFile(configPath, schema) : parseYaml("", place, schema);
  const refused = REFUSED.find((key) => isSet(config[key]));
  if (refused) throw unsupported(place, refused, "Remove the key to judge without it.");
  if (!["default", "interactive"].includes(config.type)) throw unsupported(place, `problems of type "${config.type}"`);

  const named = (name: string): string => namedFile(data, name, place);
  const program = (name: string | null | undefined, role: string): JuryProgram => {
    if (!name) throw new DicastError(`${place} names no ${role}`);
    return { path: named(name), includeFolders: [data, ...(options.includeFolders ?? [])] };
  };
  const files = config.judge_extra_files?.map(named) ?? [];
  const judge = (protocol: string, name: string | null | undefined, role: string): CustomJudge => ({
    kind: "program",
    protocol: protocol === "testlib" ? "testlib-hydro" : protocol,
    program: program(name, role),
    ...(files.length > 0 && { files }),
  });
  const interactive = config.type === "interactive";
  const checker = interactive
    ? undefined
    : (builtinOf(config, place) ?? judge(config.checker_type, config.checker, "checker"));
  const list = new TestList(place);
  const subtasks = subtasksOf(config, list, { data, place, needsAnswers: checker?.kind === "builtin" });
  const { tests, limits } = list.finish();
  const extras = userFiles(config, named, place);
  const name = config.filename ? plainName(config.filename, place) : undefined;
  const manifest = join(folder, "problem.yaml");
  const { title, pid } = isFile(manifest)
    ? readYamlFile(manifest, z.object({ title: textField.nullish(), pid: textField.nullish() }))
    : {};
  return {
    id: plainName(pid || basename(folder), manifest),
    title: title || basename(folder),
    format: "hydro",
    folder,
    statements: statementsIn(folder),
    limits,
    ...(name && { io: { input: `${name}.in`, output: `${name}.out` } }),
    ...(checker ? { checker } : { interactor: judge("testlib", config.interactor, "interactor") }),
    ...(extras.length > 0 && { graders: { c: { files: extras }, cpp: { files: extras } }, gradersOptional: true }),
    ...(config.langs?.length && { families: [...new Set(config.langs.map(familyOf))] }),
    tests,
    subtasks,
    validators: config.validator ? [{ program: program(config.validator, "validator"), validStatus: 0 }] : [],
    solutions: [],
    notes: unknownKeys(config, schema, [...DESCRIPTIVE, ...REFUSED], place),
  };
}

function isSet(value: unknown): boolean {
  return typeof value === "object" ? Object.values(value ?? {}).some((rate) => rate !== 1) : Boolean(value);
}

function familyOf(language: string): string {
  const [base] = language.split(".");
  return FAMILIES.get(base) ?? base;
}

function builtinOf({ checker_type: type, checker }: Config, place: string): Checker | undefined {
  if (type === "default") return { kind: "builtin", comparison: { kind: "lines" } };
  if (type === "strict") return { kind: "builtin", comparison: { kind: "lines", keepTrailingBlanks: true } };
  if (type !== "testlib" || !checker || checker.includes(".")) return undefined;
  const comparison = standardChecker(checker);
  if (!comparison) throw unsupported(place, `the standard checker "${checker}"`, "Add its source, and name that file.");
  return { kind: "builtin", comparison };
}

/** Headers are put beside a solution. Anything else is there for a script that replaces Hydro's own commands. */
function userFiles(config: Config, named: (name: string) => string, place: string): string[] {
  const names = config.user_extra_files ?? [];
  const other = names.find((name) => !/\.(h|hpp)$/.test(name));
  if (other) throw unsupported(place, `"${other}" in user_extra_files: only headers`);
  return names.map(named);
}

function statementsIn(folder: string): Statement[] {
  return namesIn(folder).flatMap((name) => {
    const match = /^problem(?:_(\w+))?\.md$/.exec(name);
    return match ? statementAt(join(folder, name), match[1] ?? "en") : [];
  });
}
