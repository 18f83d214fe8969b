// Imports run one way. See docs/architecture.md.
import { readdirSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "./base/installation.ts";
import { readText } from "./base/text.ts";

const LOW = ["base", "checkers", "sandbox"];
const MODEL = [...LOW, "kit", "languages", "problem"];
const JOBS = [...MODEL, "judge"];
const EVERYTHING = [...JOBS, "contest", "stress", "verify", "library"];

/** What each part may import, beside itself. */
const ALLOWED = {
  checkers: [],
  kit: [],
  problems: [],
  base: [],
  sandbox: ["base"],
  languages: LOW,
  problem: MODEL,
  judge: MODEL,
  contest: JOBS,
  stress: JOBS,
  verify: JOBS,
  library: [...JOBS, "stress"],
  "index.ts": EVERYTHING,
  cli: EVERYTHING,
  bench: [...EVERYTHING, "problems", "testing"],
  build: EVERYTHING,
};

const partOf = (path) => path.replace(/^runner\//, "").split("/")[0];
const sources = ["runner", "checkers", "problems"]
  .flatMap((top) => readdirSync(join(packageRoot, top), { recursive: true }).map((path) => join(top, path)))
  .filter((path) => /\.tsx?$/.test(path) && !/\.test\.ts$|\/(fixtures|templates|testing)\//.test(path))
  .map((path) => ({ path, text: readText(join(packageRoot, path)) }));

test("no import runs against the design's direction", () => {
  const imports = sources.flatMap(({ path, text }) =>
    Array.from(text.matchAll(/(?:from |import\()"(\.[^"]+\.tsx?)"/g), ([, target]) => [
      path,
      relative(".", join(dirname(path), target)),
    ]),
  );
  expect(imports.length).toBeGreaterThan(500);
  const wrong = imports.filter(
    ([from, to]) => partOf(from) !== partOf(to) && !ALLOWED[partOf(from)]?.includes(partOf(to)),
  );
  expect(wrong).toEqual([]);
});

test("problems import no package but dicast/kit", () => {
  const imported = sources
    .filter(({ path }) => partOf(path) === "problems")
    .flatMap(({ text }) => text.match(/from "[^.][^"]*"/g) ?? []);
  expect([...new Set(imported)]).toEqual(['from "dicast/kit"']);
});

test("only the command line prints", () => {
  const mayPrint = ({ path }) =>
    ["cli", "bench", "build", "problems"].includes(partOf(path)) || path.endsWith(".guest.ts");
  const printing = sources.filter(
    (source) => !mayPrint(source) && /^\s*(console\.\w+|process\.std(out|err)\.write)\(/m.test(source.text),
  );
  expect(printing.map(({ path }) => path)).toEqual([]);
});
