// The TypeScript reference of `puzzle` beside our C++ solution at -O2, each on the test that is slowest for it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import puzzle from "../../problems/puzzle/input.ts";
import { solve } from "../../problems/puzzle/solutions/reference.ts";
import { readProblem } from "../problem/read.ts";
import { openSandbox } from "../sandbox/index.ts";
import { type Benchmark, race, timeCommand } from "./measure.ts";

/** It is called in a new process each time, so that the figure includes compiling the hot loops. */
export function printSolveMs(path: string): void {
  const input = puzzle.parse(readFileSync(path));
  const start = performance.now();
  solve(input);
  console.log(performance.now() - start);
}

export const run: Benchmark = async (report, folder) => {
  const sandbox = await openSandbox({});
  const problem = await readProblem(sandbox, "puzzle").finally(() => sandbox.close());
  const program = join(folder, "sides");
  await execa("g++", ["-O2", "-static", join(problem.folder, "solutions/sides.cpp"), "-o", program]);
  const script = `import(${JSON.stringify(import.meta.url)}).then((bench) => bench.printSolveMs(process.argv[1]))`;
  let [ours, theirs] = [0, 0];
  for (const { input } of problem.tests.filter((test) => puzzle.parse(readFileSync(test.input.path)).q > 10)) {
    const [reference, compiled] = await race(
      5,
      async () => Number((await execa(process.execPath, ["-e", script, input.path])).stdout),
      () => timeCommand([program], { stdin: { file: input.path } }),
    );
    [ours, theirs] = [Math.max(ours, reference), Math.max(theirs, compiled)];
  }
  const peer = { name: "sides.cpp", value: theirs };
  report({ work: "puzzle: the reference's solve on its slowest test", ours, unit: "ms", peer, ratioAtLeast: 2 });
};
