import * as z from "zod";
import { KiB, MiB } from "../../base/units.ts";
import { choiceField, durationField, sizeField, textField } from "../../base/yaml-file.ts";
import { RULE_KINDS } from "../rules/model.ts";

export const CONFIG_VERSION = 1;
const MAX_PROBLEMS = 100;
const MAX_DURATION_MS = 366 * 86_400_000;

/** What the Contest API allows as an id. Usernames and problem ids are such, which keeps them safe in paths too. */
export const IDENTIFIER = /^[A-Za-z0-9_](?:[A-Za-z0-9_.-]{0,34}[A-Za-z0-9_-])?$/;
export const IDENTIFIER_RULE = "up to 36 letters, digits, dots, dashes and underscores";

function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone: name }));
  } catch {
    return false;
  }
}

/** People also write a space for the `T`, leave out the seconds, or the offset's colon. */
function strictIso(text: string): string {
  const [, date, time, seconds = ":00", hours, minutes] =
    /^(.{10})[T ](\d\d:\d\d)(:[\d.]+)? ?(Z|[+-]\d\d):?(\d\d)?$/.exec(text) ?? [];
  return date ? `${date}T${time}${seconds}${hours}${hours === "Z" ? "" : `:${minutes ?? "00"}`}` : text;
}

const count = z.number().int().min(0);

const problemEntry = z.strictObject({
  label: textField.pipe(z.string().regex(/^[A-Za-z0-9]{1,4}$/, "expected up to 4 letters or digits, such as A")),
  id: textField.pipe(z.string().regex(IDENTIFIER, `expected ${IDENTIFIER_RULE}`)),
  path: textField
    .optional()
    .describe("A folder or zip, relative to the contest's folder. Without it, `id` names a shipped problem."),
  color: z
    .string()
    .regex(/^#[0-9a-fA-F]{6}$/, 'expected a colour in quotes, such as "#e5484d"')
    .optional(),
  timeLimit: durationField.pipe(z.number().positive()).optional(),
  memoryLimit: sizeField.pipe(z.number().positive()).optional(),
});

/** contest.yaml. Durations are read as milliseconds, sizes as bytes, and `start` as milliseconds since 1970. */
export const contestSchema = z
  .strictObject({
    version: z.literal(CONFIG_VERSION),
    name: textField.pipe(z.string().min(1).max(200)),
    rules: choiceField(RULE_KINDS).prefault("icpc"),
    start: z
      .string()
      .overwrite(strictIso)
      .pipe(
        z.iso.datetime({ offset: true, error: "expected a time with its offset, such as 2030-03-02T09:30:00+08:00" }),
      )
      .transform((text) => Date.parse(text)),
    timeZone: z
      .string()
      .refine(isTimeZone, "expected a zone such as Asia/Shanghai")
      .default("UTC")
      .describe("The zone in which times are shown."),
    duration: durationField.pipe(z.number().positive().max(MAX_DURATION_MS, "expected at most 366d")),
    freeze: durationField.default(0).describe("How long before the end the public scoreboard stops changing."),
    penalty: durationField
      .refine((ms) => ms % 60_000 === 0, "expected whole minutes, such as 20m")
      .default(20 * 60_000)
      .describe("What a rejected try costs under ICPC rules."),
    practice: z.boolean().default(true).describe("Whether teams may go on submitting, unranked, after the end."),
    publicScoreboard: z.boolean().default(true).describe("Whether the scoreboard can be seen without logging in."),
    languages: z.array(z.string()).min(1).optional().describe("The default is every language that is installed."),
    medals: z
      .strictObject({ gold: count.default(0), silver: count.default(0), bronze: count.default(0) })
      .prefault({})
      .describe("How many ranks get each medal."),
    limits: z
      .strictObject({
        sourceSize: sizeField
          .pipe(
            z
              .number()
              .min(KiB)
              .max(16 * MiB, "expected at most 16MB"),
          )
          .default(256 * KiB),
        submissionsPerMinute: count.min(1).default(12).describe("For each team."),
        runsPerMinute: count.default(12).describe("Runs on samples or own input, for each team. 0 turns them off."),
      })
      .prefault({}),
    problems: z.array(problemEntry).min(1).max(MAX_PROBLEMS),
  })
  .superRefine((config, context) => {
    if (config.freeze > config.duration) {
      context.addIssue({ code: "custom", path: ["freeze"], message: "it is longer than the contest" });
    }
    for (const key of ["id", "label"] as const) {
      const values = config.problems.map((problem) => problem[key].toLowerCase());
      const index = values.findIndex((value, place) => values.indexOf(value) < place);
      if (index >= 0) context.addIssue({ code: "custom", path: ["problems", index, key], message: "it is used twice" });
    }
  });

export type ProblemEntry = z.output<typeof problemEntry>;
export type ContestConfig = z.output<typeof contestSchema>;
