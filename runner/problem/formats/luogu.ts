import { basename } from "node:path";
import * as z from "zod";
import { DicastError } from "../../base/errors.ts";
import { readText } from "../../base/text.ts";
import { KiB, MiB } from "../../base/units.ts";
import { readYamlFile } from "../../base/yaml-file.ts";
import type { CustomJudge, Problem, Subtask } from "../model.ts";
import { pairTests } from "../pairs.ts";
import {
  bytesField,
  eachTest,
  FULL_SCORE,
  numberField,
  pointsField,
  shareOut,
  TestList,
  timeField,
  total,
} from "./assemble.ts";
import { HYDRO_CONFIGS } from "./detect.ts";
import { firstFile } from "./files.ts";
import type { PackageOptions } from "./read.ts";

const DEFAULTS = { timeMs: 1000, memoryBytes: 128 * MiB };

const entrySchema = z.strictObject({
  timeLimit: timeField(1).optional(),
  memoryLimit: bytesField(KiB).optional(),
  score: pointsField.optional(),
  subtaskId: numberField().optional(),
  isPretest: z.boolean().optional(),
});
type Entry = z.output<typeof entrySchema>;

export function readLuoguProblem(folder: string, { includeFolders = [] }: PackageOptions): Problem {
  const configPath = firstFile(folder, HYDRO_CONFIGS);
  const config = new Map(
    Object.entries(configPath ? readYamlFile(configPath, z.record(z.string(), entrySchema.nullable())) : {}),
  );
  const list = new TestList(folder);
  const unused = new Set(config.keys());
  const entries = pairTests(folder).map(({ input, answer }) => {
    const keys = [input, answer].flatMap((file) => (file ? basename(file.path) : []));
    for (const key of keys) unused.delete(key);
    const entry: Entry = Object.assign({}, ...keys.map((key) => config.get(key)));
    const limits = {
      timeMs: entry.timeLimit ?? DEFAULTS.timeMs,
      memoryBytes: entry.memoryLimit ?? DEFAULTS.memoryBytes,
    };
    return { ...entry, name: list.add({ input, answer, limits }) };
  });
  const [stray] = unused;
  if (stray !== undefined) throw new DicastError(`${configPath} names "${stray}", which is not a file of a test`);

  const checkerPath = firstFile(folder, ["checker.cpp"]);
  const library = firstFile(folder, ["interactive_lib.cpp"]);
  const custom: CustomJudge | undefined = checkerPath
    ? {
        kind: "program",
        protocol: "testlib",
        program: { path: checkerPath, includeFolders: [folder, ...includeFolders] },
      }
    : undefined;
  const interactive = checkerPath !== undefined && /\bregisterInteraction\s*\(/.test(readText(checkerPath));
  const notes: string[] = [];
  return {
    id: basename(folder),
    title: basename(folder),
    format: "luogu",
    folder,
    statements: [],
    ...list.finish(),
    assumed: [
      ...(entries.some(({ timeLimit }) => !timeLimit) ? (["time"] as const) : []),
      ...(entries.some(({ memoryLimit }) => !memoryLimit) ? (["memory"] as const) : []),
    ],
    ...(interactive
      ? { interactor: custom }
      : { checker: custom ?? { kind: "builtin", comparison: { kind: "lines" } } }),
    ...(library && { graders: { cpp: { files: [library] } } }),
    subtasks: subtasksOf(entries, notes),
    validators: [],
    solutions: [],
    notes,
  };
}

/** Luogu keeps a subtask's way of scoring on its site, not in the file. The one that makes 100 in all is taken. */
function subtasksOf(entries: readonly (Entry & { name: string })[], notes: string[]): Subtask[] {
  const scores = shareOut(
    FULL_SCORE,
    entries.map(({ score }) => score),
  );
  const groups = new Map<number, { tests: string[]; points: number[] }>();
  for (const [index, { name, subtaskId = 0 }] of entries.entries()) {
    const group = groups.get(subtaskId) ?? { tests: [], points: [] };
    group.tests.push(name);
    group.points.push(scores[index]);
    groups.set(subtaskId, group);
  }
  const ordered = [...groups].sort(([left], [right]) => left - right);
  const summed = ordered.map(([id, { tests, points }]) =>
    eachTest(groups.size === 1 ? "all" : String(id), tests, points),
  );
  const bundled = ordered.map(([id, { tests, points }]): Subtask => {
    return { name: String(id), points: points.reduce((least, worth) => Math.min(least, worth)), scoring: "min", tests };
  });
  const isBundled = total(scores) !== FULL_SCORE && total(bundled.map(({ points }) => points)) === FULL_SCORE;
  if (groups.size > 1 || isBundled) {
    const taken = isBundled ? "its worst test, which makes 100 in all" : "the sum of its tests";
    notes.push(`Luogu's files do not say how subtasks are scored. Each is taken to earn ${taken}.`);
  }
  return isBundled ? bundled : summed;
}
