import { readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import { builtFile } from "../../base/installation.ts";
import { dicast, folderWith, lacks } from "../../testing/fixtures.ts";

const SUM = 'console.log(require("fs").readFileSync(0, "utf8").split(" ").reduce((sum, x) => sum + Number(x), 0));';
const FILES = {
  "1.in": "1 2\n",
  "1.ans": "3\n",
  "2.in": "2 2\n",
  "2.ans": "4\n",
  "sum.js": SUM,
  "three.js": "console.log(3)",
};
const grade = (args, files = {}, options = {}) =>
  dicast(["grade", ...args], { cwd: folderWith({ ...FILES, ...files }), ...options });

test("the report names its defaults, each test, and the first difference", async () => {
  const { stdout, stderr, exitCode } = await grade(["three.js"]);
  expect([exitCode, stderr]).toEqual([1, ""]);
  expect(stdout).toContain("2 tests · 2 s (default) · 256 MB (default) · tokens (default)");
  expect(stdout).toMatch(/AC {2}1 +\d+ ms +[\d.]+ MB\n/);
  expect(stdout).toContain('WA on 2: line 1, column 1: expected "4", found "3"\nInput\n  2 2\nExpected');
  expect(stdout).toMatch(/WA Wrong answer {2}50\/100/);
});

test("--json has a line for each source, in order", async () => {
  const { stdout, exitCode } = await grade([".", "sum.js", "three.js", "--json"]);
  const test = {
    name: "1",
    verdict: "AC",
    cpuMs: expect.any(Number),
    wallMs: expect.any(Number),
    memoryBytes: expect.any(Number),
    message: "",
  };
  expect(stdout.split("\n").map((line) => JSON.parse(line))).toMatchObject([
    { source: "sum.js", verdict: "AC", score: 100, maxScore: 100, tests: [test, { verdict: "AC" }] },
    { source: "three.js", verdict: "WA", score: 50 },
  ]);
  expect(exitCode).toBe(1);
});

test("options replace the defaults", async () => {
  const files = {
    "io.js": 'require("fs").writeFileSync("x.out", require("fs").readFileSync("x.in")[0] - 46 + ".0001")',
  };
  const { stdout, exitCode } = await grade(
    ["io.js", "--io", "x", "-t", "9s", "-m", "99MB", "--checker", "float:1e-3", "-j", "1"],
    files,
  );
  expect(stdout).toMatch(/9 s · 99 MB · float:\S+ · x.in → x.out/);
  expect(exitCode).toBe(0);
});

test.each([
  [["robbot", "sum.js"], /no problem "robbot"\nDid you mean "robot"\?/],
  [[".", "sun.js"], /no file sun.js\nDid you mean "sum.js"\?/],
  [["robot"], /name a source/],
  [[".", "1.ans"], /cannot tell the language of 1.ans/],
  [["sum.js", "--lang", "pyhton"], /Did you mean "python"\?/],
  [["sum.js", "--time-limit", "2"], /such as 500ms/],
  [["sum.js", "--checker", "float:1e6"], /1e-6/],
  [["sum.js", "--jobs", "0"], /--jobs takes/],
  [["sum.js", "--memory-limit", "8MB"], /cannot start within a memory limit of 8 MB/],
  [["lonely/sum.js"], /no tests beside/],
  [["typo", "sum.js"], /problem.yaml:3:1: unknown key "timelimit". Did you mean "timeLimit"\?/],
  [["sum.js", "--nonsense"], /unknown option/],
])("%j gets one clear message and status 2", async (args, message) => {
  const files = { "lonely/sum.js": SUM, "typo/problem.yaml": "version: 1\ntitle: T\ntimelimit: 1s\n" };
  const { stderr, exitCode } = await grade(args, files);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at |fault in dicast/);
  expect(exitCode).toBe(2);
});

test("a missing compiler is named with its fix, by grade and by doctor", async () => {
  const env = { PATH: folderWith() };
  const { stderr, exitCode } = await grade(["a.cpp"], { "a.cpp": "int main() {}" }, { env });
  expect([stderr, exitCode]).toEqual([
    "error: C++20 needs g++, which is not on the PATH\nTo get it: apt install g++.",
    2,
  ]);
  const { stdout } = await dicast(["doctor"], { env });
  expect(stdout).toMatch(/✓ Landlock version \d[\s\S]*✗ cpp20 .*apt install g\+\+[\s\S]*✓ typescript/);
});

test("an empty source is CE, and says so", async () => {
  const { stdout, exitCode } = await grade(["a.py"], { "a.py": "\n" });
  expect([stdout.includes("a.py is empty"), exitCode]).toEqual([true, 1]);
});

test("tests that are replaced or deleted leave no stale result", async () => {
  const cwd = folderWith(FILES);
  const status = async () => (await dicast(["grade", "sum.js"], { cwd })).exitCode;
  expect(await status()).toBe(0);
  writeFileSync(join(cwd, "2.ans"), "5\n");
  expect(await status()).toBe(1);
  for (const name of ["2.in", "2.ans"]) rmSync(join(cwd, name));
  expect(await status()).toBe(0);
});

test("odd names are judged normally", async () => {
  const files = { "-我的 题/第 1.in": "1 2", "-我的 题/第 1.ans": "3", "-我的 题/-解 $(x).js": SUM };
  expect((await grade(["--", "-我的 题", "-我的 题/-解 $(x).js"], files)).exitCode).toBe(0);
});

test("a program's output cannot drive the terminal, and NO_COLOR is honoured", async () => {
  const files = { "a.js": 'console.log("\\x1b[2J\\x07"); console.error("\\x1b]0;title\\x07");' };
  const { stdout } = await grade(["a.js"], files, { env: { NO_COLOR: "1", FORCE_COLOR: "1" } });
  expect(stdout).toContain("\\x1b]0;title");
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
});

test.skipIf(lacks("gcc"))("the report stays short with thousands of tests", async () => {
  const files = Object.fromEntries(
    Array.from({ length: 2000 }, (_, i) => [
      [`many/${i}.in`, ""],
      [`many/${i}.ans`, `${i % 2}`],
    ]).flat(),
  );
  const { stdout } = await grade(["many", "a.c"], { ...files, "a.c": '#include <stdio.h>\nint main() { puts("0"); }' });
  expect(stdout).toContain("1000 AC, 1000 WA");
  expect(stdout.split("\n").length).toBeLessThan(40);
});

test("a closed pipe ends it quietly", async () => {
  const running = execa(process.execPath, [builtFile("dicast.cjs"), "grade", "sum.js"], {
    cwd: folderWith(FILES),
    reject: false,
  });
  running.stdout.destroy();
  expect((await running).stderr).toBe("");
});

test.each(["SIGINT", "SIGTERM"])("%s leaves no process and no scratch file", async (signal) => {
  const TMPDIR = folderWith();
  const cwd = folderWith({ ...FILES, "a.js": 'require("fs").writeFileSync("pid", String(process.pid)); for (;;);' });
  const running = dicast(["grade", "a.js", "-t", "200s", "-j", "1"], { cwd, env: { TMPDIR } });
  const pid = await vi.waitFor(
    () => {
      const file = readdirSync(TMPDIR, { recursive: true }).find((path) => path.endsWith("/pid"));
      const found = Number(readFileSync(join(TMPDIR, file), "utf8"));
      expect(found).toBeGreaterThan(0);
      return found;
    },
    { timeout: 100_000 },
  );
  running.kill(signal);
  expect((await running).exitCode).toBeGreaterThan(128);
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"), { timeout: 30_000 });
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test.skipIf(lacks("gcc"))("a failure shows the warnings that may explain it", async () => {
  const { stdout } = await grade(["a.c"], { "a.c": "int main() {\nreturn 1 / 0; }" });
  expect(stdout).toMatch(/The compiler warned\n {2}a\.c:2:\d+: warning: division by zero/);
});

test("a source in a folder that does not exist is named", async () => {
  expect((await grade(["nowhere/a.js"])).stderr).toContain("there is no file nowhere/a.js");
});

test("a languages.yaml with every entry commented out changes nothing", async () => {
  const config = folderWith({ "dicast/languages.yaml": 'version: "1"\nlanguages:\n#  perl: {}\n' });
  expect((await grade(["sum.js"], {}, { env: { XDG_CONFIG_HOME: config } })).exitCode).toBe(0);
});

test("a crash names the user's file when the cache lies behind a link", async () => {
  const link = join(folderWith({}), "link");
  symlinkSync(folderWith({}), link);
  const { stdout } = await grade(["a.js"], { "a.js": "\nnull.x" }, { env: { XDG_CACHE_HOME: link } });
  expect(stdout).toContain("Stderr\n  a.js:2\n");
});
