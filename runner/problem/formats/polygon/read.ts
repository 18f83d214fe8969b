import { basename, dirname, join, relative } from "node:path";
import { standardChecker } from "../../../../checkers/protocols/testlib.ts";
import { DicastError } from "../../../base/errors.ts";
import { readText } from "../../../base/text.ts";
import type { Verdict } from "../../../base/verdict.ts";
import type { Sandbox } from "../../../sandbox/run.ts";
import type { Checker, DeclaredSolution, Expectation, Grader, JuryProgram, Problem, Test } from "../../model.ts";
import { DEFAULT_OUTPUT_BYTES } from "../assemble.ts";
import { namedFile, namedPath, plainName, statementAt, unsupported } from "../files.ts";
import type { PackageOptions } from "../read.ts";
import { withAllTests } from "./generate.ts";
import { type Manifest, readManifest, type SourceFile } from "./manifest.ts";
import { subtasksOf } from "./scoring.ts";

const failsWith = (...required: Verdict[]): Expectation => ({ permitted: ["AC", ...required], required });
const TAGS = new Map<string, Expectation>([
  ["main", { permitted: ["AC"] }],
  ["accepted", { permitted: ["AC"] }],
  ["wrong-answer", failsWith("WA", "PA")],
  ["presentation-error", failsWith("WA")],
  ["time-limit-exceeded", failsWith("TLE")],
  ["memory-limit-exceeded", failsWith("MLE")],
  ["time-limit-exceeded-or-memory-limit-exceeded", failsWith("TLE", "MLE")],
  ["time-limit-exceeded-or-accepted", { permitted: ["AC", "TLE"] }],
  ["rejected", { verdict: ["PA", "WA", "TLE", "MLE", "OLE", "RE"] }],
  ["failed", { verdict: ["PA", "WA", "TLE", "MLE", "OLE", "RE", "JE"] }],
]);

const STATEMENT_LANGUAGES = new Map(
  Object.entries({ english: "en", russian: "ru", chinese: "zh", ukrainian: "uk", spanish: "es", portuguese: "pt" }),
);

export async function readPolygonProblem(sandbox: Sandbox, folder: string, options: PackageOptions): Promise<Problem> {
  const manifest = readManifest(join(folder, "problem.xml"));
  const { path, names, interactor } = manifest;
  if (manifest["run-count"] !== 1) throw unsupported(path, "solutions that are run twice (run-count)");
  const resourceFolders = manifest.resources.map((resource) => dirname(namedPath(folder, resource.path, path)));
  const includeFolders = [...new Set([...resourceFolders, ...(options.includeFolders ?? [])])];
  const program = ({ path: name, type }: SourceFile): JuryProgram => {
    const language = languageOf(type);
    return { path: namedFile(folder, name, path), includeFolders, ...(language && { language }) };
  };
  const protocol = manifest["treat-points-from-checker-as-percent"] ? "testlib-percent" : "testlib-points";
  const checker = checkerOf(manifest, protocol, program);
  const tests = testsOf(manifest, folder, checker);
  const notes = manifest.otherTestsets.map((name) => `The testset "${name}" is not used: only "tests" is.`);
  const io = {
    ...(!["", "stdin"].includes(manifest["input-file"]) && { input: plainName(manifest["input-file"], path) }),
    ...(!["", "stdout"].includes(manifest["output-file"]) && { output: plainName(manifest["output-file"], path) }),
  };
  const id = plainName(manifest["short-name"] || basename(folder), path);
  const problem: Problem = {
    id,
    title: (names.find(({ language }) => language === "english") ?? names[0])?.value ?? id,
    format: "polygon",
    folder,
    statements: manifest.statements.flatMap(({ language, path: name }) =>
      statementAt(namedPath(folder, name, path), STATEMENT_LANGUAGES.get(language) ?? language),
    ),
    limits: {
      timeMs: manifest["time-limit"],
      memoryBytes: manifest["memory-limit"],
      outputBytes: DEFAULT_OUTPUT_BYTES,
    },
    ...(Object.keys(io).length > 0 && { io }),
    checker,
    ...(interactor && { interactor: { kind: "program", protocol, program: program(interactor) } }),
    ...gradersOf(manifest, folder),
    tests,
    subtasks: subtasksOf(manifest, tests),
    validators: manifest.validators.map((source) => ({ program: program(source), validStatus: 0 })),
    solutions: manifest.solutions.flatMap(({ tag, source, extraTags }): DeclaredSolution[] => {
      const expectation = TAGS.get(tag);
      if (!expectation) {
        notes.push(`${source.path} is not run: its tag is "${tag}".`);
        return [];
      }
      if (extraTags > 0) notes.push(`The tags that ${source.path} has for single groups are not checked.`);
      const solution = program(source);
      const name = relative(folder, solution.path);
      return [{ ...solution, name, expected: [expectation], ...(tag === "main" && { role: "reference" }) }];
    }),
    notes,
  };
  return options.tests === false
    ? problem
    : withAllTests(sandbox, problem, manifest, manifest.executables.map(program));
}

/** Where Polygon's compiler says more than the extension does. */
function languageOf(type: string): string | undefined {
  if (/^python\.(pypy)?2/.test(type)) return "python2";
  if (type.startsWith("python.pypy")) return "pypy";
  const standard = /^cpp\..*\+\+(11|14|17|20|23)/.exec(type)?.[1];
  return standard && `cpp${standard}`;
}

function checkerOf(
  { checker, path }: Manifest,
  protocol: string,
  program: (source: SourceFile) => JuryProgram,
): Checker {
  const comparison = standardChecker(/^std::(\w+)\.cpp$/.exec(checker?.name ?? "")?.[1] ?? "");
  if (comparison) return { kind: "builtin", comparison };
  if (!checker?.source) throw new DicastError(`${path} names no checker`);
  return { kind: "program", protocol, program: program(checker.source) };
}

function testsOf(manifest: Manifest, folder: string, checker: Checker): Test[] {
  const { path, tests, "test-count": count = tests.length } = manifest;
  if (tests.length !== count || count === 0) {
    throw new DicastError(`${path}: test-count is ${count}, and ${tests.length} tests are listed`);
  }
  const numbered = (pattern: string, number: number): { path: string } => {
    const name = pattern.replace(/%(?:0(\d))?d/, (_, width = 0) => String(number).padStart(Number(width), "0"));
    if (name === pattern) throw new DicastError(`${path}: the pattern "${pattern}" has no place for a number`);
    return { path: namedPath(folder, name, path) };
  };
  // Older copies of testlib.h would take these arguments for the name of a report.
  const asksForGroup =
    checker.kind === "program" && /\bchecker\.(group|testset)\(/.test(readText(checker.program.path));
  return tests.map(({ sample, group, points }, index) => {
    const args = ["--testset", "tests", ...(group === undefined ? [] : ["--group", group])];
    return {
      name: String(index + 1),
      input: numbered(manifest["input-path-pattern"], index + 1),
      answer: numbered(manifest["answer-path-pattern"], index + 1),
      validatorArgs: args,
      ...(asksForGroup && { judgeArgs: args }),
      ...(sample && { sample }),
      ...(points !== undefined && { fullScore: points }),
    };
  });
}

/** Resources that are compiled with each solution. */
function gradersOf({ resources, path }: Manifest, folder: string): { graders?: Record<string, Grader> } {
  const linked = resources.filter(({ assets }) => assets.includes("solution"));
  const other = linked.find((resource) => !resource["for-types"].startsWith("cpp"));
  if (other) throw unsupported(path, `the grader ${other.path}: only those for C++`);
  const files = linked.map((resource) => namedFile(folder, resource.path, path));
  return files.length > 0 ? { graders: { cpp: { files } } } : {};
}
