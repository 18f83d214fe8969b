import { dirname } from "node:path";
import pLimit from "p-limit";
import { sha256 } from "../base/cache.ts";
import { buildJuryProgram, juryLimits } from "../problem/jury-program.ts";
import { testBytes, validatorObjection } from "../problem/jury-runs.ts";
import type { Problem, Test, Validator } from "../problem/model.ts";
import type { Sandbox } from "../sandbox/run.ts";
import { type Finding, listed } from "./report.ts";

/** Tests that are the same in all that a solution or checker is given. A sample may come again as a secret test. */
export function duplicateTests(problem: Problem): Finding[] {
  const groups = new Map<string, string[]>();
  for (const { name, input, sample, args, judgeArgs, files } of problem.tests) {
    // Repeating a test is how an ICPC package puts it in a second group.
    const group = problem.format === "icpc" && problem.subtasks.length > 1 ? dirname(name) : "";
    const key = JSON.stringify([sha256(testBytes(problem, input)), group, sample ?? false, args, judgeArgs, files]);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(name);
  }
  return [...groups.values()]
    .filter((names) => names.length > 1)
    .map((names) => ({
      level: "warning",
      topic: "tests",
      message: `duplicate tests: ${listed(names)} have the same input`,
    }));
}

/** For a package of another format. Our own tests are validated as they are generated. */
export async function invalidTests(sandbox: Sandbox, problem: Problem, validator: Validator): Promise<Finding[]> {
  const source = validator.program;
  const program = await buildJuryProgram(sandbox, source);
  const tool = { who: "the validator", source, program, limits: juryLimits(source) };
  const objectionTo = (test: Test): Promise<string | undefined> =>
    sandbox.slot((slot) =>
      validatorObjection(slot, tool, validator.validStatus, {
        stdin: testBytes(problem, test.input),
        args: [...(test.validatorArgs ?? []), ...(validator.testArgs?.[test.name] ?? [])],
        place: test.files,
      }),
    );
  const objections = await pLimit(sandbox.jobs).map(problem.tests, objectionTo);
  return problem.tests.flatMap(({ name }, index): Finding[] =>
    objections[index] === undefined
      ? []
      : [{ level: "error", topic: "tests", message: `test ${name} is invalid: ${objections[index]}` }],
  );
}
