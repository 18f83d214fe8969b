// The tree under data/, with the settings that each folder and test has or inherits.
import { join } from "node:path";
import * as z from "zod";
import { DicastError } from "../../../base/errors.ts";
import { compareLexically } from "../../../base/text.ts";
import { MiB } from "../../../base/units.ts";
import { parseYaml } from "../../../base/yaml-file.ts";
import { numberField, pointsField, unknownKeys } from "../assemble.ts";
import { firstFile, isFile, isFolder, MAX_DEPTH, MAX_ENTRIES, manifestText, namesIn, unsupported } from "../files.ts";
import { fillConstants } from "./constants.ts";
import { type Manifest, wordsField } from "./manifest.ts";

const DESCRIPTIVE = ["hint", "description", "full_feedback", "input_visualizer_args", "output_visualizer_args"];

/** For every validator, or by its name. The legacy version can name only one. */
const validatorArgsField = z.union([
  wordsField,
  z.strictObject({ name: z.string(), flags: wordsField }).transform(({ name, flags }) => ({ [name]: flags })),
  z.record(z.string(), wordsField),
]);

const schema = z
  .looseObject({
    on_reject: z.enum(["break", "continue"]),
    grading: z.enum(["default", "custom"]),
    grader_flags: wordsField,
    accept_score: pointsField,
    reject_score: numberField(),
    range: wordsField,
    input_validator_flags: validatorArgsField,
    output_validator_flags: wordsField,
    max_score: z.union([z.literal("unbounded"), pointsField]),
    score_aggregation: z.enum(["pass-fail", "sum", "min"]),
    require_pass: wordsField,
    args: wordsField,
    input_validator_args: validatorArgsField,
    output_validator_args: wordsField,
  })
  .partial();
export type Settings = z.output<typeof schema>;

const REFUSED_KEYS = ["scoring", "static_validation_score", "static_validator_args"];

export interface DataTest {
  readonly kind: "test";
  /** Below data/, without the extension. */
  readonly name: string;
  readonly stem: string;
  readonly settings: Settings;
}

export interface DataFolder {
  readonly kind: "folder";
  readonly name: string;
  readonly path: string;
  /** Its testdata.yaml or test_group.yaml. */
  readonly file: string | undefined;
  readonly own: Settings;
  readonly settings: Settings;
  /** Only those that hold tests. */
  readonly children: readonly DataNode[];
}

export type DataNode = DataTest | DataFolder;

export function testsIn(node: DataNode): DataTest[] {
  return node.kind === "test" ? [node] : node.children.flatMap(testsIn);
}

export function foldersIn(node: DataNode): DataFolder[] {
  return node.kind === "test" ? [] : [node, ...node.children.flatMap(foldersIn)];
}

/** Tools ignore these, so that editors' and version control's files do no harm. */
export function packageNames(folder: string): string[] {
  return namesIn(folder).filter((name) => !name.startsWith("-"));
}

export function readData(folder: string, manifest: Manifest, notes: string[]): DataFolder {
  let visited = 0;

  function readSettings(path: string | undefined): Settings {
    if (path === undefined) return {};
    const settings = parseYaml(fillConstants(manifestText(path, MiB), manifest.constants), path, schema);
    const refused = REFUSED_KEYS.find((key) => key in settings);
    if (refused) throw unsupported(path, `the key "${refused}"`);
    notes.push(...unknownKeys(settings, schema, DESCRIPTIVE, path));
    return settings;
  }

  function readFolder(path: string, trail: readonly string[], inherited: Settings): DataFolder {
    if (trail.length > MAX_DEPTH) throw new DicastError(`${path} lies more than ${MAX_DEPTH} folders deep`);
    const file = firstFile(path, ["test_group.yaml", "testdata.yaml"]);
    const own = readSettings(file);
    const settings = { ...inherited, ...own };
    const entries = new Set(trail.length === 0 ? ["sample", "secret"] : packageNames(path));
    const children: DataNode[] = [];
    for (const entry of entries) {
      if (/\.(ans|desc)$/.test(entry)) continue;
      if (++visited > MAX_ENTRIES)
        throw new DicastError(`${join(folder, "data")} has more than ${MAX_ENTRIES} entries`);
      const child = join(path, entry);
      if (entry.endsWith(".in")) {
        if (!isFile(child)) throw new DicastError(`${child} is not a file, or is a link that leads to nothing`);
        const base = entry.slice(0, -".in".length);
        const stem = join(path, base);
        const testSettings = entries.has(`${base}.yaml`) ? { ...settings, ...readSettings(`${stem}.yaml`) } : settings;
        children.push({ kind: "test", name: [...trail, base].join("/"), stem, settings: testSettings });
      } else if (!entry.endsWith(".files") && isFolder(child)) {
        const subfolder = readFolder(child, [...trail, entry], settings);
        if (subfolder.children.length > 0) children.push(subfolder);
      }
    }
    for (const entry of entries) {
      if (entry.endsWith(".ans") && !entries.has(entry.replace(/ans$/, "in"))) {
        notes.push(`data/${[...trail, entry].join("/")} has no input, so it is not a test.`);
      }
    }
    children.sort((left, right) => compareLexically(left.name, right.name));
    return { kind: "folder", name: trail.join("/"), path, file, own, settings, children };
  }

  const root = readFolder(join(folder, "data"), [], {});
  if (root.children.length === 0) throw new DicastError(`${folder} has no tests in data/sample or data/secret`);
  return root;
}
