import { dirname } from "node:path";
import { transform } from "esbuild";
import type { Comparison } from "../../../checkers/comparison.ts";
import { builtFile } from "../../base/installation.ts";
import { isInside } from "../../base/paths.ts";
import { readText } from "../../base/text.ts";
import { bundleModules } from "../../languages/bundle.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import type { Checker, Problem } from "../model.ts";

export interface Standalone {
  readonly role: "checker" | "interactor" | "validator" | "solution";
  readonly protocol?: "kattis" | "testlib";
  /** For a checker, in place of `main`. */
  readonly comparison?: Comparison;
  /** For a solution: it is given the jury to talk to. */
  readonly conversation?: boolean;
  /** Bundled code, in Base64 so that nothing which builds the script takes its imports for the script's own. */
  readonly main?: string;
  readonly description?: string;
}

export const NEEDS_NODE =
  "The scripts that were made from TypeScript or a built-in comparison need Node 20 on the judge.";

/** One JavaScript file that does what a module of the problem does inside dicast. */
export async function standaloneScript(
  sandbox: Sandbox,
  problem: Problem,
  setting: Omit<Standalone, "main" | "description">,
  module?: string,
): Promise<string> {
  const codeOf = async (path: string | undefined): Promise<string | undefined> => {
    if (path === undefined) return undefined;
    const { files } = await bundleModules(sandbox, isInside(path, problem.folder) ? problem.folder : dirname(path), [
      path,
    ]);
    // The source map and the comments that name each module would give away the author's folders.
    return Buffer.from(readText(files[path]).replace(/^\/\/(# sourceMappingURL=| \.*\/).*\n/gm, "")).toString("base64");
  };
  const needsInput = !setting.comparison && !setting.conversation;
  const [main, description] = await Promise.all(
    [module, needsInput ? problem.authoring?.input : undefined].map(codeOf),
  );
  const program: Standalone = { ...setting, main, description };
  return [
    `// The ${setting.role} of ${JSON.stringify(problem.id)}, written by "dicast export". Change the original, not this.`,
    `globalThis.dicastProgram = ${JSON.stringify(program)};`,
    // Judges limit the size of a source, usually to 128 KB.
    (await transform(readText(builtFile("guests", "standalone.cjs")), { minify: true })).code,
  ].join("\n");
}

/** For a checker or interactor that only dicast itself could run. */
export function judgeScript(
  sandbox: Sandbox,
  problem: Problem,
  judge: Exclude<Checker, { kind: "program" }>,
  protocol: Standalone["protocol"],
): Promise<string> {
  if (judge.kind === "builtin")
    return standaloneScript(sandbox, problem, { role: "checker", protocol, comparison: judge.comparison });
  const role = judge === problem.interactor ? "interactor" : "checker";
  return standaloneScript(sandbox, problem, { role, protocol }, judge.path);
}
