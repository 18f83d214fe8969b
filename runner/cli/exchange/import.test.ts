import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DOUBLE, HYDRO, ICPC, LUOGU, lemonContest, POLYGON, pairs } from "../../problem/formats/fixtures/packages.ts";
import { zipOf } from "../../problem/formats/fixtures/zip-of.ts";
import { dicast, folderWith } from "../../testing/fixtures.ts";

const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, data]) => [folder + name, data]));
const zipped = (files) => zipOf(Object.entries(files).map(([name, data]) => ({ name, data })));

test.each([
  ["ICPC", ICPC, 0],
  ["Polygon", POLYGON, 0],
  ["Hydro", HYDRO, 50],
  ["Luogu", LUOGU, 30],
  ["LemonLime", lemonContest({}), 40],
  ["plain", pairs({ 1: 1, 2: 20 }), 50],
])("an imported %s zip is graded by its id", async (_, files, score) => {
  const cwd = folderWith({ "p.zip": zipped(within("wrapper/", files)), "small.py": DOUBLE.small });
  expect(await dicast(["import", "p.zip", "--id", "twice"], { cwd })).toMatchObject({ exitCode: 0, stderr: "" });
  const { stdout } = await dicast(["grade", "twice", "small.py", "--json"], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ verdict: "WA", score });
});

test("a folder of packages, and a contest of tasks, give a problem each", async () => {
  const contest = lemonContest({}, { problemTitle: "Other", sourceFileName: "other" });
  const cwd = folderWith({
    ...within("set/a/", ICPC),
    ...within("set/b b/", LUOGU),
    "set/README.md": "",
    "set/a/statements/.html/problem.html": "",
    "set/a/.git/HEAD": "",
    ...within("class/", contest),
  });
  await dicast(["import", "set"], { cwd });
  await dicast(["import", "class"], { cwd });
  expect(readdirSync(join(cwd, "problems"))).toEqual(["a", "b-b", "double", "other"]);
  const kept = [".timelimit", "statements/.html", ".git"].map((name) => existsSync(join(cwd, "problems/a", name)));
  expect(kept).toEqual([true, true, false]);
  expect((await dicast(["list"], { cwd })).stdout).toMatch(/other +Other/);
});

test("nothing is copied when one package is faulty, and no problem is replaced", async () => {
  const cwd = folderWith({
    ...within("set/a/", ICPC),
    ...within("set/b/", { ...ICPC, "problem.yaml": "type: submit-answer\n" }),
  });
  expect(await dicast(["import", "set"], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("submit-answer"),
  });
  expect(readdirSync(cwd)).toEqual(["set"]);
  await dicast(["import", "set/a"], { cwd });
  expect((await dicast(["import", "set/a"], { cwd })).stderr).toContain("already a problem");
  expect((await dicast(["import", "set/a", "--id", "../x"], { cwd })).stderr).toContain("cannot be an id");
});

test("generate passes over an imported package, unless it is named", async () => {
  const cwd = folderWith(within("package/", ICPC));
  await dicast(["import", "package", "--id", "theirs"], { cwd });
  await dicast(["new", "ours"], { cwd });
  expect(await dicast(["generate"], { cwd })).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^ours: /) });
  expect((await dicast(["generate", "theirs"], { cwd })).stderr).toContain("nothing to generate");
});

test("a contest with no task is not called imported", async () => {
  const cwd = folderWith({ "e/data/.keep": "", "e/e.cdf": '{"contestTitle":"e","contestants":[],"tasks":[]}' });
  expect(await dicast(["import", "e"], { cwd })).toMatchObject({ exitCode: 2, stderr: "error: e holds no problem" });
});
