// Helpers for tests that grade programs in this process.
import { afterAll } from "vitest";
import { Judge } from "../judge/judge.ts";
import { readLooseProblem } from "../problem/loose.ts";
import { openSandbox } from "../sandbox/index.ts";
import { folderWith } from "./fixtures.ts";

export const sandbox = await openSandbox({ jobs: 2 });
afterAll(() => sandbox.close());

export const SUM_TESTS = { "1.in": "1 2\n", "1.ans": "3\n" };

/** Grades a source, given as text or bytes, on loose tests. The time limit is generous, for busy machines. */
export async function gradeText(
  name,
  code,
  { tests = SUM_TESTS, limits = {}, problem = {}, source = {}, on = sandbox, ...options } = {},
) {
  const loose = await readLooseProblem(folderWith(tests));
  await using judge = new Judge(on, { ...loose, ...problem, limits: { ...loose.limits, timeMs: 20_000, ...limits } });
  return await judge.grade({ name, bytes: Buffer.from(code), ...source }, options);
}
