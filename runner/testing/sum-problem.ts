// For tests only: a small sound problem, to be broken one file at a time.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderWith } from "./fixtures.ts";

export const HEAD = "version: 1\ntitle: Sum\ntimeLimit: 1s\nmemoryLimit: 256MB\n";

const SOUND = {
  "problem.yaml": `${HEAD}tests:\n  - fixed n=1 value=0\n  - fixed n=50\n  - { use: random n=5..20, count: 2 }\n`,
  "input.ts": `import { array, input, int } from "dicast/kit";
export default input.line({ n: int(1, 50) }).line({ a: array("n", int(0, 1000)) });
`,
  "generators.ts": `import { generator } from "dicast/kit";
export const fixed = generator({ n: [1, 60], value: [0, 1000] }, (random, { n, value }) => {
  return { n, a: random.array(n, () => value) };
});
`,
  "solutions/reference.ts": `export function solve({ a }) {
  return a.reduce((sum, value) => sum + value, 0);
}
`,
};

/** A workspace with the problem `sum`. Paths are inside its folder, or its testdata when they start with `testdata/`. */
export function workspaceWith(changes: Record<string, string | Uint8Array | undefined> = {}) {
  const place = (file: string): string =>
    file.startsWith("testdata/") ? file.replace("testdata/", "testdata/sum/") : `problems/sum/${file}`;
  const files = Object.entries({ ...SOUND, ...changes }).flatMap(([file, text]) =>
    text === undefined ? [] : [[place(file), text] as const],
  );
  const root = folderWith(Object.fromEntries(files));
  const path = (file: string): string => join(root, place(file));
  const read = (file: string): string => readFileSync(path(file), "utf8");
  const edit = (file: string, from: string | RegExp, to: string): void => {
    writeFileSync(path(file), read(file).replace(from, to));
  };
  return { root, folder: join(root, "problems", "sum"), path, read, edit };
}
