import { basename } from "node:path";
import * as z from "zod";
import { DicastError } from "../../base/errors.ts";
import { GiB, KiB, MiB } from "../../base/units.ts";
import { textField } from "../../base/yaml-file.ts";
import type { Subtask } from "../model.ts";
import { pairTests } from "../pairs.ts";
import {
  bytesField,
  eachTest,
  FULL_SCORE,
  numberField,
  pointsField,
  shareOut,
  type TestList,
  timeField,
} from "./assemble.ts";
import { namedFile, unsupported } from "./files.ts";

const DEFAULTS = { time: 1000, memory: 256 * MiB };
const NOTHING = "/dev/null";

/** `1.5s` or `256m`, in the base unit. */
function withUnit(units: Readonly<Record<string, number>>, field: z.ZodType<number>): z.ZodType<number> {
  return z.preprocess((value) => {
    const [, amount, unit] = /^([\d.]+) *([a-z]*?)b?$/.exec(String(value).trim().toLowerCase()) ?? [];
    return Object.hasOwn(units, unit) ? Number(amount) * units[unit] : Number.NaN;
  }, field);
}

const limitsShape = {
  time: withUnit({ "": 1, ms: 1, s: 1000 }, timeField(1)).nullish(),
  memory: withUnit({ "": MiB, k: KiB, m: MiB, g: GiB, ki: KiB, mi: MiB, gi: GiB }, bytesField(1)).nullish(),
};
/** Hydro takes a score of 0 for none. */
const scoreField = pointsField.nullish().transform((score) => score || undefined);
const caseSchema = z.strictObject({
  ...limitsShape,
  id: z.unknown().optional(),
  input: textField,
  output: textField.nullish(),
  score: scoreField,
});
const subtaskSchema = z.strictObject({
  ...limitsShape,
  id: numberField().optional(),
  score: scoreField,
  type: z.enum(["min", "max", "sum"]).optional(),
  if: z.array(numberField()).nullish(),
  cases: z.array(caseSchema).nullish(),
});
export const scoringShape = {
  ...limitsShape,
  cases: z.array(caseSchema).nullish(),
  subtasks: z.array(subtaskSchema).nullish(),
};

type Config = z.output<z.ZodObject<typeof scoringShape>>;
type Listed = Omit<z.output<typeof subtaskSchema>, "score"> & { readonly score?: number };

interface Context {
  readonly data: string;
  readonly place: string;
  readonly needsAnswers: boolean;
}

export function subtasksOf(config: Config, list: TestList, { data, place, needsAnswers }: Context): Subtask[] {
  const listed = listedSubtasks(config, data)
    .map((subtask, index) => ({ ...subtask, id: subtask.id ?? index + 1 }))
    .sort((left, right) => left.id - right.id);
  const scores = shareOut(
    FULL_SCORE,
    listed.map(({ score }) => score),
  );
  const subtasks = new Map<number, Subtask>();
  for (const [index, subtask] of listed.entries()) {
    const { id, type = "min" } = subtask;
    const cases = subtask.cases ?? [];
    if (cases.length === 0) throw new DicastError(`${place}: subtask ${id} has no cases`);
    if (subtasks.has(id)) throw new DicastError(`${place}: two subtasks have the id ${id}`);
    const worths =
      type === "sum"
        ? shareOut(
            scores[index],
            cases.map(({ score }) => score),
          )
        : cases.map(({ score }) => score ?? scores[index]);
    if (type !== "sum" && worths.some((worth) => worth !== worths[0])) {
      throw unsupported(place, `cases with different scores in a "${type}" subtask`);
    }
    const tests = cases.map(({ input, output, time, memory }, position) => {
      const hasAnswer = output && output !== NOTHING;
      if (!hasAnswer && needsAnswers) throw new DicastError(`${place}: the case "${input}" has no output file`);
      const test = {
        input: { path: namedFile(data, input, place) },
        ...(hasAnswer && { answer: { path: namedFile(data, output, place) } }),
        limits: {
          timeMs: time ?? subtask.time ?? config.time ?? DEFAULTS.time,
          memoryBytes: memory ?? subtask.memory ?? config.memory ?? DEFAULTS.memory,
        },
        ...(!needsAnswers && { fullScore: worths[position] }),
      };
      return list.add(test, type === "sum");
    });
    const requires = (subtask.if ?? []).map((other) => {
      if (!subtasks.has(other))
        throw new DicastError(`${place}: subtask ${id} needs ${other}, which is not an earlier one`);
      return String(other);
    });
    const name = String(id);
    const scored: Subtask =
      type === "sum"
        ? eachTest(name, tests, worths)
        : { name, points: worths[0], scoring: type, tests: [...new Set(tests)] };
    subtasks.set(id, requires.length > 0 ? { ...scored, requires } : scored);
  }
  return [...subtasks.values()];
}

/** Where the configuration lists no cases, the files' names say which subtask they are in: `2-1.in` is in the second. */
function listedSubtasks({ cases, subtasks }: Config, data: string): Listed[] {
  if (cases?.length) return [{ type: "sum", cases }];
  if (subtasks?.some((subtask) => subtask.cases?.length)) return subtasks;
  const found = new Map<number, Listed>(
    (subtasks ?? []).map((subtask, index) => [subtask.id ?? index + 1, { ...subtask, cases: [] }]),
  );
  for (const { input, answer } of pairTests(data)) {
    const group = /(\d+)[-_]\d+\.[a-z.]+$/i.exec(basename(input.path))?.[1];
    const id = Number(group ?? 1);
    const subtask = found.get(id) ?? { id, type: group ? "min" : "sum", cases: [] };
    subtask.cases?.push({ input: input.path, output: answer?.path, score: undefined });
    found.set(id, subtask);
  }
  return [...found.values()];
}
