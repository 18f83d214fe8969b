import * as z from "zod";
import { choiceField, durationField, sizeField, textField } from "../../base/yaml-file.ts";

const PROBLEM_VERSION = 1;
export const MAX_TESTS = 100_000;

const VERDICTS = ["AC", "PA", "WA", "TLE", "MLE", "OLE", "RE", "rejected"] as const;

/** Text stands for a mapping with just that key. A plain union would hide which key of the mapping is wrong. */
function withShorthand<Long extends z.ZodType>(key: string, long: Long): z.ZodType<z.output<Long>> {
  const expand = (value: unknown): unknown =>
    typeof value === "string" || Array.isArray(value) ? { [key]: value } : value;
  const { $schema: _, ...longForm } = z.toJSONSchema(long, { io: "input" });
  const shortForm = longForm.properties?.[key] ?? {};
  return z
    .unknown()
    .meta({ anyOf: [shortForm, longForm] })
    .transform(expand)
    .pipe(long as z.ZodType<z.output<Long>, unknown>);
}

const name = textField.pipe(z.string().regex(/^\w[\w.-]{0,63}$/, "a name is made of letters, digits, _, . and -"));
const words = z.array(textField);

const program = {
  language: z.string().optional().describe("An id from the language table; by default, from the extension"),
  args: words.optional(),
};

const judge = withShorthand(
  "use",
  z.strictObject({
    use: z.string().describe("A built-in checker, a TypeScript module or a program"),
    protocol: z.string().optional().describe("How a program is called and answers; testlib by default"),
    ...program,
  }),
);

const validator = withShorthand(
  "use",
  z.strictObject({
    use: z.string().describe("A program that reads a test on standard input"),
    validStatus: z.int().min(0).max(255).default(0).describe("The exit status that means valid"),
    ...program,
  }),
);

const tests = z.array(
  withShorthand(
    "use",
    z.strictObject({
      use: z
        .string()
        .trim()
        .min(1)
        .describe("`random n=5`, `shape key=value`, `program.cpp 5 {seed}` or `kept/name.in`"),
      count: z.int().min(1).max(MAX_TESTS).default(1).describe("How many tests, each with its own seed"),
      name: name.optional(),
    }),
  ),
);

const scoring = choiceField(["all", "min", "sum"]).describe(
  "All or nothing, by the worst test, or a share for each test",
);

const subtask = z.strictObject({
  name,
  points: z.number().min(0),
  scoring: scoring.optional(),
  bounds: z.record(z.string(), textField).optional().describe("Tighter bounds on names in input.ts: 5, 1..10 or ..10"),
  validatorArgs: words.optional().describe("Further arguments for the validator programs"),
  requires: z.array(name).optional().describe("Earlier subtasks that must be passed for this one to count"),
  includes: z.array(name).optional().describe("Earlier subtasks whose tests belong to this one too"),
  tests: tests.default([]),
});

const verdicts = z.union([choiceField(VERDICTS), z.array(choiceField(VERDICTS)).min(1)], {
  error: `expected one of ${VERDICTS.join(", ")}, or a list of them`,
});

const solution = withShorthand(
  "verdict",
  z.strictObject({
    verdict: verdicts.optional().describe("How it fails; `rejected` is any failure"),
    score: textField
      .pipe(z.string().regex(/^\d+(\.\d+)?(\.\.\d+(\.\d+)?)?$/, "expected a score such as 60 or 30..60"))
      .optional(),
    subtasks: z.record(z.string(), verdicts).optional(),
    language: program.language,
  }),
);

const grader = withShorthand(
  "files",
  z.strictObject({
    files: z.array(z.string()).min(1),
    entry: z.string().optional().describe("The name of the file that holds the entry point"),
    solutionName: z.string().optional().describe("The file name under which the grader expects the solution"),
  }),
);

export const versionField = z.literal(PROBLEM_VERSION, {
  error: ({ input }) =>
    typeof input === "number" && input > PROBLEM_VERSION
      ? `this is version ${input}, and this dicast reads only version ${PROBLEM_VERSION}. Upgrade dicast.`
      : `expected "version: ${PROBLEM_VERSION}"`,
});

/** problem.yaml. Paths in it are relative to the problem's folder, and stay inside it. */
export const problemSchema = z.strictObject({
  version: versionField,
  title: textField,
  source: z.string().optional().describe("Where the problem comes from"),
  timeLimit: durationField.pipe(z.number().min(1).max(3_600_000)),
  memoryLimit: sizeField.pipe(z.number().positive()),
  outputLimit: sizeField.pipe(z.number().positive()).optional(),
  juryTimeLimit: durationField.optional().describe("For one call of a generator, validator, reference or checker"),
  juryMemoryLimit: sizeField.optional(),
  checker: judge.optional().describe("By default checker.ts if it exists, else tokens"),
  interactor: judge.optional().describe("By default interactor.ts if it exists"),
  passes: z.int().min(2).max(100).optional().describe("The most times that a solution is run on one test"),
  outputOnly: z.boolean().optional(),
  graders: z.record(z.string(), grader).optional().describe("By language family: files compiled with a solution"),
  io: z.strictObject({ input: name.optional(), output: name.optional() }).optional(),
  binary: z.boolean().optional().describe("Tests reach the program exactly as stored"),
  countStaticMemory: z.boolean().optional(),
  validators: z.array(validator).default([]),
  scoring: scoring.prefault("all"),
  tests: tests.optional().describe("For a problem without subtasks"),
  subtasks: z.array(subtask).min(1).optional(),
  solutions: z.record(z.string(), solution).default({}).describe("Expected results, by path inside solutions/"),
});

export type ProblemFile = z.output<typeof problemSchema>;
