import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { sha256 } from "../base/cache.ts";
import type { NativeProblem } from "../problem/native/describe.ts";
import type { Workshop } from "../problem/native/workshop.ts";
import { type Finding, listed } from "./report.ts";

/** A program that is seeded by the clock repeats itself within a second. */
const CLOCK_TICK_MS = 1100;

/** Makes every test again, in a fresh process and in the opposite order, which also shows state kept between calls. */
export async function unsteadyGenerators(workshop: Workshop, problem: NativeProblem, jobs: number): Promise<Finding[]> {
  const unsteady = new Map<string, string[]>();
  await pLimit(jobs).map(problem.tests.toReversed(), async ({ name, input }) => {
    if (!Object.hasOwn(problem.authoring.recipes, name)) return;
    const recipe = problem.authoring.recipes[name];
    const ageMs = Date.now() - statSync(input.path).mtimeMs;
    if (recipe.kind === "program" && ageMs < CLOCK_TICK_MS) await sleep(CLOCK_TICK_MS - Math.max(0, ageMs));
    if (sha256(await workshop.generate(recipe)) === sha256(input)) return;
    const [generator] = recipe.command.split(/\s/);
    unsteady.set(generator, [name, ...(unsteady.get(generator) ?? [])]);
  });
  return [...unsteady].map(([generator, tests]) => ({
    level: "error",
    topic: "determinism",
    message:
      `the generator ${generator} is not deterministic: run again, it gave other data for ${listed(tests, 3)}. ` +
      "Draw only from the seed that it is given, and keep no state between calls.",
  }));
}

/** The bounds of input.ts that no test reaches, and those that a subtask sets and none of its tests reaches. */
export async function unreachedBounds(workshop: Workshop, problem: NativeProblem, jobs: number): Promise<Finding[]> {
  const { bounds } = problem.authoring;
  const whole = { name: "", bounds: {}, tests: undefined, reached: new Map<string, boolean>() };
  const narrowed = problem.subtasks
    .filter(({ name }) => Object.keys(bounds[name]).length > 0)
    .map(({ name, tests }) => ({
      name,
      bounds: bounds[name],
      tests: new Set(tests),
      reached: new Map<string, boolean>(),
    }));
  await pLimit(jobs).map(problem.tests, async ({ name, input }) => {
    const open = [whole, ...narrowed].filter(
      ({ tests, reached }) =>
        (tests?.has(name) ?? true) && (reached.size === 0 || [...reached.values()].includes(false)),
    );
    if (open.length === 0) return;
    const found = await workshop.reach(
      input,
      open.map((scope) => scope.bounds),
    );
    for (const [index, { reached }] of open.entries()) {
      for (const [bound, isReached] of found[index]) reached.set(bound, isReached || (reached.get(bound) ?? false));
    }
  });
  return [whole, ...narrowed].flatMap((scope): Finding[] => {
    const missed = [...scope.reached].filter(
      ([bound, reached]) => !reached && (scope === whole || !whole.reached.has(bound)),
    );
    if (missed.length === 0) return [];
    const tests = scope === whole ? "no test" : `no test of subtask ${scope.name}`;
    return [
      {
        level: "warning",
        topic: "bounds",
        message: `${tests} reaches ${listed(
          missed.map(([bound]) => bound),
          12,
        )}`,
      },
    ];
  });
}
