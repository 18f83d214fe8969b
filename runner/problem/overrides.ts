import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseComparison } from "../../checkers/index.ts";
import { PROTOCOLS } from "../../checkers/protocols/index.ts";
import { DicastError } from "../base/errors.ts";
import type { Checker, Problem } from "./model.ts";

/** What the user asks for in place of what the problem says. */
export interface Overrides {
  readonly timeMs?: number;
  readonly memoryBytes?: number;
  readonly checker?: Checker;
  readonly io?: Problem["io"];
}

export function withOverrides(problem: Problem, { timeMs, memoryBytes, checker, io }: Overrides): Problem {
  for (const [name, value] of Object.entries({ timeMs, memoryBytes })) {
    if (value !== undefined && !(value > 0 && Number.isFinite(value)))
      throw new DicastError(`${name} is a number above 0, not ${value}`);
  }
  const limits = { ...(timeMs && { timeMs }), ...(memoryBytes && { memoryBytes }) };
  const given = { time: timeMs, memory: memoryBytes, checker };
  return {
    ...problem,
    limits: { ...problem.limits, ...limits },
    checker: checker ?? problem.checker,
    io: io ?? problem.io,
    assumed: problem.assumed?.filter((what) => given[what] === undefined),
    derivedTime: timeMs ? undefined : problem.derivedTime,
    tests: problem.tests.map((test) => {
      if (!test.limits && !test.checker) return test;
      return { ...test, limits: { ...test.limits, ...limits }, checker: checker ? undefined : test.checker };
    }),
  };
}

/** A built-in checker, a TypeScript module, or a program: testlib's kind unless written as `kattis:check.cpp`. */
export function parseChecker(text: string, baseFolder: string, includeFolders?: readonly string[]): Checker {
  const [, prefix = "", rest] = /^([a-z-]+):(.+)$/s.exec(text) ?? [];
  const protocol = Object.hasOwn(PROTOCOLS, prefix) ? prefix : undefined;
  const file = protocol ? rest : /^[^:]+\.[a-z][\w+]*$|[/\\]/i.test(text) ? text : undefined;
  if (file === undefined) {
    try {
      return { kind: "builtin", comparison: parseComparison(text) };
    } catch (error) {
      throw new DicastError((error as Error).message);
    }
  }
  const path = resolve(baseFolder, file);
  if (!existsSync(path)) throw new DicastError(`there is no checker at ${file}`);
  if (protocol === undefined && file.endsWith(".ts")) return { kind: "module", path };
  return { kind: "program", protocol: protocol ?? "testlib", program: { path, includeFolders } };
}
