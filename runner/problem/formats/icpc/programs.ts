import { basename, extname, join, relative } from "node:path";
import { KATTIS_STATUS } from "../../../../checkers/protocols/kattis.ts";
import { DicastError } from "../../../base/errors.ts";
import type { CustomJudge, Grader, JuryProgram, Problem, Validator } from "../../model.ts";
import { isFolder, unsupported } from "../files.ts";
import { type DataTest, packageNames } from "./data.ts";
import type { Manifest } from "./manifest.ts";

/** Our language families, by the format's language codes. */
export const FAMILIES = new Map([
  ...["c", "cpp", "java", "kotlin", "rust", "go", "pascal", "javascript", "typescript"].map((id) => [id, id] as const),
  ["python3", "python"],
]);
export const ENTRY_FILES = ["Main.java", "Main.kt", "__main__.py", "main.py", "main.js", "main.ts", "main.rs"];
const NOT_PROGRAMS = /(\.(h|hpp|md|txt|yaml|o|class|pyc|exe)|^README|^__pycache__|~)$/i;

/** Each is a file or a folder. A file without an extension is a binary that somebody left behind. */
export function programsIn(folder: string): string[] {
  return packageNames(folder)
    .filter((name) => !NOT_PROGRAMS.test(name))
    .map((name) => join(folder, name))
    .filter((path) => extname(path) !== "" || isFolder(path));
}

/** A folder of programs, and what each of them is given. */
export interface Programs {
  readonly folder: string;
  readonly common: Omit<JuryProgram, "path">;
}

/** Undefined when the default validator decides. */
export function readOutputValidator(
  { folder, common }: Programs,
  manifest: Manifest,
  notes: string[],
): CustomJudge | undefined {
  const single = join(folder, "output_validator");
  const [only, ...more] = packageNames(single);
  // Drafts of the format put the program's folder inside this one.
  const newer = more.length === 0 && only && isFolder(join(single, only)) ? join(single, only) : single;
  const paths = only ? [newer] : programsIn(join(folder, "output_validators"));
  const { traits, legacy } = manifest;
  const needed = ["custom", "interactive", "multi-pass"].find((trait) => traits.has(trait));
  if (paths.length === 0) {
    if (needed) throw new DicastError(`${manifest.path} says "${needed}", but the package has no output validator`);
    return undefined;
  }
  if (legacy && !needed) {
    notes.push('The output validator is not used, because problem.yaml does not say "validation: custom".');
    return undefined;
  }
  const [program, ...others] = paths.map((path) => ({ ...common, path }));
  if (others.length > 0 && ["interactive", "multi-pass", "score"].some((trait) => traits.has(trait))) {
    throw unsupported(
      manifest.path,
      "several output validators in a problem that is interactive, multi-pass or scored",
    );
  }
  const protocol = traits.has("score") ? "kattis-score" : "kattis";
  return { kind: "program", protocol, program, ...(others.length > 0 && { others }) };
}

export function readInputValidators(
  { folder, common }: Programs,
  tests: readonly DataTest[],
  notes: string[],
): Validator[] {
  const paths = ["input_validators", "input_format_validators"].flatMap((name) => programsIn(join(folder, name)));
  return paths.flatMap((path) => {
    if (/\.(ctd|viva)$/.test(path)) {
      notes.push(`${relative(folder, path)} is not run: dicast has no interpreter for ${extname(path)} scripts.`);
      return [];
    }
    const testArgs = tests.flatMap(({ name, settings }) => {
      const byValidator = settings.input_validator_args ?? settings.input_validator_flags ?? [];
      const own = Array.isArray(byValidator) ? [] : Object.entries(byValidator);
      const args = own.find(([key]) => key === basename(path) || key === basename(path, extname(path)))?.[1];
      return args ? [[name, args] as const] : [];
    });
    const validator = { program: { ...common, path }, validStatus: KATTIS_STATUS.accepted };
    return [testArgs.length > 0 ? { ...validator, testArgs: Object.fromEntries(testArgs) } : validator];
  });
}

/** What the package says about the submissions' languages, and the files that it adds to them. */
export function readLanguageRules(
  folder: string,
  manifest: Manifest,
): Pick<Problem, "graders" | "gradersOptional" | "families"> {
  const graders: Record<string, Grader> = {};
  for (const [code, family] of FAMILIES) {
    const include = [code, "default"].map((name) => join(folder, "include", name)).find(isFolder);
    const files = include ? packageNames(include).map((name) => join(include, name)) : [];
    const nested = files.find(isFolder);
    if (nested) throw unsupported(nested, "folders among included files");
    const entry = ENTRY_FILES.find((name) => files.some((path) => basename(path) === name));
    if (files.length > 0) graders[family] = { files, ...(entry && { entry }) };
  }
  const { languages } = manifest;
  const isOpen = languages.length === 0 || languages.includes("all");
  return {
    ...(Object.keys(graders).length > 0 && { graders, gradersOptional: true }),
    ...(!isOpen && { families: languages.map((code) => FAMILIES.get(code) ?? code) }),
  };
}
