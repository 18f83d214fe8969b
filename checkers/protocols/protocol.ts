import type { Check } from "../comparison.ts";

/** The names under which a checker or interactor program finds the files of one test. */
export interface Paths {
  readonly input: string;
  readonly answer: string;
  /** For an interactor: where it may write for the checker. */
  readonly output: string;
}

/** How to start the program. It runs in a folder of its own, in which relative names lie. */
export interface Call {
  readonly args: readonly string[];
  /** An interactor that is given this gets the conversation as the two named pipes of `PIPE_NAMES`. */
  readonly stdin?: "input" | "output";
}

export const PIPE_NAMES = { fromSolution: "from-solution", toSolution: "to-solution" } as const;

/** What a program that ended by itself left behind. */
export interface Outcome {
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
  /** Those of the protocol's `reports` that it wrote. */
  readonly files: Readonly<Record<string, string | undefined>>;
}

/** One judge's way of calling a checker, and of reading its result. `fullScore` is what the test is worth. */
export interface Protocol {
  check(paths: Paths, fullScore: number | undefined): Call;
  interact?(paths: Paths): Call;
  read(outcome: Outcome, fullScore: number | undefined): Check;
  /** Files in the working folder that `read` looks at. */
  readonly reports?: readonly string[];
  /** The program opens these names in its working folder, whatever its arguments. */
  readonly fixedPaths?: Paths;
  /** The file in which it leaves the input of a further pass. */
  readonly nextPass?: string;
  /** An interactor's `output` goes to the checker. */
  readonly handsOver?: boolean;
}

export function accepted(message: string): Check {
  return { verdict: "AC", credit: 1, message: message.trim() };
}

export function rejected(message: string): Check {
  return { verdict: "WA", credit: 0, message: message.trim() || "rejected, with no reason given" };
}

/** `what` continues a sentence that starts with the program's role. */
export function fault(what: string, message = ""): Check {
  return { verdict: "JE", credit: 0, message: message.trim() ? `${what}: ${message.trim()}` : what };
}

export function wrongStatus({ status }: Outcome, expected: string, message: string): Check {
  return fault(`exited with status ${status}, not ${expected}`, message);
}

const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** Programs print a third of 100 as 33.333333 or 33.333334. */
const ROUNDING = 1e-6;

/** The result of awarding `text` out of `maximum`. */
export function scored(text: string, maximum: number | undefined, message: string): Check {
  const score = text.trim();
  if (!DECIMAL.test(score)) return fault(`gave the score "${score.slice(0, 40)}", which is not a number`, message);
  if (maximum === undefined) return fault(`awarded ${score} points on a test that has no points of its own`, message);
  const points = Number(score);
  const slack = ROUNDING * Math.max(maximum, 1);
  if (points < 0 || points > maximum + slack) return fault(`awarded ${score} out of ${maximum}`, message);
  if (points >= maximum - slack) return accepted(message);
  if (points === 0) return rejected(message);
  return { verdict: "PA", credit: points / maximum, message: message.trim() || `${score} out of ${maximum}` };
}

export function firstWord(text: string): string {
  return text.trimStart().split(/\s/, 1)[0];
}

export function isNumber(text: string): boolean {
  return DECIMAL.test(text.trim());
}
