import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { dicast, folderWith, lacks } from "../../testing/fixtures.ts";
import { gradeText, SUM_TESTS } from "../../testing/judging.ts";
import { mayNeedSite } from "./python.ts";

test.each([
  "print(sum(map(int, input().split())))",
  "import sys, math\r\nfrom collections import (deque,\r\n  Counter)\r\ninput = sys.stdin.readline\r\nsys.exit(0)",
  "# coding: utf-8\n# important\nimport re, heapq as hq\nfrom collections.abc import Sequence\nre.compile('a')",
  "def main():\n    import heapq  # a heap\n    prefix = path = []",
])("site is not needed by %j", (code) => expect(mayNeedSite(Buffer.from(code))).toBe(false));

test.each([
  "exit()",
  "if True: quit(0)",
  "ｅxit()",
  "import numpy",
  "import math as m, numpy as np",
  "import collections\ncollections.abc.Sequence",
  "import math, numpy",
  "import math, \\\n numpy",
  "import math; import numpy",
  "from numpy import array",
  "from math import *; import numpy",
  "try: import numpy\nexcept: pass",
  "__import__('numpy')",
  "eval(input())",
  "getattr(__builtins__, 'ex' + 'it')()",
  "import sys\nprint(sys.prefix)",
  "import sys as system\nprint(system.prefix)",
])("site may be needed by %j", (code) => expect(mayNeedSite(Buffer.from(code))).toBe(true));

test.skipIf(lacks("python3")).each([
  ["exit", "print(3)\nexit()"],
  ["sys.exit", "import sys\nprint(3)\nsys.exit()"],
  [
    "every plain module",
    `import array, bisect, cmath, collections, copy, dataclasses, datetime, decimal, enum, fractions, functools, heapq
import io, itertools, json, math, operator, os, queue, random, re, statistics, string, sys, threading, time, typing
threading.Thread(target=lambda: print(3)).start()`,
  ],
])("a program with %s is accepted", async (_, code) => {
  expect((await gradeText("a.py", code)).verdict).toBe("AC");
});

test.skipIf(lacks("python3"))(
  "installed packages are loaded for the programs that use them, and no others",
  async () => {
    const venv = folderWith({});
    await execa("python3", ["-m", "venv", "--without-pip", venv]);
    const { stdout: packages } = await execa(join(venv, "bin/python3"), ["-c", "import sys; print(sys.path[-1])"]);
    writeFileSync(join(packages, "three.py"), "value = 3");
    writeFileSync(join(packages, "hook.pth"), "import os; os.environ['HOOKED'] = '1'");
    const cwd = folderWith({
      ...SUM_TESTS,
      "uses.py": "import os, three\nprint(three.value * int(os.environ['HOOKED']))",
      "plain.py": "import os\nprint(os.environ.get('HOOKED', 3))",
    });
    const env = { PATH: `${join(venv, "bin")}:${process.env.PATH}` };
    expect((await dicast(["grade", "uses.py", "plain.py"], { cwd, env })).exitCode).toBe(0);
  },
);
