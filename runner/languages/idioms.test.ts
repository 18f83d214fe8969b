// Programs as contestants really write and save them. Each prints 3.
import { describe, expect, test } from "vitest";
import { MiB } from "../base/units.ts";
import { lacks } from "../testing/fixtures.ts";
import { gradeText } from "../testing/judging.ts";

const javaMain = (printed) => `public static void main(String[] a) { System.out.println(${printed}); }`;
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
const LONG = "x".repeat(12e6);

const ACCEPTED = [
  [
    "gcc",
    "input by mmap, and a larger stack by setrlimit",
    "a.c",
    `#include <stdio.h>\n#include <sys/mman.h>\n#include <sys/resource.h>
     int main() { struct rlimit r; getrlimit(RLIMIT_STACK, &r); r.rlim_cur = 1 << 29; if (setrlimit(RLIMIT_STACK, &r)) return 1;
       char *in = mmap(0, 4, PROT_READ, MAP_SHARED, 0, 0); printf("%d", in[0] + in[2] - 2 * '0'); }`,
  ],
  [
    "g++",
    "a named locale",
    "a.cpp",
    '#include <clocale>\n#include <cstdio>\nint main() { if (setlocale(LC_ALL, "C.UTF-8")) puts("3"); }',
  ],
  ["g++", "UTF-16", "a.cpp", utf16('// 求和\r\n#include <cstdio>\r\nint main() { puts("3"); }')],
  ["g++", "a very long first line", "a.cpp", `//${LONG}\n#include <cstdio>\nint main() { puts("3"); }`],
  ["python3", "big-endian UTF-16", "a.py", utf16("print(len('求和和'))\r\n").swap16()],
  ["python3", "a declared encoding", "a.py", Buffer.from("# coding: gbk\nprint(len('\xc7\xf3') + 2)", "latin1")],
  [
    "pypy3",
    "garbage beside a large list",
    "a.py",
    "kept = [0] * 15000000\nfor i in range(300): row = [i] * 400000\nprint(3 + kept[i])",
    "pypy",
  ],
  [
    "javac",
    "a method named main that is not one",
    "a.java",
    `public class A { void main() {} } class B { ${javaMain(3)} }`,
  ],
  ["javac", "a generator above the solution", "Sum.java", `class Gen { ${javaMain(4)} } class Sum { ${javaMain(3)} }`],
  ["javac", "escaped quotes", "a.java", `class A { char c = '\\''; String s = "\\"{\\\\"; ${javaMain(3)} }`],
  ["fpc", "Delphi", "a.dpr", "function f: integer; begin Result := 300000 end; begin writeln(f div 100000) end."],
  [
    "node",
    "a field set from a parameter",
    "a.ts",
    "class A { m = this.n; constructor(private n: number) {} } console.log(new A(3).m);",
  ],
  ["node", "process.memoryUsage", "a.js", "if (process.memoryUsage().rss > 0) console.log(3);"],
  [
    "node",
    "a table of 160 MB",
    "a.js",
    "const d = []; while (d.length < 4000) d.push(new Array(5000).fill(3)); console.log(d[9][9]);",
  ],
];

for (const [tool, idiom, name, code, language] of ACCEPTED) {
  test.skipIf(lacks(tool))(`${name} with ${idiom} is AC`, async () => {
    expect(await gradeText(name, code, { source: { language } })).toMatchObject({ verdict: "AC" });
  });
}

describe("a compile error is summed up with its line and cause", () => {
  for (const [tool, name, code, message] of [
    [
      "g++",
      "a.cpp",
      "#include <algorithm>\nstruct P {} p[2];\nint main() { std::sort(p, p + 2); }",
      /^a\.cpp:3: error: no match for 'operator<'/,
    ],
    ["gcc", "a.c", "int a[30000][30000], b; int main(int n) { return a[n][n] = b++; }", /2 GB on global arrays/],
    ["python3", "a.py", 'x = 1\nprint "error: ", x', /^a\.py:2: SyntaxError: Missing parentheses/],
    ["python3", "a.py", Buffer.from("# \xc7\xf3\nprint(3)", "latin1"), /encoding|decode/],
    ["rustc", "a.rs", 'fn main() {\nlet x: i32 = "a"; }', /^a\.rs:2: error\[E0308\]: mismatched types/],
    ["node", "a.ts", "let x = 1;\nlet y = ;", /^a\.ts:2: \[ERROR\] Unexpected ";"/],
    ["javac", "a.java", `class A { String s = "${LONG}"; }`, /^a\.java:1: error: constant string too long/],
  ]) {
    test.skipIf(lacks(tool))(`${name}: ${message.source}`, async () => {
      expect(await gradeText(name, code)).toMatchObject({ verdict: "CE", message: expect.stringMatching(message) });
    });
  }
});

test.skipIf(lacks("javac"))("Java that runs out of memory in a thread is MLE", async () => {
  const code =
    "class A { public static void main(String[] a) { new Thread(() -> System.out.println(new int[1 << 28])).start(); } }";
  expect((await gradeText("a.java", code, { limits: { memoryBytes: 128 * MiB } })).verdict).toBe("MLE");
});

test.skipIf(lacks("pypy3"))("PyPy compiles in silence", async () => {
  expect((await gradeText("a.py", "print(3)", { source: { language: "pypy" } })).compileLog).toBe("");
});
