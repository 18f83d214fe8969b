import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { cacheRoot } from "../base/cache.ts";
import { dicast, folderWith, lacks } from "../testing/fixtures.ts";
import { gradeText, SUM_TESTS, sandbox } from "../testing/judging.ts";
import { compile } from "./compile.ts";
import { COMPILE_LIMITS, compileSteps } from "./compiler-run.ts";
import { leadingHeaders } from "./drivers/c-precompiled.ts";
import { readSource } from "./source.ts";
import { pickLanguage } from "./table.ts";
import { findToolchain } from "./toolchain.ts";

const printThree = '#include <cstdio>\nint main() { printf("%d", THREE); }';

describe.skipIf(lacks("g++"))("C++", () => {
  test("as students write it", async () => {
    const code = Buffer.concat([
      Buffer.from("\uFEFF// "),
      Buffer.from([0xc7, 0xf3, 0xba, 0xcd]),
      Buffer.from(`\r\n#include<cstdio>\r\n#include<cstdlib>\r\nint main() {\r\n#ifndef ONLINE_JUDGE\r\nfreopen("in.txt", "r", stdin);\r\n#endif\r
        int a, b; scanf("%d%d", &a, &b); register int sum = a + b; printf("%d", sum); system("pause"); }\r\n`),
    ]);
    expect((await gradeText("a.cpp", code)).verdict).toBe("AC");
  });

  test.each([
    ["size", "cpp14"],
    ["hash", "cpp98"],
    ["move", "cpp98"],
  ])("a global named %s is CE, noting that it compiles as %s", async (name, standard) => {
    const code = `#include <string>\nusing namespace std;\nint ${name};\nint main() { ${name} = 1; }`;
    expect(await gradeText("a.cpp", code)).toMatchObject({
      verdict: "CE",
      compilesAs: standard,
      message: expect.stringContaining(standard),
    });
  });

  test("a global named y1 is CE, and no standard is named when none would do", async () => {
    const grading = await gradeText("a.cpp", "#include <math.h>\nint y1;\nint main() {}");
    expect(grading).toMatchObject({
      verdict: "CE",
      compilesAs: undefined,
      message: expect.stringMatching(/a\.cpp:2.*y1/),
    });
  });

  test.each([
    ["an endless device", '#include "/dev/zero"', /memory limit of 2 GB/],
    [
      "a huge initialised array",
      "int big[200000000] = {1}; int main(int n, char **) { return big[n]; }",
      /128 MB on the program's size/,
    ],
  ])("%s is CE naming the limit, and the next source is judged", async (_, code, limit) => {
    expect(await gradeText("a.cpp", code)).toMatchObject({ verdict: "CE", message: expect.stringMatching(limit) });
    expect((await gradeText("a.cpp", printThree.replace("THREE", "3"))).verdict).toBe("AC");
  });

  test("templates that never end are stopped at the compiler's time limit, and that is not cached", async () => {
    const code = `template <int N, class T> struct A { enum { v = A<N - 1, A<N, T> *>::v + A<N - 1, A<N, T> **>::v }; };
      template <class T> struct A<0, T> { enum { v = 0 }; };
      int main() { return A<40, int>::v; }`;
    const toolchain = await findToolchain(await pickLanguage({ name: "a.cpp" }));
    const call = { toolchain, argv: [toolchain.tool, "a.cpp"], folder: folderWith({ "a.cpp": code }) };
    const result = await compileSteps(sandbox, [{ ...call, limits: { ...COMPILE_LIMITS, cpuMs: 500 } }]);
    expect(result).toMatchObject({ ok: false, limit: "time limit of 500 ms", transient: true });
  });

  test("a flood of template errors is cut short", async () => {
    const code = "template <int N> struct A { typename A<N + 1>::x a; typename A<N + 2>::y b; }; A<0> a;";
    const { verdict, compileLog } = await gradeText("a.cpp", code);
    expect([verdict, compileLog.length < 70_000]).toEqual(["CE", true]);
  });

  test("the compiler reads neither answers nor other submissions", async () => {
    const folder = folderWith({ "me/1.ans": "3", "me/other.cpp": "3", "secret.h": "3" });
    symlinkSync(join(folder, "me/1.ans"), join(folder, "me/link.h"));
    for (const path of [
      "1.ans",
      "other.cpp",
      "../secret.h",
      "link.h",
      join(folder, "me/1.ans"),
      join(folder, "secret.h"),
    ]) {
      const code = printThree.replace("THREE", `\n#include "${path}"\n`);
      expect((await gradeText("a.cpp", code, { source: { folder: join(folder, "me") } })).verdict).toBe("CE");
    }
    const embedding = `asm(".incbin \\"${join(folder, "me/1.ans")}\\""); int main() {}`;
    expect((await gradeText("a.cpp", embedding)).verdict).toBe("CE");
  });

  test("a change to a local header, even an indirect one, is noticed", async () => {
    const folder = folderWith({
      "src/lib/outer.h": '#include "../../common/inner.hpp"',
      "common/inner.hpp": "#define THREE 3",
    });
    const options = { source: { folder: join(folder, "src") }, build: { includeFolders: [join(folder, "common")] } };
    const code = `#include "lib/outer.h"\n${printThree}`;
    expect((await gradeText("a.cpp", code, options)).verdict).toBe("AC");
    writeFileSync(join(folder, "common/inner.hpp"), "#define THREE 4");
    expect((await gradeText("a.cpp", code, options)).verdict).toBe("WA");
  });

  test("a change of flags is noticed", async () => {
    const code = `#ifdef ONLINE_JUDGE\n#define THREE 3\n#else\n#define THREE 4\n#endif\n${printThree}`;
    expect((await gradeText("a.cpp", code)).verdict).toBe("AC");
    expect((await gradeText("a.cpp", code, { build: { onlineJudge: false } })).verdict).toBe("WA");
  });

  test("the precompiled header is made, and changes no program's meaning", async () => {
    const plain = "#include <bits/stdc++.h>\nint main() { std::cout << std::string(3, 'x').size(); }";
    // The compiler would warn if it had to pass the header over.
    expect(await gradeText("a.cpp", plain)).toMatchObject({ verdict: "AC", compileLog: "" });
    const kept = join(cacheRoot(), "precompiled");
    expect(readdirSync(kept).some((key) => existsSync(join(kept, key, "prelude.h.gch")))).toBe(true);
    const withMacro = "#define NDEBUG\n#include <bits/stdc++.h>\nint main() { assert(false); std::cout << 3; }";
    expect((await gradeText("a.cpp", withMacro)).verdict).toBe("AC");
    expect((await gradeText("a.cpp", "#include <cstdio>\nint main() { std::vector<int> v; }")).verdict).toBe("CE");
  });

  test("sanitizers name the line of an overflow", async () => {
    const code = "#include <cstdlib>\nint main() { int *a = (int *)malloc(8);\nreturn a[2]; }";
    const { tests } = await gradeText("a.cpp", code, { build: { sanitize: true } });
    expect(tests[0].evidence.stderr).toMatch(/heap-buffer-overflow[\s\S]*a\.cpp:3/);
  });

  test("a folder is one program", async () => {
    const folder = folderWith({
      "three.cpp": "int three() { return 3; }",
      "run.cpp": `int three();\n${printThree.replace("THREE", "three()")}`,
    });
    expect((await compile(sandbox, readSource(folder))).ok).toBe(true);
  });
});

test.each([
  ["// x\n/* y */ #include <bits/stdc++.h>\n#include <x>", ["bits/stdc++.h"]],
  ["#include<cstdio>\r\n#include <vector>\r\n# include <iostream>\r\nint x;\n#include <map>", ["iostream", "vector"]],
  ["#define int long long\n#include <bits/stdc++.h>", []],
  ['#pragma GCC optimize("O3")\n#include <bits/stdc++.h>', []],
  ['#include "mine.h"\n#include <bits/stdc++.h>', []],
  ["// continued \\\n#include <bits/stdc++.h>", []],
  ["/* #include <bits/stdc++.h> */", []],
  ["#include <windows.h>\n#include <iostream>", []],
])("the headers that may be precompiled for %j are %j", (code, headers) => {
  expect(leadingHeaders(Buffer.from(code))).toEqual(headers);
});

test("a script cannot import an answer", async () => {
  const folder = folderWith({ "answer.json": "3" });
  for (const path of ["./answer.json", join(folder, "answer.json")]) {
    const code = `import answer from ${JSON.stringify(path)}; console.log(answer);`;
    expect((await gradeText("a.ts", code, { source: { folder } })).verdict).toBe("RE");
  }
});

describe("toolchains", () => {
  const executable = (folder, name) => chmodSync(join(folder, name), 0o755);

  test.skipIf(lacks("python3"))(
    "a version manager's shim is seen through, and a switch of version is noticed",
    async () => {
      const home = folderWith({ "shims/python3": '#!/bin/sh\nexec "$(cat .python-version)/bin/python3" "$@"\n' });
      executable(home, "shims/python3");
      for (const version of ["three", "four"])
        await execa("python3", ["-m", "venv", "--without-pip", join(home, version)]);
      const cwd = folderWith({ ...SUM_TESTS, "a.py": "import sys\nprint(3 if sys.prefix.endswith('three') else 4)" });
      const env = { PATH: `${join(home, "shims")}:${process.env.PATH}`, HOME: home };
      for (const [version, exitCode] of [
        ["three", 0],
        ["four", 1],
      ]) {
        writeFileSync(join(cwd, ".python-version"), join(home, version));
        expect((await dicast(["grade", "a.py"], { cwd, env })).exitCode).toBe(exitCode);
      }
    },
  );

  test("a Node that lives in the home folder, as nvm's does, runs solutions and hides the rest of that folder", async () => {
    const home = folderWith({ ".nvm/versions/node/v20/bin/node": readFileSync(process.execPath), ".nvm/secret": "3" });
    executable(home, ".nvm/versions/node/v20/bin/node");
    // Some builds of Node keep most of themselves in a library.
    symlinkSync(join(process.execPath, "../../lib"), join(home, ".nvm/versions/node/v20/lib"));
    const code = `try { require("fs").readFileSync("${home}/.nvm/secret"); } catch { console.log(process.execPath.includes(".nvm") ? 3 : 0); }`;
    const cwd = folderWith({ ...SUM_TESTS, "a.js": code });
    const node = join(home, ".nvm/versions/node/v20/bin/node");
    const { stdout } = await execa(node, [join(import.meta.dirname, "../../dist/dicast.cjs"), "grade", "a.js"], {
      cwd,
      env: { HOME: home },
    });
    expect(stdout).toContain("AC Accepted");
  });

  test("the user's table adds a language, and a replaced tool is noticed", async () => {
    const config = folderWith({
      "dicast/languages.yaml": `languages:
  shout:
    extensions: [.shout]
    toolchain: { find: [shoutc], reads: [/bin, /usr/bin] }
    compile: [["{tool}", "{source}"]]
    run: [/bin/cat, "{program}/made"]`,
      "bin/shoutc": '#!/bin/sh\n[ "$1" = --version ] || cat "$1" > made\n',
    });
    executable(config, "bin/shoutc");
    const options = {
      cwd: folderWith({ ...SUM_TESTS, "a.shout": "3" }),
      env: { XDG_CONFIG_HOME: config, PATH: `${join(config, "bin")}:${process.env.PATH}` },
    };
    expect((await dicast(["grade", "a.shout"], options)).exitCode).toBe(0);
    writeFileSync(join(config, "bin/shoutc"), '#!/bin/sh\n[ "$1" = --version ] || echo changed > made\n');
    expect((await dicast(["grade", "a.shout"], options)).exitCode).toBe(1);
  });
});
