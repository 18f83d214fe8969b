import { randomUUID } from "node:crypto";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { cacheKey, sha256 } from "../../../base/cache.ts";
import { openProblem } from "../../../judge/judge.ts";
import { readSource } from "../../../languages/source.ts";
import { openSandbox } from "../../../sandbox/index.ts";
import { folderWith } from "../../../testing/fixtures.ts";
import { EmbeddedEngine } from "../embedded.ts";
import { makePortable } from "../portable.ts";
import { Crew } from "./crew.ts";
import { ProblemStore } from "./problem-store.ts";
import { workerRoutes } from "./routes.ts";

const sandbox = await openSandbox({ jobs: 1 });
afterAll(() => sandbox.close());

/** A worker's store, wired straight to the server's routes. */
function storeFor(portable, asked = []) {
  const routes = workerRoutes({ portable: () => portable }, "token");
  const headers = { authorization: "Bearer token" };
  return new ProblemStore({ get: (path) => asked.push(path) && routes.request(`/worker/${path}`, { headers }) });
}

test("a shipped problem judges the same from a worker's copy", { timeout: 120_000 }, async () => {
  const problem = await openProblem(sandbox, "robot");
  const portable = await makePortable(problem);
  const copy = await storeFor(portable).open(portable.key);
  expect(JSON.stringify(copy)).not.toContain(`"${problem.folder}`);
  const engine = new EmbeddedEngine(sandbox);
  const { name, bytes } = readSource(join(problem.folder, "solutions/headings.cpp"));
  const grading = await engine.run(
    { problem: copy, source: { name, bytes }, task: { kind: "grade" } },
    new AbortController().signal,
  );
  await engine.close();
  expect(grading).toMatchObject({ verdict: "AC", tests: { length: problem.tests.length } });
});

test("the key follows the content, not the place, and only changed files are fetched", async () => {
  const folder = folderWith({ "a/p/1.in": randomUUID(), "a/p/1.out": randomUUID() });
  cpSync(join(folder, "a"), join(folder, "b"), { recursive: true });
  const portableOf = async (path) => makePortable(await openProblem(sandbox, join(folder, path)));
  const first = await portableOf("a/p");
  expect((await portableOf("b/p")).key).toBe(first.key);
  await storeFor(first).open(first.key);

  const answer = randomUUID();
  writeFileSync(join(folder, "a/p/1.out"), answer);
  const [second, asked] = [await portableOf("a/p"), []];
  const copy = await storeFor(second, asked).open(second.key);
  expect(asked).toEqual([`problems/${second.key}`, `problems/${second.key}/files/${sha256(Buffer.from(answer))}`]);
  expect(readFileSync(copy.tests[0].answer.path, "utf8")).toBe(answer);
});

test("a file that changed after it was hashed is not judged with", async () => {
  const folder = folderWith({ "1.in": randomUUID(), "1.out": "1" });
  const portable = await makePortable(await openProblem(sandbox, folder));
  writeFileSync(join(folder, "1.in"), "other");
  await expect(storeFor(portable).open(portable.key)).rejects.toThrow("1.in has changed on the server");
});

test("no path or name in a problem leads out of the worker's copy", async () => {
  const outside = join(folderWith(), "planted");
  const file = (path) => ({ path, hash: sha256(Buffer.from("x")), executable: false });
  for (const [problem, files] of [
    [{ tests: [] }, [file(outside)]],
    [{ tests: [] }, [file(`../../../../../../../..${outside}`)]],
    [{ tests: [{ input: { path: outside } }] }, []],
    [{ tests: [], authoring: { input: "../../x.ts" } }, []],
    [{ tests: [], graders: { cpp: { files: [outside] } } }, []],
    [{ tests: [], io: { output: "../x" } }, []],
  ]) {
    const key = cacheKey(JSON.stringify({ problem, files }));
    await expect(storeFor({ problem, files }).open(key)).rejects.toThrow(/outside it|not a plain file name/);
  }
  expect(existsSync(outside)).toBe(false);
});

test("the jury is told of no worker, a slow one and other compilers", () => {
  const crew = new Crew();
  expect(crew.status().warnings).toEqual([expect.stringMatching("No worker")]);
  const hear = (name, yardstickMs, version) =>
    crew.hear({
      id: name,
      name,
      slots: 2,
      holding: [],
      yardstickMs,
      versions: { cpp17: version, cpp20: version, python: "3" },
    });
  hear("a", 10, "g++ 12");
  hear("b", 11, "g++ 12");
  expect(crew.status()).toMatchObject({ warnings: [], workers: [{ speed: 1 }, { speed: 0.91 }] });
  hear("c", 20, "g++ 9");
  expect(crew.status().warnings).toEqual([
    expect.stringMatching("^c has 50% of"),
    "Workers differ in cpp17, cpp20: g++ 12 on a, b; g++ 9 on c.",
  ]);
});
