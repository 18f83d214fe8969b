// What every target format needs in the same way.
import { basename, dirname, extname, join } from "node:path";
import { DicastError } from "../../base/errors.ts";
import { withLocalHeaders } from "../../languages/drivers/c-headers.ts";
import { readCapped } from "../../languages/source.ts";
import { attachmentsOf } from "../attachments.ts";
import { isFolder, namesIn } from "../formats/files.ts";
import { testBytes } from "../jury-runs.ts";
import type { JuryProgram, Problem, Statement, Test } from "../model.ts";
import type { Draft } from "./draft.ts";

const PICTURE = /\.(png|jpe?g|svg|gif)$/i;

/** A loss that would change what counts as right is refused. */
export function refuse(problem: Problem, when: unknown, feature: string, format: string): void {
  if (when) throw new DicastError(`${problem.id} cannot be exported to ${format}: that has no way to say ${feature}`);
}

export function refuseRareFeatures(problem: Problem, format: string): void {
  const { tests, outputOnly } = problem;
  refuse(problem, outputOnly, "that outputs are submitted", format);
  refuse(
    problem,
    tests.some(({ args, files }) => args?.length || files),
    "a test's arguments or extra files",
    format,
  );
  refuse(
    problem,
    tests.some(({ checker, judgeArgs }) => checker || judgeArgs?.length),
    "a checker's flags for each test",
    format,
  );
}

export function addTest(draft: Draft, problem: Problem, test: Test, input: string, answer: string): void {
  draft.add(input, testBytes(problem, test.input));
  draft.add(answer, test.answer ? testBytes(problem, test.answer) : "");
}

/** A name that is safe in every format, and that sorts as `index` does among `count`. */
export function numberedName(index: number, count: number, name: string): string {
  const number = String(index + 1).padStart(String(count).length, "0");
  const words = (basename(name).match(/[A-Za-z][A-Za-z0-9]*/g) ?? []).join("-").slice(0, 40).replace(/-$/, "");
  return words ? `${number}-${words}` : number;
}

/** A source and the local headers that it includes, by names that put them all in one folder. */
export function flatProgram({ path, includeFolders = [] }: JuryProgram): Map<string, Uint8Array> {
  if (isFolder(path)) return new Map(namesIn(path).map((name) => [name, readCapped(join(path, name))]));
  const { files } = withLocalHeaders({ [basename(path)]: readCapped(path) }, dirname(path), includeFolders);
  const names = new Set(Object.keys(files).map((name) => basename(name)));
  if (names.size < Object.keys(files).length) throw new DicastError(`${path} includes two headers of the same name`);
  const flatten = (line: string, start: string, name: string): string =>
    names.has(basename(name)) ? `${start}"${basename(name)}"` : line;
  return new Map(
    Object.entries(files).map(([name, bytes]) => {
      const text = Buffer.from(bytes).toString("latin1");
      return [
        basename(name),
        Buffer.from(text.replace(/^([ \t]*#[ \t]*include[ \t]*)["<]([^">\n]+)[">]/gm, flatten), "latin1"),
      ];
    }),
  );
}

export function addStatements(
  draft: Draft,
  statements: readonly Statement[],
  nameOf: (language: string, extension: string) => string,
  pictures: string,
): void {
  for (const { language, path } of statements) {
    draft.copy(nameOf(language.replace(/[^\w-]/g, ""), extname(path)), path);
    for (const name of namesIn(dirname(path)))
      if (PICTURE.test(name)) draft.copy(join(pictures, name), join(dirname(path), name));
  }
}

export function addAttachments(draft: Draft, problem: Problem, folder: string): void {
  for (const { name, path } of attachmentsOf(problem)) draft.copy(join(folder, name), path);
}
