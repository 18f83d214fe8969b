// Every language, with its real toolchain.
import { describe, expect, test } from "vitest";
import { MiB } from "../base/units.ts";
import { openSandbox } from "../sandbox/index.ts";
import { lacks } from "../testing/fixtures.ts";
import { gradeText } from "../testing/judging.ts";

const java = (body, more = "") =>
  `import java.util.*;\npublic class Main { ${more}\npublic static void main(String[] args) throws Exception { ${body} } }`;
const cppSum = '#include <cstdio>\nint main() { int a, b; scanf("%d%d", &a, &b); printf("%d", a + b); }';
const python = {
  sum: "print(sum(map(int, input().split())))",
  broken: "x = 1\ndef f(:",
  crash: "x = 1\nprint(x / 0)",
  hog: "a = []\nwhile True: a.append(bytes(99999) + b'x')",
};
const script = {
  sum: 'const [a, b] = require("fs").readFileSync("/dev/stdin", "utf8").split(" ").map(Number); console.log(a + b);',
  broken: "let x = 1;\nlet y = ;",
  hog: "const all = []; for (;;) all.push({ next: [all.length] });",
  deep: "function dive(n) { return n && dive(n - 1) + 1; } console.log(dive(1e6) - 999997);",
};

/** In `broken` and `crash`, the fault is on line 2. */
const LANGUAGES = {
  c: { tool: "gcc", file: "a.c", sum: cppSum.replace("cstdio", "stdio.h"), broken: "int main() {\nreturn x; }" },
  cpp20: {
    tool: "g++",
    file: "a.cpp",
    sum: cppSum,
    broken: "int main() {\nreturn x; }",
    crash: "#include <cassert>\nint main() { assert(false); }",
    deep: '#include <cstdio>\nint dive(int n) { volatile int a[20]; a[0] = 1; return n ? dive(n - 1) + a[0] : 0; }\nint main() { printf("%d", dive(1000000) - 999997); }',
  },
  typescript: { ...script, file: "a.ts", crash: "interface Unused { a: 1 }\nthrow new RangeError('no' as string);" },
  javascript: { ...script, file: "a.js", crash: "// a comment\nnull.x;" },
  python: {
    ...python,
    tool: "python3",
    file: "a.py",
    deep: "import sys\nsys.setrecursionlimit(10**7)\ndef dive(n): return n and dive(n - 1) + 1\nprint(dive(10**6) - 999997)",
  },
  pypy: { ...python, tool: "pypy3", file: "a.py" },
  java: {
    tool: "javac",
    file: "Main.java",
    sum: java("Scanner in = new Scanner(System.in); System.out.println(in.nextInt() + in.nextInt());"),
    broken: "class Main {\nint x = ; }",
    crash: java("f();", "static void f() { new ArrayList<Integer>().get(1); }"),
    hog: java("List<int[]> all = new ArrayList<>(); for (;;) all.add(new int[9999]);"),
    deep: java(
      "System.out.println(dive(1000000) - 999997);",
      "static int dive(int n) { return n == 0 ? 0 : dive(n - 1) + 1; }",
    ),
  },
  rust: {
    tool: "rustc",
    file: "a.rs",
    sum: 'fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); println!("{}", s.split_whitespace().map(|x| x.parse::<i32>().unwrap()).sum::<i32>()); }',
    broken: "fn main() {\nlet x: i32 = y; }",
    crash: 'fn main() {\npanic!("no"); }',
    hog: "fn main() { let mut all = vec![]; loop { all.push(std::hint::black_box(vec![1u8; 99999])); } }",
  },
  go: {
    tool: "go",
    file: "a.go",
    sum: 'package main\nimport "fmt"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }',
    broken: "package main\nfunc main() { x = 1 }",
    crash: 'package main\nfunc main() { panic("no") }',
    hog: "package main\nfunc main() { var all []int; for { all = append(all, 1) } }",
  },
  pascal: {
    tool: "fpc",
    file: "a.pas",
    sum: "var a, b: longint; begin read(a, b); writeln(a + b) end.",
    broken: "begin\nx := 1 end.",
    crash: "var a: longint; begin read(a);\nwriteln(a div (a - 1)) end.",
  },
};

describe.each(Object.entries(LANGUAGES))("%s", (language, { tool, file, sum, broken, crash, hog, deep }) => {
  const when = test.skipIf(tool !== undefined && lacks(tool));
  const name = `-我的 ${file}`;
  const grade = (code, options) => gradeText(name, code, { source: { language }, ...options });
  const ownLine = new RegExp(`${name}(:|\\(|", line )2\\b|line 2 of ${name}`);

  when("adds two numbers in 128 MB", async () => {
    expect(await grade(sum, { limits: { memoryBytes: 128 * MiB } })).toMatchObject({ verdict: "AC", language });
  });

  when("does so without the sandbox", async () => {
    const on = await openSandbox({ confined: false });
    expect((await grade(sum, { on }).finally(() => on.close())).verdict).toBe("AC");
  });

  when("a compile error points at the user's line", async () => {
    expect(await grade(broken)).toMatchObject({ verdict: "CE", compileLog: expect.stringMatching(ownLine) });
  });

  if (crash) {
    when("a crash points at the user's line", async () => {
      const [result] = (await grade(crash)).tests;
      expect(result).toMatchObject({ verdict: "RE", evidence: { stderr: expect.stringMatching(ownLine) } });
    });
  }

  if (hog)
    when("hoarding is MLE", async () =>
      expect((await grade(hog, { limits: { memoryBytes: 128 * MiB } })).verdict).toBe("MLE"),
    );
  if (deep) when("recursion a million deep is AC", async () => expect((await grade(deep)).verdict).toBe("AC"));
});

test.skipIf(lacks("g++")).each([
  ["cpp98", 199711],
  ["cpp11", 201103],
  ["cpp14", 201402],
  ["c++17", 201703],
  [undefined, 202002],
])("--lang %s is that standard", async (language, year) => {
  const code = `#include <cstdio>\nint main() { printf("%d", __cplusplus == ${year} ? 3 : 0); }`;
  expect((await gradeText("a.cpp", code, { source: { language } })).verdict).toBe("AC");
});

test.skipIf(lacks("g++"))("--lang cpp23 is newer than C++20", async () => {
  const code = '#include <cstdio>\nint main() { printf("%d", __cplusplus > 202002 ? 3 : 0); }';
  expect((await gradeText("a.cpp", code, { source: { language: "cpp23" } })).verdict).toBe("AC");
});

describe("scripts", () => {
  test.each([
    ["a.ts", 'import fs from "fs"; enum K { A } console.log(fs.readFileSync(K.A, "utf8").length - 1);'],
    ["a.ts", 'import * as fs from "node:fs"; if (require.main === module) console.log(fs.readFileSync(0).length - 1);'],
    [
      "a.mjs",
      'let n = 0; for await (const chunk of process.stdin) n += chunk.length; console.log(n - require("path").sep.length);',
    ],
    [
      "a.js",
      'import { createRequire } from "module"; const require = createRequire(import.meta.url); console.log(require("fs").readFileSync(0).length - 1);',
    ],
    [
      "a.js",
      'undeclared = 3; require("readline").createInterface({ input: process.stdin }).on("close", () => console.log(undeclared));',
    ],
    [
      "a.ts",
      'export function solve(text: string) { return text.length - 1; }\nconsole.log(solve(require("fs").readFileSync(0, "utf8")));',
    ],
  ])("%s: %s", async (name, code) => {
    expect((await gradeText(name, code)).verdict).toBe("AC");
  });

  test("garbage is collected before it counts", async () => {
    const code = "let keep = []; for (let i = 0; i < 6e6; i++) keep[i % 2e5] = { i, list: [i, i] }; console.log(3);";
    expect((await gradeText("a.js", code, { limits: { memoryBytes: 128 * MiB } })).verdict).toBe("AC");
  });

  test("a limit too small for the runtime is a set-up error, not a verdict", async () => {
    await expect(gradeText("a.js", script.sum, { limits: { memoryBytes: 32 * MiB } })).rejects.toThrow(
      "cannot start within",
    );
  });
});

describe.skipIf(lacks("javac"))("Java", () => {
  const main = "public static void main(String... a) { System.out.println(3); }";

  test.each([
    ["any class name", `public final class Sum { ${main} }`],
    [
      "a package",
      `package a.b; /* public class Decoy { */ public class Sum { String s = "class X { void main("; ${main} }`,
    ],
    ["main in a second class", `public class Helper { Object o = Helper.class; } class 求和 { ${main} }`],
    ["main in a nested class", `class Outer { static class Inner { ${main} } }`],
    [
      "a byte-order mark and a GBK comment",
      Buffer.concat([Buffer.from("\uFEFF// "), Buffer.from([0xc7, 0xf3]), Buffer.from(`\r\nclass A { ${main} }`)]),
    ],
  ])("with %s", async (_, code) => {
    expect((await gradeText("my solution.java", code)).verdict).toBe("AC");
  });

  test("with no main method is CE", async () => {
    expect(await gradeText("a.java", "class A {}")).toMatchObject({
      verdict: "CE",
      message: expect.stringContaining("main method"),
    });
  });

  test("runs in 64 MB, and can use most of a larger limit for one array", async () => {
    expect((await gradeText("a.java", `class A { ${main} }`, { limits: { memoryBytes: 64 * MiB } })).verdict).toBe(
      "AC",
    );
    const code = java("int[] a = new int[48000000]; Arrays.fill(a, 3); System.out.println(a[99]);");
    expect((await gradeText("a.java", code)).verdict).toBe("AC");
  });
});
