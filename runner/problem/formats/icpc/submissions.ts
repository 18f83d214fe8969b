import { basename, join } from "node:path";
import picomatch from "picomatch";
import * as z from "zod";
import { contentHead } from "../../../base/content.ts";
import { DicastError } from "../../../base/errors.ts";
import { decodeText } from "../../../base/text.ts";
import { KiB } from "../../../base/units.ts";
import type { Verdict } from "../../../base/verdict.ts";
import { readYamlFile, textField } from "../../../base/yaml-file.ts";
import type { DeclaredSolution, DerivedTime, Expectation, Subtask } from "../../model.ts";
import { total } from "../assemble.ts";
import { isFile, isFolder, unsupported } from "../files.ts";
import { packageNames } from "./data.ts";
import { type Programs, programsIn } from "./programs.ts";

/** The format has four verdicts, each of which covers some of ours. */
export const ICPC_VERDICTS = {
  AC: ["AC", "PA"],
  WA: ["WA", "OLE"],
  TLE: ["TLE"],
  RTE: ["RE", "MLE"],
} as const satisfies Record<string, readonly Verdict[]>;
type IcpcVerdict = keyof typeof ICPC_VERDICTS;

const DOMJUDGE_VERDICTS = new Map<string, readonly Verdict[]>([
  ["CORRECT", ICPC_VERDICTS.AC],
  ["ACCEPTED", ICPC_VERDICTS.AC],
  ["WRONG-ANSWER", ["WA"]],
  ["NO-OUTPUT", ["WA"]],
  ["OUTPUT-LIMIT", ["OLE"]],
  ["TIMELIMIT", ICPC_VERDICTS.TLE],
  ["TIME-LIMIT-EXCEEDED", ICPC_VERDICTS.TLE],
  ["RUN-ERROR", ICPC_VERDICTS.RTE],
  ["RUN-TIME-ERROR", ICPC_VERDICTS.RTE],
  ["COMPILER-ERROR", ["CE"]],
]);

const MAX_GLOB_LENGTH = 1000;

const verdictsField = z.array(z.enum(["AC", "WA", "TLE", "RTE"]));
const ruleShape = {
  permitted: verdictsField.optional(),
  required: verdictsField.optional(),
  score: z.union([z.number(), z.tuple([z.number(), z.number()])]).optional(),
  message: textField.optional(),
  use_for_time_limit: z.union([z.boolean(), z.enum(["lower", "upper"])]).optional(),
};
const ruleSchema = z.strictObject(ruleShape);
type Rule = z.output<typeof ruleSchema>;

const entryShape = {
  ...ruleShape,
  language: z.string().optional(),
  entrypoint: z.string().optional(),
  authors: z.unknown().optional(),
  model_solution: z.boolean().optional(),
};
const rulesSchema = z.record(
  z.string().min(1).max(MAX_GLOB_LENGTH),
  z.object(entryShape).catchall(ruleSchema).nullable(),
);
type Entry = Rule & { readonly language?: string; readonly entrypoint?: string };

const FOLDER_RULES: ReadonlyMap<string, Rule> = new Map<string, Rule>([
  ["accepted", { permitted: ["AC"] }],
  ["wrong_answer", { permitted: ["AC", "WA"], required: ["WA"] }],
  ["time_limit_exceeded", { permitted: ["AC", "TLE"], required: ["TLE"] }],
  ["run_time_error", { permitted: ["AC", "RTE"], required: ["RTE"] }],
  ["brute_force", { permitted: ["AC", "TLE", "RTE"], required: ["TLE", "RTE"] }],
  ["rejected", { required: ["WA", "TLE", "RTE"] }],
]);

export interface SubmissionContext extends Programs {
  readonly legacy: boolean;
  readonly tests: readonly string[];
  readonly subtasks: readonly Subtask[];
  readonly notes: string[];
}

export function readSubmissions(context: SubmissionContext): {
  solutions: DeclaredSolution[];
  timed: DerivedTime["from"];
} {
  const root = join(context.folder, "submissions");
  const rulesPath = join(root, "submissions.yaml");
  const entries = new Map<string, Entry>(FOLDER_RULES);
  for (const [glob, entry] of Object.entries(isFile(rulesPath) ? readYamlFile(rulesPath, rulesSchema) : {})) {
    entries.set(glob, { ...entries.get(glob), ...entry });
  }
  const solutions: DeclaredSolution[] = [];
  const timed: DerivedTime["from"][number][] = [];
  for (const category of packageNames(root).filter((name) => isFolder(join(root, name)))) {
    for (const path of programsIn(join(root, category))) {
      const relativeName = `${category}/${basename(path)}`;
      const name = `submissions/${relativeName}`;
      const matching = [...entries].filter(([glob]) => covers(glob)(relativeName)).map(([, entry]) => entry);
      const rules = matching.flatMap((entry) => rulesOf(entry, context, rulesPath));
      const start = isFile(path) ? decodeText(contentHead({ path }, 64 * KiB)) : "";
      const expected = rules
        .map(({ expectation }) => expectation)
        .filter((expectation) => Object.keys(expectation).length > 0);
      if (category === "partially_accepted") expected.push(partlyAccepted(context.subtasks));
      if (!FOLDER_RULES.has(category)) expected.push(...commentedResults(start, path));
      expected.push(...commentedScore(start));
      if (expected.length === 0) {
        context.notes.push(`${name} is not run: nothing says what result it should get.`);
        continue;
      }
      const entry = matching.findLast(({ entrypoint }) => entrypoint)?.entrypoint;
      const language = languageOf(matching.findLast((rule) => rule.language)?.language, path, start);
      const { includeFolders } = context.common;
      solutions.push({ name, path, expected, includeFolders, ...(language && { language }), ...(entry && { entry }) });
      for (const { expectation, boundsTime } of rules)
        if (boundsTime) timed.push({ solution: name, tests: expectation.tests });
    }
  }
  return { solutions, timed };
}

/** A glob covers a path that it matches, and everything below one. */
function covers(glob: string): (path: string) => boolean {
  if (glob === "" || glob.length > MAX_GLOB_LENGTH) return () => false;
  const matches = picomatch(glob, { noglobstar: true, nobracket: true, noextglob: true, nonegate: true });
  return (path) => path.split("/").some((_, depth, parts) => matches(parts.slice(0, depth + 1).join("/")));
}

function rulesOf(
  entry: Entry,
  context: SubmissionContext,
  place: string,
): { expectation: Expectation; boundsTime: boolean }[] {
  const { legacy, subtasks } = context;
  const scoped = Object.entries(entry).filter(([key]) => !(key in entryShape)) as [string, Rule][];
  return [[undefined, entry] as const, ...scoped].map(([glob, rule]) => {
    const { permitted, required, score, message, use_for_time_limit: use = entry.use_for_time_limit } = rule;
    const tests = glob === undefined ? undefined : context.tests.filter(covers(glob));
    if (tests?.length === 0) throw new DicastError(`${place}: "${glob}" matches no test`);
    const group = glob === undefined || glob === "secret" ? undefined : glob.replace(/^secret\//, "");
    if (score !== undefined && group !== undefined && !subtasks.some(({ name }) => name === group)) {
      throw unsupported(place, `a score for "${glob}", which is not the name of one group`);
    }
    const expectation: Expectation = {
      ...(tests && { tests }),
      ...(legacy && required ? legacyFailure(required, subtasks) : newerVerdicts(permitted, required)),
      ...(score !== undefined && { score: typeof score === "number" ? [score, score] : score, subtask: group }),
      ...(message && { message }),
    };
    const neverSlow = permitted !== undefined && !permitted.includes("TLE") && !(legacy && required);
    return { expectation, boundsTime: use === "lower" || (use !== false && neverSlow) };
  });
}

const ours = (verdicts: readonly IcpcVerdict[]): Verdict[] => verdicts.flatMap((verdict) => ICPC_VERDICTS[verdict]);

function newerVerdicts(permitted?: readonly IcpcVerdict[], required?: readonly IcpcVerdict[]): Expectation {
  return { ...(permitted && { permitted: ours(permitted) }), ...(required && { required: ours(required) }) };
}

/** Legacy packages were only ever checked for the overall verdict, so their later tests may do anything. */
function legacyFailure(required: readonly IcpcVerdict[], subtasks: readonly Subtask[]): Expectation {
  return subtasks.length === 1 && subtasks[0].scoring === "all"
    ? { verdict: ours(required) }
    : { required: ours(required) };
}

function partlyAccepted(subtasks: readonly Subtask[]): Expectation {
  const most = total(subtasks.map(({ points }) => points));
  return { score: [0.01, Number((most - 0.01).toFixed(2))] };
}

function commentedResults(source: string, path: string): Expectation[] {
  const listed = /@EXPECTED_RESULTS@:([\w ,-]*)/.exec(source)?.[1];
  if (listed === undefined) return [];
  const verdict = listed.split(",").flatMap((word) => {
    const verdicts = DOMJUDGE_VERDICTS.get(word.trim().toUpperCase().replaceAll("_", "-"));
    if (!verdicts) throw new DicastError(`${path}: @EXPECTED_RESULTS@ has the unknown result "${word.trim()}"`);
    return verdicts;
  });
  return [{ verdict }];
}

function commentedScore(source: string): Expectation[] {
  const score = Number(/@EXPECTED_SCORE@:[ \t]*([\d.]+)/.exec(source)?.[1]);
  return Number.isNaN(score) ? [] : [{ score: [score, score] }];
}

function languageOf(stated: string | undefined, path: string, start: string): string | undefined {
  return stated ?? (path.endsWith(".py") ? /^#!.*\b(python2|pypy3)\b/.exec(start)?.[1] : undefined);
}
