// An ICPC package may state no time limit, only how many times slower than its accepted solutions one may be.
import { statSync } from "node:fs";
import { cpus } from "node:os";
import { cachedValue, cacheKey } from "../base/cache.ts";
import { DicastError } from "../base/errors.ts";
import { announce } from "../base/notices.ts";
import { plural } from "../base/units.ts";
import { filesBelow, isFolder } from "../problem/formats/files.ts";
import { jurySource } from "../problem/jury-program.ts";
import type { DeclaredSolution, Problem, Test } from "../problem/model.ts";
import type { Sandbox } from "../sandbox/run.ts";
import { Judge } from "./judge.ts";

export function withDerivedLimit(problem: Problem, slowestMs: number): Problem {
  if (!problem.derivedTime) return problem;
  const { multiplier, resolutionMs } = problem.derivedTime;
  const timeMs = Math.max(1, Math.ceil((slowestMs * multiplier) / resolutionMs - 1e-9)) * resolutionMs;
  return { ...problem, derivedTime: undefined, limits: { ...problem.limits, timeMs } };
}

/** The limit is kept for as long as the solutions, the tests and the processor stay the same, so that it holds still. */
export async function deriveTimeLimit(sandbox: Sandbox, problem: Problem): Promise<Problem> {
  const from = problem.derivedTime?.from;
  if (!from) return problem;
  const runs = problem.solutions.flatMap((solution) => {
    const rules = from.filter((rule) => rule.solution === solution.name);
    const named = new Set(rules.flatMap(({ tests }) => tests ?? []));
    const onAll = rules.some(({ tests }) => !tests);
    const tests = problem.tests.filter(({ name }) => onAll || named.has(name));
    return tests.length > 0 ? [{ solution, tests }] : [];
  });
  const files = [
    ...runs.flatMap(({ solution: { path } }) => (isFolder(path) ? filesBelow(path) : path)),
    ...problem.tests.map(({ input }) => input.path),
  ];
  const stamps = files.map((path) => [path, statSync(path).size, statSync(path).mtimeMs].join());
  const key = cacheKey(JSON.stringify([from, problem.limits, sandbox.confined, cpus()[0]?.model]), ...stamps);
  const slowestMs = await cachedValue("time-limits", key, async () => {
    announce(`${problem.id} states no time limit. Timing ${plural(runs.length, "solution")} of its own (once)...`);
    const judge = new Judge(sandbox, problem);
    try {
      const times = await Promise.all(runs.map(({ solution, tests }) => slowestRun(judge, solution, tests)));
      if (times.every((ms) => typeof ms === "string")) {
        throw new DicastError(
          `${problem.id} states no time limit, and none of the solutions that set it works here`,
          [
            ...runs.slice(0, 1).map(({ solution }) => `${solution.name}: ${times[0]}`),
            "Mend that, or state a time limit in the package.",
          ].join("\n"),
        );
      }
      return Math.max(...times.filter((ms) => typeof ms === "number"));
    } finally {
      await judge.close();
    }
  });
  return withDerivedLimit(problem, slowestMs);
}

/** Or the reason, for a solution whose language is not installed, or that does not do what it should. */
async function slowestRun(judge: Judge, solution: DeclaredSolution, tests: readonly Test[]): Promise<number | string> {
  const build = await (async () => {
    const { source, build } = jurySource(solution);
    return judge.build(source, build);
  })().catch((error: unknown) =>
    error instanceof DicastError ? { ok: false as const, message: error.message } : Promise.reject(error),
  );
  if (!build.ok) return build.message;
  const mustPass = solution.expected.some(
    ({ tests, permitted }) => !tests && permitted?.every((verdict) => verdict === "AC" || verdict === "PA"),
  );
  const results = await judge.run(build.program, tests, { confirm: false });
  const failed = results.find(({ verdict }) => (mustPass ? verdict !== "AC" && verdict !== "PA" : verdict === "TLE"));
  if (failed) return `${failed.verdict} on ${failed.name}: ${failed.message}`;
  return results.reduce((most, { cpuMs, wallMs }) => Math.max(most, cpuMs ?? wallMs ?? 0), 0);
}
