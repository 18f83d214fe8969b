import { appendFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import { writeAtomically } from "../../base/cache.ts";
import { DicastError } from "../../base/errors.ts";
import { builtFile } from "../../base/installation.ts";
import { readText } from "../../base/text.ts";
import { shownPath } from "../host/source-lines.ts";
import { MANIFEST } from "./locate.ts";
import { problemSchema } from "./schema.ts";
import { writtenFiles } from "./stamps.ts";

/** Holds what editors need. It is made again on each machine, so nothing that is committed has a path to dicast. */
const EDITOR_FOLDER = ".dicast";
const IGNORED = [`/${EDITOR_FOLDER}`, "/testdata/*/generated"];

const TSCONFIG = {
  compilerOptions: {
    target: "es2023",
    module: "preserve",
    moduleResolution: "bundler",
    strict: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
    paths: { "dicast/kit": [`./${EDITOR_FOLDER}/kit/index.d.ts`] },
  },
  include: ["problems"],
};

/** A template's files, by relative path. The function problem is the standard one with a grader. */
function templateFiles(kind: string): Map<string, string> {
  const folder = builtFile("templates", kind);
  const base = kind === "function" ? [...templateFiles("standard")].filter(([file]) => !file.includes("wrong")) : [];
  return new Map([...base, ...writtenFiles(folder).map((file) => [file, readText(join(folder, file))] as const)]);
}

/** Gives editors the kit's types and problem.yaml's schema, in a workspace whose tsconfig.json looks for them. */
export function refreshEditorFiles(workspace: string): void {
  const tsconfig = join(workspace, "tsconfig.json");
  if (!existsSync(tsconfig) || !readText(tsconfig).includes(EDITOR_FOLDER)) return;
  const folder = join(workspace, EDITOR_FOLDER);
  const types = builtFile("types", "runner", "kit");
  // A copy would keep the modes of a read-only installation, and could then not be refreshed.
  for (const file of writtenFiles(types)) writeAtomically(join(folder, "kit", file), readText(join(types, file)));
  writeFileSync(join(folder, "problem.schema.json"), JSON.stringify(z.toJSONSchema(problemSchema, { io: "input" })));
}

function prepareWorkspace(workspace: string): string[] {
  const [tsconfig, gitignore] = ["tsconfig.json", ".gitignore"].map((name) => join(workspace, name));
  const made = [tsconfig, gitignore].filter((path) => !existsSync(path));
  if (made.includes(tsconfig)) writeFileSync(tsconfig, `${JSON.stringify(TSCONFIG, null, 2)}\n`);
  const ignored = made.includes(gitignore) ? "" : readText(gitignore);
  const missing = IGNORED.filter((line) => !ignored.split(/\r?\n/).includes(line));
  if (missing.length > 0) appendFileSync(gitignore, `${/[^\n]$/.test(ignored) ? "\n" : ""}${missing.join("\n")}\n`);
  refreshEditorFiles(workspace);
  return made;
}

/** Starts a problem from the template of its kind, and returns the paths of the new files. */
export function createProblem(workspace: string, id: string, kind: string): string[] {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,63}$/u.test(id)) {
    throw new DicastError(`"${id}" cannot be a problem's id`, "Use letters, digits, - and _, such as two-sum.");
  }
  const [folder, testdata] = ["problems", "testdata"].map((parent) => join(workspace, parent, id));
  const taken = [folder, testdata].find((path) => existsSync(path));
  if (taken) throw new DicastError(`${shownPath(taken)} exists already`, "Choose another id.");

  const title = id[0].toUpperCase() + id.slice(1).replace(/[-_]/g, " ");
  const schemaLine = `# yaml-language-server: $schema=../../${EDITOR_FOLDER}/problem.schema.json\n`;
  const made = [...templateFiles(kind)].map(([file, text]) => {
    const path = file.startsWith("testdata") ? join(testdata, file.slice("testdata".length)) : join(folder, file);
    mkdirSync(dirname(path), { recursive: true });
    const isManifest = file === MANIFEST;
    writeFileSync(path, isManifest ? schemaLine + text.replace("TITLE", `"${title}"`) : text.replace("TITLE", title));
    return path;
  });
  return [...made.sort(), ...prepareWorkspace(workspace)];
}
