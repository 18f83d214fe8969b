// Every language and the everyday commands, cold and warm, on small and large inputs. These have no targets: they are
// here so that anything out of line shows.
import { join } from "node:path";
import { execa } from "execa";
import { MiB } from "../base/units.ts";
import {
  type Benchmark,
  DICAST,
  firstAndAgain,
  onPath,
  peakMegabytes,
  race,
  timeCommand,
  writeFiles,
} from "./measure.ts";

const PROBLEMS = 100;
const JS_SUM = 'console.log(require("fs").readFileSync(0, "utf8").split(" ").reduce((sum, x) => sum + Number(x), 0));';
const PY_SUM = "print(sum(map(int, input().split())))";

/** The tool that it needs, the language, and a program that adds two numbers. */
const SUMS: readonly (readonly [string, string, string])[] = [
  ["gcc", "c", '#include <stdio.h>\nint main() { int a, b; scanf("%d%d", &a, &b); printf("%d", a + b); }'],
  [
    "g++",
    "cpp20",
    "#include <iostream>\n#include <vector>\n#include <algorithm>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }",
  ],
  ["node", "typescript", JS_SUM],
  ["node", "javascript", JS_SUM],
  ["python3", "python", PY_SUM],
  ["pypy3", "pypy", PY_SUM],
  [
    "javac",
    "java",
    "class A { public static void main(String[] x) { java.util.Scanner in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } }",
  ],
  [
    "rustc",
    "rust",
    'fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); println!("{}", s.split_whitespace().map(|x| x.parse::<i32>().unwrap()).sum::<i32>()); }',
  ],
  ["go", "go", 'package main\nimport "fmt"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }'],
  ["fpc", "pascal", "var a, b: longint; begin read(a, b); writeln(a + b) end."],
];

const COPY_C =
  "#include <unistd.h>\nchar b[65536]; int main() { for (long n; (n = read(0, b, sizeof b)) > 0;) write(1, b, n); }";

export const run: Benchmark = async (report, cwd) => {
  const env = { XDG_CACHE_HOME: join(cwd, "cache") };
  const dicast =
    (...args: string[]) =>
    (): Promise<number> =>
      timeCommand([...DICAST, ...args], { cwd, env });
  const show = (work: string, ours: number): void => report({ work, ours, unit: "ms" });
  async function coldAndWarm(work: string, ...args: string[]): Promise<void> {
    report(await firstAndAgain(work, dicast(...args)));
  }

  writeFiles(cwd, { "one/1.in": "1 2\n", "one/1.ans": "3\n" });
  let edits = 0;
  for (const [, language, code] of SUMS.filter(([tool]) => onPath(tool))) {
    const grade = dicast("grade", "one", "source.txt", "--lang", language);
    const edited = (): Promise<number> => {
      writeFiles(cwd, { "source.txt": code + "\n".repeat(++edits) });
      return grade();
    };
    show(`${language}, one test: first use of the language`, await edited());
    // Standard headers are precompiled once they have come up a few times.
    if (language === "cpp20") await race(4, edited);
    const [fresh, unchanged] = await race(5, edited, grade);
    show(`${language}, one test: new source`, fresh);
    show(`${language}, one test: same source`, unchanged);
  }

  const large = Buffer.alloc(200 * MiB, "123456789\n");
  const echo = "version: 1\ntitle: Echo\ntimeLimit: 9s\nmemoryLimit: 64MB\noutputLimit: 256MB\n";
  writeFiles(cwd, {
    "echo/problem.yaml": echo,
    "echo/testdata/kept/1.in": large,
    "echo/testdata/kept/1.ans": large,
    "copy.c": COPY_C,
  });
  await coldAndWarm("A test of 200 MB in and 200 MB out", "grade", "echo", "copy.c");
  report({
    work: "Peak memory of dicast on it",
    ours: await peakMegabytes(["grade", "echo", "copy.c"], { cwd, env }),
    unit: "MB",
  });

  await coldAndWarm("doctor", "doctor");
  await coldAndWarm("show puzzle", "show", "puzzle");
  await coldAndWarm("check", "check", "one/1.ans", "one/1.ans");
  show("new", await dicast("new", "p0")());
  await coldAndWarm("verify a new problem", "verify", "p0");
  show("export it as an ICPC zip", await dicast("export", "p0", "--format", "icpc", "-o", "p0.zip")());

  show("import that zip", await dicast("import", "p0.zip", "--id", "imported")());
  await coldAndWarm("grade on that zip", "grade", "p0.zip", "problems/p0/solutions/reference.ts");
  await coldAndWarm("stress, 100 cases", "stress", "p0", "problems/p0/solutions/reference.ts", "--cases", "100");

  const ids = Array.from({ length: PROBLEMS }, (_, index) => `p${index}`);
  for (const id of ids.slice(1)) {
    await execa("cp", ["-r", "problems/p0", `problems/${id}`], { cwd });
    writeFiles(cwd, { [`testdata/${id}/samples/1.in`]: "2\n1 2\n" });
  }
  await coldAndWarm(`list, ${PROBLEMS} problems`, "list");
  await coldAndWarm(`generate, ${PROBLEMS} problems`, "generate");
  show(`contest init, ${PROBLEMS} problems`, await dicast("contest", "init", "big", "--problems", ids.join())());
  // It verifies each problem, so a hundred would take minutes.
  await dicast("contest", "init", "usual", "--problems", ids.slice(0, 10).join())();
  show("contest check, 10 problems", await dicast("contest", "check", "usual")());
};
