import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import * as z from "zod";
import { builtFile, packageRoot } from "../base/installation.ts";
import { DicastError, grade, stress } from "../index.ts";
import { folderWith } from "../testing/fixtures.ts";

const READ = 'const a = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/).slice(1).map(Number);';
const FILES = {
  "1.in": "1\n3\n",
  "1.ans": "3\n",
  "a.js": `${READ} console.log(Math.max(0, ...a));`,
  "brute.js": `${READ} console.log(Math.max(...a));`,
};

test("the manual's example runs on the built library, and the process ends by itself", async () => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(packageRoot, "docs/library.md"), "utf8"));
  const cwd = folderWith({
    ...FILES,
    "example.mjs": example.replace('"dicast"', `"${pathToFileURL(builtFile("index.js"))}"`),
  });
  const { stdout, stderr } = await execa(process.execPath, ["example.mjs"], { cwd });
  expect(stdout).toBe("WA 0\ntrue 1\n-1\n");
  expect(stderr).toMatch(/^1\/\d+/);
});

test("events come in order", async () => {
  const events = [];
  await grade({ sources: [join(folderWith(FILES), "a.js")], onEvent: ({ type }) => events.push(type) });
  expect(events).toEqual(["compiling", "tested", "graded"]);
});

test("a signal stops grading and stressing", async () => {
  const folder = folderWith({ ...FILES, "spin.js": "for (;;);" });
  const common = { sources: [join(folder, "spin.js")], timeMs: 3_000_000 };
  await expect(grade({ ...common, signal: AbortSignal.timeout(500) })).rejects.toMatchObject({ name: "TimeoutError" });
  await expect(stress({ ...common, input: "n:1..9", signal: AbortSignal.timeout(500) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
});

test("a fault in the call is a DicastError", async () => {
  await expect(grade({ problem: "no-such-problem", sources: [] })).rejects.toBeInstanceOf(DicastError);
});

test("the published schema accepts a shipped problem.yaml, and refuses a mistyped key", () => {
  const schema = z.fromJSONSchema(JSON.parse(readFileSync(builtFile("schemas", "problem.schema.json"), "utf8")));
  const manifest = parse(readFileSync(join(packageRoot, "problems/puzzle/problem.yaml"), "utf8"));
  expect(schema.safeParse(manifest).error).toBeUndefined();
  expect(schema.safeParse({ ...manifest, timelimit: "1s" }).success).toBe(false);
});

test.each([{ jobs: 0 }, { jobs: 1.5 }, { timeMs: 0 }, { timeMs: -1 }, { memoryBytes: NaN }])(
  "%o is refused",
  async (options) => {
    const folder = folderWith(FILES);
    await expect(grade({ problem: folder, sources: [join(folder, "a.js")], ...options })).rejects.toThrow(DicastError);
  },
);

test("a source that lies in another judge's package is graded by that package's rules", async () => {
  const folder = folderWith({
    "problem.yaml": "validator_flags: float_tolerance 1e-6\n",
    ".timelimit": "20",
    "data/secret/1.in": "\n",
    "data/secret/1.ans": "1.0\n",
    "a.js": "console.log('1.0000001')",
  });
  expect(await grade({ sources: [join(folder, "a.js")] })).toMatchObject([{ verdict: "AC" }]);
});
