import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import readExcelFile from "read-excel-file/node";
import { describe, expect, test, vi } from "vitest";
import { dicast, folderWith, lacks } from "../../testing/fixtures.ts";

const DATA = {
  "data/tree/tree1.in": "1 2\r\n",
  "data/tree/tree1.ans": "3\r\n",
  "data/tree/tree2.in": "3000000000 1\n",
  "data/tree/tree2.ans": "3000000001\n",
};
const FILES = 'freopen("tree.in","r",stdin); freopen("tree.out","w",stdout);';
const cpp = (opening = FILES, before = "", format = "%lld") =>
  `#include <stdio.h>\n${before}\nint main() {\n${opening}\nlong long a, b; scanf("%lld %lld", &a, &b); printf("${format}\\n", a + b); return 0; }\n`;
const pascal = (input, uses = "") =>
  `${uses} var a, b: int64; begin assign(input, '${input}'); reset(input); assign(output, 'tree.out'); rewrite(output); read(a, b); writeln(a + b); close(output) end.`;
const python = "a, b = map(int, open('tree.in').read().split())\nprint(a + b, file=open('tree.out', 'w'))\n";

const classWith = (sources, more = DATA) =>
  folderWith({
    ...more,
    ...Object.fromEntries(Object.entries(sources).map(([path, text]) => [`source/${path}`, text])),
  });

async function grade(folder, ...args) {
  const { stdout, stderr, exitCode } = await dicast(["contest", "grade", folder, "--json", ...args]);
  expect(exitCode, stderr).toBe(0);
  return stdout.split("\n").map((line) => JSON.parse(line));
}
const byStudent = (rows) => Object.fromEntries(rows.map(({ id, problems }) => [id, problems[0]]));
const lost = (reason, wouldBe = 100) => ({ score: 0, wouldBe, note: expect.stringMatching(reason) });

describe("a class's folder", { timeout: 180_000 }, () => {
  test("is graded under NOI rules, and slips get a reason and a would-be score", async () => {
    const sources = {
      "007/tree/tree.cpp": cpp(`#ifndef ONLINE_JUDGE\n${FILES}\n#endif`),
      "张三/tree.c": cpp(),
      "half/tree.cpp": cpp().replace("a + b", "(long long)(int)(a + b)"),
      "wrong/tree.cpp": cpp().replace("a + b", "a - b"),
      "indented/tree.cpp": cpp(FILES, "", " %lld"),
      "txt/tree/tree.cpp.txt": cpp(),
      "folder/Tree/tree.cpp": cpp(),
      "case/tree.cpp": cpp(FILES.replace("tree.in", "Tree.in")),
      "sample/tree.cpp": cpp(FILES.replace("tree.in", "tree2.in")),
      "screen/tree.cpp": cpp('freopen("tree.in","r",stdin);'),
      "commented/tree.cpp": cpp(`// ${FILES}`),
      "macro/tree.cpp": cpp("F(tre)", '#define F(x) freopen(#x".in","r",stdin); freopen(#x".out","w",stdout);'),
      "newer/tree.cpp": cpp(FILES, "#include <optional>\nstd::optional<int> unused;"),
      "huge/tree.cpp": cpp(FILES, "int unused[200000000];"),
      "all/未命名1.cpp": cpp(FILES.replace("tree.out", "tree.ans"), "#include <windows.h>").replace("a + b", "a * 3"),
      "header/tree.cpp": cpp(FILES, "#include <Math.h>"),
      "inc/tree.c": cpp(FILES, "#include <cstdio>"),
      "i64/tree.cpp": cpp(FILES, "", "%I64d"),
      "=1+1/notes.txt": "absent",
    };
    const folder = classWith(sources);
    symlinkSync(join(folder, "source/007/tree/tree.cpp"), join(folder, "source/=1+1/tree.cpp"));
    const rows = await grade(folder);
    expect(rows.slice(0, 4).map(({ rank, id, score }) => [rank, id, score])).toEqual([
      [1, "007", 100],
      [1, "张三", 100],
      [3, "half", 50],
      [4, "=1+1", 0],
    ]);
    expect(byStudent(rows)).toMatchObject({
      wrong: { verdict: "WA", note: "" },
      indented: { verdict: "WA", note: "" },
      "=1+1": { verdict: null, note: "no source" },
      txt: lost('"tree/tree.cpp.txt", not tree/tree.cpp'),
      folder: lost('"Tree/tree.cpp", not tree/tree.cpp'),
      case: lost('reads "Tree.in", not tree.in'),
      sample: lost('reads "tree2.in"'),
      screen: lost("^writes to the screen"),
      commented: lost("commented out"),
      macro: lost('writes to "tre.out"'),
      newer: { ...lost("compiles as cpp(17|20)"), verdict: "CE" },
      huge: { ...lost("of arrays"), verdict: "MLE" },
      header: lost("only as <math.h>"),
      inc: lost("C\\+\\+ in a .c file"),
      i64: lost("%I64d"),
      all: lost('未命名1.cpp.*windows.h.*"tree.ans"', 50),
    });
    for (const [path, text] of Object.entries(sources))
      expect(readFileSync(join(folder, "source", path), "utf8")).toBe(text);

    const [standings, zeros] = await readExcelFile(join(folder, "results/standings.xlsx"));
    expect(standings.data.slice(1, 5).map((row) => row[1])).toEqual(["007", "张三", "half", "=1+1"]);
    expect(zeros.data).toHaveLength(1 + 13);
    expect(readFileSync(join(folder, "results/standings.csv"), "utf8")).toMatch(
      /^\ufeffRank.*\r\n1,"=""007""".*\r\n4,'=1\+1,/s,
    );
  });

  test.skipIf(lacks("fpc"))("slips in Pascal are found too", async () => {
    const folder = classWith({
      "a/tree.pas": pascal("tree.in"),
      "b/tree.pas": pascal("TREE.IN"),
      "c/tree.pas": pascal("tree.in", "uses windows;"),
      "d/tree.pas": "var a, b: int64; begin { assign(input, 'tree.in'); } read(a, b); writeln(a + b) end.",
    });
    expect(byStudent(await grade(folder))).toMatchObject({
      a: { score: 100 },
      b: lost("TREE.IN"),
      c: lost("Windows"),
      d: lost("commented"),
    });
  });

  test("a second run grades only what changed", async () => {
    const folder = classWith({ "a/tree.py": python, "b/tree.py": python });
    const summary = async (...args) =>
      /^Graded.*/m.exec((await dicast(["contest", "grade", folder, ...args])).stdout)[0];
    expect(await summary()).toBe("Graded 2 sources.");
    expect(await summary()).toBe("Graded 0 sources; 2 unchanged since the last run.");
    writeFileSync(join(folder, "source/b/tree.py"), `${python}#`);
    expect(await summary()).toBe("Graded 1 source; 1 unchanged since the last run.");
    writeFileSync(join(folder, "data/tree/tree1.ans"), "4\r\n");
    expect((await grade(folder)).map(({ score }) => score)).toEqual([50, 50]);
    expect(await summary("--time-limit", "3s")).toBe("Graded 2 sources.");
  });

  test("it resumes after being killed", async () => {
    const slow = `import time\ntime.sleep(0.3)\n${python}`;
    const folder = classWith(Object.fromEntries([..."abcdef"].map((id) => [`${id}/tree.py`, slow])));
    const saved = join(folder, "results/saved");
    const first = dicast(["contest", "grade", folder, "--jobs", "1"]);
    await vi.waitUntil(() => existsSync(saved) && readdirSync(saved).some((name) => name.endsWith(".json")), {
      timeout: 60_000,
      interval: 5,
    });
    first.kill("SIGKILL");
    await first;
    const { stdout } = await dicast(["contest", "grade", folder]);
    expect(stdout).toMatch(/Graded [1-5] sources?; [1-5] unchanged/);
    expect((await grade(folder)).map(({ score }) => score)).toEqual(Array(6).fill(100));
  });

  test("contest.yaml and a roster change the rules and the names", async () => {
    const folder = classWith(
      { "01/tree.py": "print(sum(map(int, input().split())))", "02/tree.py": python },
      {
        ...DATA,
        "contest.yaml": "version: 1\nio: stdio\nroster: class.csv\nproblems:\n  - {id: tree, points: 40}\n",
        "class.csv": "学号,姓名\n01,张三\n02,李四\n03,<script>\n",
      },
    );
    const rows = await grade(folder);
    expect(rows.map(({ id, name, score }) => [id, name, score])).toEqual([
      ["01", "张三", 40],
      ["03", "<script>", 0],
      ["02", "李四", 0],
    ]);
    expect(rows[2].problems[0]).toMatchObject(lost('reads "tree.in", not the keyboard', 40));
    expect(readFileSync(join(folder, "results/standings.html"), "utf8").match(/<script>/g)).toHaveLength(1);
  });

  test("a LemonLime file sets the points and says where sources belong", async () => {
    const testCase = (number, fullScore) => ({
      ...{ fullScore, timeLimit: 1000, memoryLimit: 512 },
      ...{ inputFiles: [`tree/tree${number}.in`], outputFiles: [`tree/tree${number}.ans`] },
    });
    const task = { problemTitle: "树", sourceFileName: "tree", inputFileName: "tree.in", outputFileName: "tree.out" };
    const tasks = [{ ...task, subFolderCheck: true, testCases: [testCase(1, 30), testCase(2, 70)] }];
    const folder = classWith(
      { "a/tree/tree.py": python.replace("a + b", "3"), "b/tree.py": python },
      { ...DATA, "mock.cdf": JSON.stringify({ version: "1.0", contestTitle: "Mock", contestants: [], tasks }) },
    );
    expect(byStudent(await grade(join(folder, "mock.cdf")))).toMatchObject({
      a: { score: 30 },
      b: lost("not tree/tree.py"),
    });
  });

  test("a student whose folder's name is not UTF-8 is not left out in silence", async () => {
    const folder = classWith({ "a/tree.py": python });
    mkdirSync(Buffer.concat([Buffer.from(join(folder, "source/")), Buffer.from("d5c5c8fd", "hex")]));
    expect(await dicast(["contest", "grade", folder])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching("is not UTF-8"),
    });
  });

  test.each([
    [{ ...DATA }, /source has no students' folders/],
    [{ "source/a/tree.c": "" }, /data has no problems/],
    [{ "source/a/tree.c": "", "data/tree/1.in": "" }, /1\.in/],
    [{ ...DATA, "source/a/tree.c": "", "contest.yaml": "timelimit: 1s" }, /contest.yaml:1:1.*Did you mean "timeLimit"/],
    [{ ...DATA, "source/a/tree.c": "", "contest.yaml": "version: 2" }, /reads version 1/],
  ])("a folder that cannot be graded is refused with the cause (%#)", async (files, message) => {
    expect(await dicast(["contest", "grade", folderWith(files)])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(message),
    });
  });
});
