import { dirname } from "node:path";
import * as z from "zod";
import { DicastError } from "../base/errors.ts";
import { durationField, readYamlFile, sizeField, textField } from "../base/yaml-file.ts";
import type { Checker, Problem } from "./model.ts";
import { parseChecker, withOverrides } from "./overrides.ts";

const fileName = z.string().regex(/^(?!\.\.?$)[^/\\\0]+$/, "expected a plain file name");

const settingsSchema = z.strictObject({
  version: z.literal([1, "1"], "expected 1; a later version needs a newer dicast").default(1),
  title: textField.optional(),
  url: z.string().optional(),
  timeLimit: durationField.optional(),
  memoryLimit: sizeField.optional(),
  checker: z.string().optional(),
  input: fileName.optional(),
  output: fileName.optional(),
});

/** Applies the optional tests.yaml of a folder of loose tests. */
export function applySettings(problem: Problem, path: string): Problem {
  const { title = problem.title, timeLimit, memoryLimit, checker, input, output } = readYamlFile(path, settingsSchema);
  const io = input || output ? { input, output } : undefined;
  const overrides = {
    timeMs: timeLimit,
    memoryBytes: memoryLimit,
    io,
    checker: checker ? checkerIn(path, checker) : undefined,
  };
  return withOverrides({ ...problem, title }, overrides);
}

function checkerIn(path: string, spelling: string): Checker {
  try {
    return parseChecker(spelling, dirname(path));
  } catch (error) {
    throw new DicastError(`${path}: checker: ${(error as Error).message}`);
  }
}
