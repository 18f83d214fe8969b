// Pairs inputs with answers by their names, in the ways that judges and people name them.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { DicastError } from "../base/errors.ts";
import { compareLexically, naturalKey } from "../base/text.ts";
import type { Test } from "./model.ts";

const MAX_DEPTH = 4;
const MAX_FILES = 500_000;
const ANSWER_ENDINGS = [".ans", ".out", ".ans.txt", ".out.txt", ".output", ".a", ".ok", ".sol", ".expected"];
const INPUT_WORDS = /(?:(?<![a-z])in|in(?=put))(put)?(s?)(?![a-z])/g;
/** Beside an answer, a file called output is what some program printed. */
const ANSWER_WORDS = ["ans$2", "answer$2", "expected", "expected_out$1$2", "out$1$2"];

interface Naming {
  readonly name: string;
  /** Lower-case paths at which the answer may be, the likeliest first. */
  readonly answers: readonly string[];
  /** The name leaves no doubt that this is an input, so a missing answer is an error. */
  readonly certain: boolean;
}

function naming(path: string): Naming | undefined {
  const lower = path.toLowerCase();
  const [, stem, ending, number] = /^(.*?)(\.in(?:p|put|(\d+[a-z]?))?(?:\.txt)?|\.txt|\.dat)?$/s.exec(lower) ?? [];
  const name = path.slice(0, stem.length) + (number ?? "");
  if (number) return { name, answers: [".ou", ".out", ".ans"].map((answer) => stem + answer + number), certain: true };
  const twins = ANSWER_WORDS.map((word) => stem.replace(INPUT_WORDS, word)).filter((twin) => twin !== stem);
  const answers = [stem, ...twins].flatMap((base) => ANSWER_ENDINGS.map((answer) => base + answer));
  const isIn = ending?.startsWith(".in") ?? false;
  if (!ending && /\.[^./]*[a-z][^./]*$/.test(lower)) return undefined;
  // A program with no extension has an a.out beside it more often than an answer.
  if (!ending && !/\d$/.test(stem)) return undefined;
  const certain = isIn || (ending === ".txt" && /(^|\/)input_?\d+$/.test(stem));
  return { name, answers: [...answers, ...twins.map((twin) => twin + (ending ?? ""))], certain };
}

function filesIn(folder: string, depth: number, prefix = "", found: string[] = []): string[] {
  for (const entry of readdirSync(join(folder, prefix), { withFileTypes: true })) {
    if (/^\.|~$|^__MACOSX$|^node_modules$|\.stress$/.test(entry.name)) continue;
    const kind = entry.isSymbolicLink() ? statSync(join(folder, prefix, entry.name), { throwIfNoEntry: false }) : entry;
    if (kind?.isDirectory() && depth > 0) filesIn(folder, depth - 1, `${prefix}${entry.name}/`, found);
    // A link that leads nowhere is kept, so that it is reported and not silently left out.
    else if (!kind || kind.isFile()) found.push(prefix + entry.name);
    if (found.length > MAX_FILES) throw new DicastError(`${folder} holds more than ${MAX_FILES} files`);
  }
  return found;
}

function seriesOf(input: string): string {
  return input.toLowerCase().replace(/\d+/g, "0");
}

function noAnswer(path: string, { name }: Naming): DicastError {
  return new DicastError(`the input ${path} has no answer`, `Put the answer in ${name}.ans or ${name}.out beside it.`);
}

export interface PairOptions {
  /** How many levels of folders to look into. */
  readonly depth?: number;
  /** Chooses among inputs, by relative path. */
  readonly only?: (input: string) => boolean;
}

/** The tests in a folder, in natural order. An input with no answer is an error. */
export function pairTests(folder: string, { depth = MAX_DEPTH, only = () => true }: PairOptions = {}): Test[] {
  const files = filesIn(folder, depth);
  const exact = new Set(files);
  const folded = new Map(files.map((path) => [path.toLowerCase(), path]));
  const base = join(folder, "/");
  const tests = new Map<string, Test>();
  const unpaired = new Map<string, Naming>();
  const series = new Set<string>();
  for (const input of files) {
    const found = naming(input);
    if (!found || !only(input)) continue;
    const sameCase = (path: string): string => input.slice(0, found.name.length) + path.slice(found.name.length);
    const lower = found.answers.find((path) => folded.has(path));
    if (lower === undefined) {
      if (found.certain) throw noAnswer(base + input, found);
      unpaired.set(input, found);
      continue;
    }
    series.add(seriesOf(input));
    const answer =
      exact.has(sameCase(lower)) && sameCase(lower).toLowerCase() === lower ? sameCase(lower) : folded.get(lower);
    const name = tests.has(found.name) ? input : found.name;
    tests.set(name, { name, input: { path: base + input }, answer: { path: base + answer } });
  }
  // in3.txt might be anything, but not when in1.txt and in2.txt are inputs.
  for (const [input, found] of unpaired) if (series.has(seriesOf(input))) throw noAnswer(base + input, found);
  const keyed = Array.from(tests.values(), (test) => ({ test, key: `${naturalKey(test.name)}\0${test.name}` }));
  return keyed.sort((left, right) => compareLexically(left.key, right.key)).map(({ test }) => test);
}
