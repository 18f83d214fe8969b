import { join } from "node:path";
import { expect, test } from "vitest";
import { dicast, folderWith } from "../../testing/fixtures.ts";

const cwd = folderWith({
  ans: "2\n0.5 你好\n",
  close: "2\r\n0.5000001 你好",
  windows: Buffer.from("\ufeff2\r\n0.5 你好\r\n", "utf16le"),
  escape: "2\n\x1b[2J\n",
  "folder/file": "",
});
const check = (args, options = {}) => dicast(["check", ...args], { cwd, ...options });

test("exits with 0 when accepted, and names the checker", async () => {
  expect(await check(["ans", "close", "-c", "float"])).toMatchObject({ exitCode: 0, stdout: "Accepted (float:1e-6)" });
});

test("exits with 1 on a wrong answer, and shows both sides", async () => {
  const { exitCode, stdout } = await check(["ans", "close"]);
  expect(exitCode).toBe(1);
  expect(stdout.split("\n")).toEqual([
    "Wrong answer (tokens)",
    'line 2, column 1: expected "0.5", found "0.5000001"',
    "",
    "Expected",
    "  1  2",
    "> 2  0.5 你好",
    "Output",
    "  1  2",
    "> 2  0.5000001 你好",
  ]);
});

test("prints JSON", async () => {
  const { stdout } = await check(["ans", "close", "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ checker: "tokens", verdict: "WA", difference: { line: 2, column: 1 } });
});

test("reads an answer that PowerShell saved, unless the comparison is exact", async () => {
  expect((await check(["windows", "ans", "-c", "lines"])).exitCode).toBe(0);
  expect((await check(["windows", "ans", "-c", "exact"])).exitCode).toBe(1);
  expect((await check(["windows", "windows", "-c", "exact"])).exitCode).toBe(0);
});

test("reads standard input and devices", async () => {
  expect((await check([join(cwd, "ans"), "-"], { input: "2 0.5 你好" })).exitCode).toBe(0);
  expect((await check(["ans", "/dev/null"])).stdout).toContain('the output is empty: expected "2"');
});

test("an output cannot drive the terminal", async () => {
  const { stdout } = await check(["ans", "escape"]);
  expect(stdout).toContain("\\x1B[2J");
  expect(stdout).not.toContain("\x1b");
});

test.each([
  [["missing", "ans"], "The answer missing does not exist."],
  [["ans", "folder"], "The output folder is a folder, not a file."],
  [["-", "-"], "cannot both come from standard input"],
  [["ans", "ans", "-c", "float:1e6"], "Did you mean 1e-6?"],
])("refuses %j", async (args, message) => {
  const { exitCode, stderr } = await check(args);
  expect(exitCode).toBe(2);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain("fault in dicast");
});
