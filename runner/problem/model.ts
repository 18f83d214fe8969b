import type { Comparison } from "../../checkers/comparison.ts";
import type { Content } from "../base/content.ts";
import type { Verdict } from "../base/verdict.ts";
import type { Authoring } from "./authoring.ts";

/** The one model that every format is read into. It is plain data; paths are absolute. */
export interface Problem {
  readonly id: string;
  readonly title: string;
  readonly format: "dicast" | "loose" | "icpc" | "polygon" | "hydro" | "luogu" | "lemon";
  readonly folder: string;
  readonly statements: readonly Statement[];
  readonly limits: Limits;
  /** What the problem did not say and was given a default, so that the report can say so. */
  readonly assumed?: readonly ("time" | "memory" | "checker")[];
  /** The time limit is to be worked out from the accepted solutions; until then `limits.timeMs` is a ceiling. */
  readonly derivedTime?: DerivedTime;
  /** Files in the working folder that stand for standard input and output. */
  readonly io?: { readonly input?: string; readonly output?: string };
  /** Tests reach the program exactly as stored, with no change to line ends or encoding. */
  readonly binary?: boolean;
  /** Global arrays count as memory even where they are never touched, as under NOI rules. */
  readonly countStaticMemory?: boolean;
  /** Absent only when an interactor alone decides. */
  readonly checker?: Checker;
  readonly interactor?: CustomJudge;
  /** The most times that a solution is run on one test. The checker or interactor asks for each further pass. */
  readonly passes?: number;
  /** What is submitted is the outputs, one for each test. */
  readonly outputOnly?: boolean;
  /** Files that are compiled with a solution, by language family. When there are any, other families are refused. */
  readonly graders?: Readonly<Record<string, Grader>>;
  /** A family without a grader is compiled alone, and not refused. */
  readonly gradersOptional?: boolean;
  /** The only language families that may be submitted. */
  readonly families?: readonly string[];
  /** In judging order. */
  readonly tests: readonly Test[];
  /** Each test is in one or more. A problem without subtasks has a single one. */
  readonly subtasks: readonly Subtask[];
  readonly validators: readonly Validator[];
  readonly solutions: readonly DeclaredSolution[];
  /** The TypeScript of a problem in our own format. */
  readonly authoring?: Authoring;
  /** What a package holds that was left unused or had to be guessed, one sentence each, for its maintainer. */
  readonly notes?: readonly string[];
}

/** The limit is the slowest run times the multiplier, rounded up to the resolution. */
export interface DerivedTime {
  readonly multiplier: number;
  readonly resolutionMs: number;
  /** The declared solutions whose runs count: on the named tests, or on all. */
  readonly from: readonly { readonly solution: string; readonly tests?: readonly string[] }[];
}

export interface Statement {
  /** `en`, `zh`... */
  readonly language: string;
  readonly type: "markdown" | "html" | "tex" | "pdf" | "text";
  readonly path: string;
}

export interface Limits {
  readonly timeMs: number;
  readonly memoryBytes: number;
  readonly outputBytes: number;
}

/** One of the problem's own programs: a source file, or a folder of them. */
export interface JuryProgram {
  readonly path: string;
  readonly language?: string;
  readonly includeFolders?: readonly string[];
  readonly args?: readonly string[];
  /** In a folder, the file that holds the entry point. */
  readonly entry?: string;
  /** CPU time for one run of a checker, interactor, validator or generator. */
  readonly timeMs?: number;
}

export type CustomJudge =
  /** A TypeScript function, called in the problem's long-lived host. */
  | { readonly kind: "module"; readonly path: string }
  /** A program that speaks another judge's protocol, which is a key of `PROTOCOLS` in checkers/. */
  | {
      readonly kind: "program";
      readonly protocol: string;
      readonly program: JuryProgram;
      /** Further checkers, all of which must accept too. */
      readonly others?: readonly JuryProgram[];
      /** Put in its working folder. */
      readonly files?: readonly string[];
    };

export type Checker = { readonly kind: "builtin"; readonly comparison: Comparison } | CustomJudge;

export interface Grader {
  readonly files: readonly string[];
  /** The name of the file that holds the entry point, where the language has to be told. */
  readonly entry?: string;
  /** The name under which the other files expect the solution. */
  readonly solutionName?: string;
}

/** Something to run a program on: a problem's test, or a case that was made up a moment ago. */
export interface Case {
  readonly name: string;
  readonly input: Content;
  /** Without one, a built-in checker accepts any output, which leaves crashes and limits to judge. */
  readonly answer?: Content;
  /** Its data and the checker's messages may be shown to contestants. */
  readonly sample?: boolean;
  readonly limits?: Partial<Limits>;
  /** In place of the problem's. */
  readonly checker?: Checker;
  /** Further arguments for a checker or interactor program. */
  readonly judgeArgs?: readonly string[];
  /** Arguments for the solution. */
  readonly args?: readonly string[];
  /** Put in the solution's working folder, by plain file name. */
  readonly files?: Readonly<Record<string, Content>>;
  /** What a checker that awards points, not a share, counts them out of. */
  readonly fullScore?: number;
}

export interface Test extends Case {
  readonly input: { readonly path: string };
  readonly answer?: { readonly path: string };
  /** Further arguments for validator programs. */
  readonly validatorArgs?: readonly string[];
}

export interface Subtask {
  readonly name: string;
  readonly points: number;
  /** `all`: nothing unless every test is AC. `min`, `max`: by the worst or best test. `sum`: each test has a share. */
  readonly scoring: "all" | "min" | "max" | "sum";
  /** Names of tests, in judging order. */
  readonly tests: readonly string[];
  /** For `sum`, each test's relative worth, in the order of `tests`. They are equal unless given. */
  readonly weights?: readonly number[];
  /** For `sum`: tests after the first that is neither AC nor PA earn nothing. */
  readonly stopAtFailure?: boolean;
  /** Earlier subtasks in which every test must be AC for this one to count. */
  readonly requires?: readonly string[];
}

export interface Validator {
  readonly program: JuryProgram;
  /** The exit status that means "valid": 0, or 42 in ICPC packages. */
  readonly validStatus: number;
  /** Arguments for this validator alone, by test name. They follow the test's `validatorArgs`. */
  readonly testArgs?: Readonly<Record<string, readonly string[]>>;
}

/** A solution that comes with the problem, and the result that its author expects. */
export interface DeclaredSolution extends JuryProgram {
  /** Relative to the problem's folder. */
  readonly name: string;
  /** The reference's output is the answer. A brute force is right, but only fast enough on small tests. */
  readonly role?: "reference" | "brute";
  readonly expected: readonly Expectation[];
}

export interface Expectation {
  /** Names of the tests that this is about; all of them when absent. */
  readonly tests?: readonly string[];
  /** The first test that is not AC gets one of these; with none, AC is one of these. Later tests do not matter. */
  readonly verdict?: readonly Verdict[];
  /** Every test gets one of these. */
  readonly permitted?: readonly Verdict[];
  /** At least one test gets one of these. */
  readonly required?: readonly Verdict[];
  /** Bounds on the score, both included: of `subtask` if that is given, else of the whole. */
  readonly score?: readonly [number, number];
  readonly subtask?: string;
  /** Some test's message contains this. */
  readonly message?: string;
}
