import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { packageRoot } from "../../base/installation.ts";
import { dicast, folderWith, lacks } from "../../testing/fixtures.ts";
import { HEAD, workspaceWith } from "../../testing/sum-problem.ts";
import { KINDS } from "../commands/setting.ts";

const typeCheck = (cwd) => execa(join(packageRoot, "node_modules/.bin/tsc"), { cwd, reject: false });
const jsonLines = (text) => text.split("\n").map((line) => JSON.parse(line));

test.skipIf(lacks("g++"))("the manual, followed word for word, ends in a verified problem", async () => {
  const cwd = folderWith();
  const manual = readFileSync(join(packageRoot, "docs/setters.md"), "utf8");
  let printed = "";
  // A block is commands, their output, or the file that the paragraph before it names.
  for (const [, paragraph, kind, text] of manual.matchAll(/((?:^(?!```).+\n)*)\n```(\w+)\n([\s\S]*?)^```$/gm)) {
    if (kind === "output") {
      for (const line of text.trimEnd().split("\n")) expect(printed).toContain(line);
    } else if (kind === "sh") {
      for (const line of text.trimEnd().split("\n")) {
        const [command, ...args] = line.split("#")[0].trim().split(" ");
        const result = await (command === "dicast" ? dicast(args, { cwd }) : execa(command, args, { cwd }));
        expect(result.exitCode, result.stdout + result.stderr).toBe(line.endsWith("# fails") ? 2 : 0);
        printed = result.stdout;
      }
    } else {
      const path = join(cwd, /`((?:problems|testdata)\/.*?)`/.exec(paragraph)[1]);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
  }
  expect(printed).toMatch(/pairs is verified$/);
  expect(await typeCheck(cwd)).toMatchObject({ exitCode: 0, stdout: "" });
});

describe("new", () => {
  test.skipIf(lacks("g++", "python3"))("makes each kind so that it verifies, with types that resolve", async () => {
    const cwd = folderWith({ ".gitignore": "mine" });
    // The manual's test verifies the standard kind.
    const kinds = KINDS.filter((kind) => kind !== "standard");
    for (const kind of kinds) await dicast(["new", kind, "--kind", kind], { cwd });
    const reports = jsonLines((await dicast(["verify", "--json", "--strict"], { cwd })).stdout);
    expect(reports.map(({ problem, findings }) => [problem, findings.filter(({ level }) => level !== "note")])).toEqual(
      kinds.toSorted().map((kind) => [kind, []]),
    );
    expect(
      jsonLines((await dicast(["list", "--json"], { cwd })).stdout).filter(({ id, kind }) => id === kind),
    ).toHaveLength(5);
    expect(await typeCheck(cwd)).toMatchObject({ exitCode: 0, stdout: "" });
    writeFileSync(
      join(cwd, "problems/checker/typo.ts"),
      'import type { Input } from "./input.ts";\nexport type M = Input["m"];',
    );
    expect((await typeCheck(cwd)).stdout).toContain("Property 'm' does not exist");
    expect(readFileSync(join(cwd, ".gitignore"), "utf8")).toBe("mine\n/.dicast\n/testdata/*/generated\n");
  });

  test.each([
    ["sum", "exists already"],
    ["../up", "cannot be a problem's id"],
  ])("refuses %s", async (id, message) => {
    const { root, read } = workspaceWith();
    expect(await dicast(["new", id], { cwd: root })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message),
    });
    expect(read("problem.yaml")).toContain("title: Sum");
  });
});

test("generate pins the data, and says when it differs", async () => {
  const { folder, edit, path } = workspaceWith();
  const generate = (...args) => dicast(["generate", ...args], { cwd: folder });
  expect((await generate()).stdout).toMatch(/^sum: 4 tests, 4 generated in .*; pinned in lock.json$/);
  expect(existsSync(path("testdata/lock.json"))).toBe(true);
  edit("problem.yaml", "value=0", "value=1");
  expect(await generate()).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/1 generated.*differs.*fixed-1.in/s),
  });
  edit("testdata/lock.json", /("random-1.in": ")../, "$1zz");
  expect(await generate()).toMatchObject({ exitCode: 2, stdout: expect.stringMatching(/differs.*random-1.in/) });
  expect((await generate("--update-lock")).exitCode).toBe(0);
  expect((await generate()).stdout).toBe("sum: 4 tests, all up to date; the tests match the lock");
});

test("show prints the statement in the language asked for, and the samples", async () => {
  const { root: cwd } = workspaceWith({
    "statement.md": "# Sum\r\n\rAdd $n \\le 10^{5}$ numbers.\u001b[2J\n",
    "statement.zh.md": "# 求和\n\n把数加起来。\n",
    "testdata/samples/1.in": "2\n3 4\n",
  });
  const { stdout } = await dicast(["show", "sum"], { cwd, env: { LC_ALL: "C" } });
  expect(stdout).toBe(
    "Sum\nsum · standard · 1 s, 256 MB\n\nAdd n ≤ 10^5 numbers.\\x1b[2J\n\nSample input 1\n2\n3 4\n\nSample output 1\n7",
  );
  expect((await dicast(["show", "sum", "--lang", "zh"], { cwd })).stdout).toMatch(/^求和\n.*把数加起来/s);
  expect((await dicast(["show", "sum", "--lang", "fr"], { cwd })).stderr).toContain("There is one in: en, zh.");
});

test("list shows the workspace, the shipped problems and a mistyped key", async () => {
  const { root: cwd } = workspaceWith({ "problem.yaml": `${HEAD}test: []` });
  const { stdout, exitCode } = await dicast(["list"], { cwd });
  expect(stdout).toMatch(/^puzzle +Huarong Dao +standard +1 s, 128 MB +\d+ tests$/m);
  expect(stdout).toContain('problems/sum/problem.yaml:5:1: unknown key "test". Did you mean "tests"?');
  expect(exitCode).toBe(2);
});

test("bounds that no input meets are blamed on problem.yaml", async () => {
  const cwd = folderWith();
  await dicast(["new", "sum"], { cwd });
  writeFileSync(
    join(cwd, "problems/sum/problem.yaml"),
    "version: 1\ntitle: Sum\ntimeLimit: 1s\nmemoryLimit: 256MB\ntests: [random n=1000000000]\n",
  );
  expect((await dicast(["generate"], { cwd })).stderr).toMatch(/problem\.yaml: the random generator finds no input/);
});

test.each([
  ["UTF-16", Buffer.from("\uFEFF# Sum", "utf16le")],
  ["GBK", Buffer.from("# \xc7\xf3\xba\xcd", "latin1")],
])("a statement in %s is named, not shown garbled", async (_, bytes) => {
  const cwd = folderWith();
  await dicast(["new", "sum"], { cwd });
  writeFileSync(join(cwd, "problems/sum/statement.md"), bytes);
  expect((await dicast(["show", "sum"], { cwd })).stderr).toContain("statement.md is not UTF-8");
});
