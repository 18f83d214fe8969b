// Runs a module that exports `solve` as a program: the problem's harness reads the input and prints the result.
import { pathToFileURL } from "node:url";

type Harness = { run(load: () => Promise<unknown>, ...args: string[]): unknown };

const [solution, harness, ...args] = process.argv.slice(2);
const load = async (): Promise<unknown> =>
  solution.endsWith(".mjs") ? import(pathToFileURL(solution).href) : require(solution);
(require(harness) as Harness).run(load, ...args);
