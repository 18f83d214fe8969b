import { readdirSync, statSync } from "node:fs";
import { basename, extname, join } from "node:path";
import type { Content } from "../base/content.ts";
import type { BuildOptions } from "../languages/program.ts";
import { readSource } from "../languages/source.ts";
import { languageOfFile, loadLanguages } from "../languages/table.ts";
import { isZip } from "../problem/formats/detect.ts";
import type { Case } from "../problem/model.ts";
import { problemOfSolution } from "../problem/native/locate.ts";
import { readProblem } from "../problem/read.ts";
import type { GradeOptions, Judge } from "./judge.ts";
import type { Grading } from "./result.ts";

const OUTPUT_FILE = /^(.*?)\.(out|ans|txt)$/i;

/** Grades what is at a path: a source, a folder with one program, or for an output-only problem the outputs. */
export async function gradeFile(
  judge: Judge,
  path: string,
  options: GradeOptions & { language?: string },
): Promise<Grading> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!judge.problem.outputOnly || !stats || options.language || languageOfFile(await loadLanguages(), path)) {
    const build = { ...options.build, ...fromOwnProblem(judge, path) };
    return judge.grade(readSource(path, options.language), { ...options, build });
  }
  const unpacked = isZip(path) ? await (await import("../problem/formats/zip.ts")).unpackZip(path) : path;
  const files = statSync(unpacked).isDirectory()
    ? readdirSync(unpacked, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name))
    : [unpacked];
  return judge.gradeOutputs(path, (test) => outputFor(test, files));
}

/** One problem's solution that is graded on other tests still needs that problem's modules and input description. */
function fromOwnProblem({ sandbox, problem }: Judge, path: string): BuildOptions {
  const home = problem.authoring ? undefined : problemOfSolution(path);
  if (home === undefined) return {};
  return {
    bundleFrom: home,
    async solveHarness() {
      const { solveHarness } = await import("../problem/host/harness.ts");
      return solveHarness(sandbox, { ...(await readProblem(sandbox, home, { tests: false })), io: problem.io });
    },
  };
}

/** The test `large/01` is answered by `large/01.out`, `large-01.out` or, if no other file is so named, `01.out`. */
function outputFor({ name, input }: Case, files: readonly string[]): Content | undefined {
  const stems = [name, name.replaceAll("/", "-"), basename(name)];
  if ("path" in input) stems.push(basename(input.path, extname(input.path)));
  for (const stem of stems) {
    const matches = files.filter((file) => `/${OUTPUT_FILE.exec(file)?.[1]}`.endsWith(`/${stem}`));
    if (matches.length === 1) return { path: matches[0] };
  }
  return undefined;
}
