// Verdicts of real programs that misbehave, or only seem to.
import { describe, expect, test } from "vitest";
import { MiB } from "../base/units.ts";
import { openSandbox } from "../sandbox/index.ts";
import { lacks } from "../testing/fixtures.ts";
import { gradeText } from "../testing/judging.ts";
import { causeIn } from "./last-words.ts";

const HEADERS = ["assert", "stdio", "stdlib", "string", "time", "unistd", "pthread"]
  .map((name) => `#include <${name}.h>\n`)
  .join("");
const c = (body, globals = "") => `${HEADERS}${globals}\nint main() { ${body}; return 0; }`;
const gradeC = (body, options = {}) => gradeText("a.c", c(body, options.globals), options);
const small = { memoryBytes: 64 * MiB };
const burn = (ms) => `while (clock() < ${ms} * (CLOCKS_PER_SEC / 1000)) for (volatile int i = 0; i < 9999; i++);`;
const numbered = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [
      [`${i}.in`, `${i}`],
      [`${i}.ans`, `${i}`],
    ]).flat(),
  );

describe.skipIf(lacks("gcc", "g++"))("memory", () => {
  test.each([
    [
      "slow growth",
      "for (int i = 0; i < 9999; i++) { volatile char *p = (char *)malloc(65536); for (int j = 0; j < 65536; j += 512) p[j] = 1; }",
      "",
    ],
    ["one huge vector", 'std::vector<int> v(100000000, 1); printf("%d", v[time(0) % 9])', "#include <vector>"],
    ["a touched global array", "for (int i = 0; i < 50000000; i += 99) big[i] = i", "volatile int big[50000000];"],
    [
      "a vector that the kernel refuses",
      'std::vector<char> v(1LL << 45); printf("%d", v[time(0) % 9])',
      "#include <vector>",
    ],
    ["an unchecked malloc that the kernel refuses", "*(volatile char *)malloc(1LL << 45) = 1", ""],
    [
      "endless recursion",
      "dive(0)",
      "int dive(int n) { volatile int a[9]; a[0] = n; return n < 0 ? 0 : dive(n + 1) + a[0]; }",
    ],
    [
      "a brief peak just before the end",
      'volatile char *p = (char *)malloc(66 << 20); for (int i = 0; i < 66 << 20; i += 999) p[i] = 1; puts("3"); fflush(stdout); _exit(0)',
      "",
    ],
  ])("MLE by %s", async (_, body, globals) => {
    expect((await gradeText("a.cpp", c(body, globals), { limits: small })).verdict).toBe("MLE");
  });

  test("peak memory is what the program touched", async () => {
    const { tests } = await gradeC(
      'volatile char *p = malloc(900 << 20); for (int i = 0; i < 40 << 20; i += 999) p[i] = 1; puts("3")',
      { limits: small },
    );
    expect(tests[0].verdict).toBe("AC");
    expect(tests[0].memoryBytes / MiB).toBeGreaterThan(39);
    expect(tests[0].memoryBytes / MiB).toBeLessThan(45);
  });

  test("an untouched global array counts only where the rules say so", async () => {
    const options = { globals: "volatile int big[50000000];", limits: small };
    expect((await gradeC('printf("%d", big[0] + 3)', options)).verdict).toBe("AC");
    const strict = await gradeC('printf("%d", big[0] + 3)', { ...options, problem: { countStaticMemory: true } });
    expect(strict).toMatchObject({ verdict: "MLE", message: expect.stringContaining("global arrays") });
  });

  test("streaming a huge input is not MLE", async () => {
    const tests = { "1.in": Buffer.alloc(80 * MiB, "7\n"), "1.ans": `${80 * MiB}` };
    const body = 'static char b[65536]; long n = 0, r; while ((r = read(0, b, sizeof b)) > 0) n += r; printf("%ld", n)';
    expect((await gradeC(body, { tests, limits: { memoryBytes: 16 * MiB } })).verdict).toBe("AC");
  });
});

describe.skipIf(lacks("gcc"))("crashes", () => {
  test.each([
    ["assert(time(0) < 0)", /SIGABRT.*Assertion `time\(0\) < 0' failed/],
    ["*(volatile int *)8 = 1", /SIGSEGV, invalid memory access/],
    ['puts("3"); exit(1)', /exited with status 1/],
    // Integer division by zero does not trap on arm64.
    ...(process.arch === "x64" ? [['volatile int zero = 0; printf("%d", 3 / zero)', /SIGFPE.*division by zero/]] : []),
  ])("%s is RE, with the cause in words", async (body, words) => {
    expect(await gradeC(body)).toMatchObject({ verdict: "RE", message: expect.stringMatching(words) });
  });
});

test.skipIf(lacks("python3"))("a thread that died is mentioned, though the status and the output decide", async () => {
  const code = "import threading\nthreading.Thread(target=lambda: 1 / 0).start()";
  const died = expect.stringContaining("a thread died of ZeroDivisionError");
  expect(await gradeText("a.py", code)).toMatchObject({ verdict: "WA", message: died });
  expect((await gradeText("a.py", `${code}\nprint(3)`)).verdict).toBe("AC");
});

test.each([
  [
    "fatal error: all goroutines are asleep - deadlock!\n\ngoroutine 1",
    "fatal error: all goroutines are asleep - deadlock!",
  ],
  ["Runtime error 200 at $0000000000401104\n", "Runtime error 200, division by zero"],
  ['Exception in thread "big stack" java.lang.StackOverflowError\n\tat A.f', "java.lang.StackOverflowError"],
  ["just debugging\n", undefined],
])("the cause in %j", (stderr, cause) => {
  expect(causeIn(stderr)).toBe(cause);
});

describe.skipIf(lacks("gcc"))("time", () => {
  const limits = { timeMs: 200 };

  test("a busy loop is TLE", async () => {
    const { tests } = await gradeC("for (volatile int i = 0;; i++)", { limits });
    expect(tests[0]).toMatchObject({ verdict: "TLE", message: "used more than 200 ms of CPU time" });
    expect(tests[0].cpuMs).toBeGreaterThan(200);
  });

  test("time is counted over all threads", async () => {
    const globals =
      "void *spin(void *p) { struct timespec t; do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); while (t.tv_nsec < 90000000); return p; }";
    const body =
      'pthread_t t[4]; for (int i = 0; i < 4; i++) pthread_create(t + i, 0, spin, 0); for (int i = 0; i < 4; i++) pthread_join(t[i], 0); puts("3")';
    expect((await gradeC(body, { limits, globals })).verdict).toBe("TLE");
  });

  test.each(["sleep(999)", "int p[2]; char b; pipe(p); read(p[0], &b, 1)"])(
    "%s is TLE, described as idle",
    async (body) => {
      expect(await gradeC(body, { limits })).toMatchObject({ verdict: "TLE", message: expect.stringMatching(/^idle/) });
    },
  );

  test("a program inside its limit is AC although it waits for a core most of the time", async () => {
    const crowded = await openSandbox({ jobs: 24 });
    const body = `int x; scanf("%d", &x); ${burn(140)} printf("%d", x)`;
    const grading = await gradeC(body, { tests: numbered(24), limits, on: crowded }).finally(() => crowded.close());
    expect(grading.score).toBe(100);
  });

  test("without the sandbox, elapsed time stands in, and the report has no figure that was not measured", async () => {
    const on = await openSandbox({ confined: false });
    const { tests } = await gradeC("for (volatile int i = 0;; i++)", { limits, on }).finally(() => on.close());
    expect(tests[0]).toMatchObject({ verdict: "TLE", cpuMs: null, memoryBytes: null });
  });
});

describe.skipIf(lacks("gcc"))("output", () => {
  test("printing for ever is OLE", async () => {
    const { verdict, tests } = await gradeC('for (;;) puts("again and again")');
    expect(verdict).toBe("OLE");
    expect(tests[0].evidence.output.totalBytes).toBeGreaterThan(64 * MiB);
  });

  test("an empty input is a file like any other", async () => {
    const code =
      '#include <stdio.h>\n#include <sys/mman.h>\nint main() { if (mmap(0, 99, PROT_READ, MAP_PRIVATE, 0, 0) != MAP_FAILED) puts("3"); }';
    expect((await gradeText("a.c", code, { tests: { "1.in": "", "1.ans": "3" } })).verdict).toBe("AC");
  });

  test("an answer that went to a file is pointed out", async () => {
    const { message } = await gradeC('freopen("a.out", "w", stdout); puts("3")');
    expect(message).toContain("it wrote to a.out, not to standard output");
  });

  test.skipIf(lacks("python3"))("also for a runtime that survives the failed write", async () => {
    const code = "import os\nwhile True:\n  try: os.write(1, b'x' * 65536)\n  except OSError: pass";
    expect((await gradeText("a.py", code, { limits: { outputBytes: MiB } })).verdict).toBe("OLE");
  });

  test("megabytes on stderr change nothing", async () => {
    const body = 'for (int i = 0; i < 300000; i++) fprintf(stderr, "debugging step %d\\n", i); puts("3")';
    expect((await gradeC(body, { limits: { outputBytes: MiB } })).verdict).toBe("AC");
  });

  test("a byte that is not text fails its own test alone, and previews stay valid text", async () => {
    const body =
      'int x; scanf("%d", &x); if (x == 1) { for (int i = 0; i < 999; i++) printf("好"); putchar(0xFF); } else printf("%d", x)';
    const { tests } = await gradeC(body, { tests: numbered(3) });
    expect(tests.map(({ verdict }) => verdict)).toEqual(["AC", "WA", "AC"]);
    expect(tests[1].evidence.output).toMatchObject({ text: expect.stringMatching(/^好+$/), cut: true });
  });

  test.each([
    ["CRLF", (text) => Buffer.from(text.replaceAll("\n", "\r\n"))],
    ["a byte-order mark", (text) => Buffer.from(`\uFEFF${text}`)],
    ["UTF-16", (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le")],
  ])("tests saved with %s reach the program clean, small or large", async (_, save) => {
    const [short, long] = ["a b\nc\n", "a line\n".repeat(99_999)];
    const tests = { "1.in": save(short), "1.ans": save(short), "2.in": save(long), "2.ans": save(long) };
    const problem = { checker: { kind: "builtin", comparison: { kind: "exact" } } };
    const body = "for (int ch; (ch = getchar()) != EOF;) putchar(ch == 10 || (ch >= 32 && ch < 127) ? ch : '?')";
    expect((await gradeC(body, { tests, problem })).verdict).toBe("AC");
  });

  test("binary data is left as it is", async () => {
    const tests = { "1.in": "\r\n\r\n", "1.ans": "4" };
    const body = 'int n = 0; while (getchar() != EOF) n++; printf("%d", n)';
    expect((await gradeC(body, { tests, problem: { binary: true } })).verdict).toBe("AC");
  });
});

describe.skipIf(lacks("gcc"))("named files", () => {
  const problem = { io: { input: "sum.in", output: "sum.out" } };
  const using = (output) =>
    `freopen("sum.in", "r", stdin); ${output}; int a, b; scanf("%d%d", &a, &b); printf("%d", a + b)`;

  test("are read and written", async () => {
    expect((await gradeC(using('freopen("sum.out", "w", stdout)'), { problem })).verdict).toBe("AC");
  });

  test.skipIf(lacks("javac"))("also through java.nio, which makes a socket pair", async () => {
    const code = `import java.nio.file.*; class A { public static void main(String[] a) throws Exception {
      Files.write(Paths.get("sum.out"), ("" + Files.readAllLines(Paths.get("sum.in")).get(0).length()).getBytes()); } }`;
    expect((await gradeText("a.java", code, { problem })).verdict).toBe("AC");
  });

  test.each([
    ['freopen("Sum.out", "w", stdout)', "it did not write sum.out; it wrote Sum.out"],
    ["", "it did not write sum.out; it printed to the screen"],
  ])("a missing one is explained", async (output, message) => {
    expect(await gradeC(using(output), { problem })).toMatchObject({ verdict: "WA", message });
  });
});

describe.skipIf(lacks("gcc"))("many tests", () => {
  const names = (from, to) => Array.from({ length: to - from }, (_, i) => `${from + i}`);

  test("give the same results with any number of slots", async () => {
    const subtasks = [
      { name: "a", points: 20, scoring: "all", tests: names(0, 100) },
      { name: "b", points: 30, scoring: "all", tests: names(90, 200) },
      { name: "c", points: 40, scoring: "sum", tests: names(200, 280) },
      { name: "d", points: 10, scoring: "all", tests: names(280, 300), requires: ["a"] },
    ];
    // The first failure in test order is the last to be found.
    const body =
      'int x; scanf("%d", &x); if (x == 40) usleep(300000); if (x == 41 || x == 250) return 1; printf("%d", x == 40 ? -1 : x)';
    const outcomes = [];
    for (const jobs of [1, 2, 7]) {
      const on = await openSandbox({ jobs });
      const grading = await gradeC(body, { tests: numbered(300), problem: { subtasks }, on }).finally(() => on.close());
      expect(grading).toMatchObject({ verdict: "WA", score: 69.5 });
      outcomes.push(grading.tests.map(({ verdict }) => verdict[0]).join(""));
    }
    const expected = `${"A".repeat(40)}W${"S".repeat(49)}${"A".repeat(160)}R${"A".repeat(29)}${"S".repeat(20)}`;
    expect(outcomes).toEqual([expected, expected, expected]);
  });

  test("`all` skips nothing", async () => {
    const subtasks = [{ name: "a", points: 100, scoring: "all", tests: names(0, 5) }];
    const { tests } = await gradeC('puts("3")', { tests: numbered(5), problem: { subtasks }, all: true });
    expect(tests.map(({ verdict }) => verdict)).toEqual(["WA", "WA", "WA", "AC", "WA"]);
  });

  test("can be cancelled", async () => {
    const stop = new AbortController();
    const body = 'int x; scanf("%d", &x); if (x) sleep(999); puts("0")';
    const grading = gradeC(body, {
      tests: numbered(9),
      signal: stop.signal,
      onEvent: ({ type }) => type === "tested" && stop.abort(),
    });
    await expect(grading).rejects.toThrow("aborted");
  });
});
