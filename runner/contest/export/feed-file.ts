import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import * as z from "zod";
import { DicastError } from "../../base/errors.ts";
import { compareNaturally } from "../../base/text.ts";
import { VERDICT_NAMES, type Verdict } from "../../base/verdict.ts";
import { Board } from "../rules/board.ts";
import { type Attempt, type Outcome, RULE_KINDS } from "../rules/model.ts";
import { isFinal } from "../rules/summary.ts";
import type { Results } from "./results.ts";

const id = z.union([z.string(), z.number()]).transform(String);
const span = z
  .string()
  .regex(/^-?\d+:\d\d:\d\d(\.\d+)?$/, "expected a time such as 1:23:45.678")
  .transform((text) => {
    const seconds = text
      .replace("-", "")
      .split(":")
      .reduce((sum, part) => sum * 60 + Number(part), 0);
    return Math.round(seconds * (text.startsWith("-") ? -1000 : 1000));
  });

/** What standings need of each kind of object, in any version of the Contest API since 2020. */
const SCHEMAS = {
  contest: z.object({
    name: z.string().nullish(),
    formal_name: z.string().nullish(),
    duration: span,
    scoreboard_freeze_duration: span.nullish(),
    scoreboard_type: z.string().nullish(),
    penalty_time: z.union([z.number(), span.transform((ms) => ms / 60_000)]).nullish(),
    main_scoreboard_group_id: id.nullish(),
    /** Ours: `scoreboard_type` cannot tell IOI rules from OI. */
    rules: z.enum(RULE_KINDS).optional().catch(undefined),
  }),
  state: z.object({ ended: z.string().nullish() }),
  "judgement-types": z.object({ id, penalty: z.boolean().nullish(), solved: z.boolean() }),
  problems: z.object({
    id,
    label: z.string(),
    name: z.string().nullish(),
    ordinal: z.number().nullish(),
    max_score: z.number().nullish(),
  }),
  groups: z.object({ id, hidden: z.boolean().nullish() }),
  teams: z.object({
    id,
    name: z.string(),
    display_name: z.string().nullish(),
    hidden: z.boolean().nullish(),
    group_ids: z.array(id).nullish(),
  }),
  submissions: z.object({ id, team_id: id.nullish(), problem_id: id, contest_time: span }),
  judgements: z.object({
    id,
    submission_id: id,
    judgement_type_id: id.nullish(),
    score: z.number().nullish(),
    current: z.boolean().nullish(),
    /** DOMjudge's word for `current`. */
    valid: z.boolean().nullish(),
    /** Ours. */
    subtasks: z
      .array(z.object({ name: z.string(), score: z.number(), maxScore: z.number().optional() }))
      .optional()
      .catch(undefined),
  }),
};
type Kind = keyof typeof SCHEMAS;
type Feed = { readonly [K in Kind]: Map<string, z.output<(typeof SCHEMAS)[K]>> };

const eventSchema = z.object({
  type: z.string(),
  id: id.nullish(),
  op: z.string().optional(),
  data: z.unknown().optional(),
});

function apply(feed: Feed, line: string): void {
  const event = eventSchema.parse(JSON.parse(line));
  const kind = (event.type === "contests" ? "contest" : event.type) as Kind;
  if (!Object.hasOwn(SCHEMAS, kind)) return;
  const objects: Map<string, unknown> = feed[kind];
  const keyOf = (data: unknown): string =>
    kind === "contest" || kind === "state" ? "" : z.object({ id }).parse(data).id;
  if (Array.isArray(event.data)) objects.clear();
  if (event.data == null) objects.delete(event.id ?? "");
  else if (event.op === "delete") objects.delete(keyOf(event.data));
  else for (const data of [event.data].flat()) objects.set(keyOf(data), SCHEMAS[kind].parse(data));
}

async function readFeed(path: string): Promise<Feed> {
  const feed = Object.fromEntries(Object.keys(SCHEMAS).map((kind) => [kind, new Map()])) as unknown as Feed;
  let number = 0;
  for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Infinity })) {
    number++;
    try {
      // Trimming drops a byte-order mark too.
      if (line.trim()) apply(feed, line.trim());
    } catch (error) {
      const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
      const cause = issue
        ? `${issue.path.join(".") || "the event"}: ${issue.message}`
        : "this line is not JSON in UTF-8, or is cut short";
      throw new DicastError(
        `${path}:${number}: ${cause}`,
        "An event feed has one event of the Contest API on each line.",
      );
    }
  }
  return feed;
}

/** Only three things about another system's verdict matter: it solves, it costs time, or it does neither. */
function verdictOf({ id, solved, penalty }: z.output<(typeof SCHEMAS)["judgement-types"]>, scored: boolean): Verdict {
  if (id === "JE") return id;
  if (solved) return "AC";
  if (!penalty && !scored) return "CE";
  if (id === "RTE") return "RE";
  return id in VERDICT_NAMES && !["AC", "RE", "SKIPPED", ...(scored ? [] : ["CE"])].includes(id)
    ? (id as Verdict)
    : "WA";
}

/** The standings that an event feed ends with; with `frozen`, as the public saw them before the thaw. */
export async function feedResults(path: string, frozen = false): Promise<Results> {
  const feed = await readFeed(path);
  const contest = feed.contest.get("");
  if (!contest) throw new DicastError(`${path} is not an event feed: it has no event of the type "contest"`);
  const kind = contest.rules ?? (contest.scoreboard_type === "score" ? "ioi" : "icpc");
  const rules = { kind, durationMs: contest.duration, penaltyMinutes: contest.penalty_time ?? 20 };

  const outcomes = new Map<string, Outcome | undefined>();
  for (const judgement of feed.judgements.values()) {
    if (judgement.current === false || judgement.valid === false) continue;
    const typeId = judgement.judgement_type_id;
    const type = feed["judgement-types"].get(typeId ?? "");
    if (typeId && !type)
      throw new DicastError(
        `${path}: judgement ${judgement.id} has the type "${typeId}", which the feed does not define`,
      );
    const outcome = type && {
      verdict: verdictOf(type, kind !== "icpc"),
      score: judgement.score ?? 0,
      subtasks: judgement.subtasks,
    };
    outcomes.set(judgement.submission_id, outcome);
  }
  const log = [...feed.submissions.values()].map(
    ({ id, team_id, problem_id, contest_time }, index): Attempt => ({
      id: index,
      team: team_id ?? "",
      problem: problem_id,
      atMs: contest_time,
      outcome: outcomes.get(id),
    }),
  );
  const main = contest.main_scoreboard_group_id;
  const teams = [...feed.teams.values()]
    .filter(
      ({ hidden, group_ids }) =>
        !hidden && !group_ids?.some((group) => feed.groups.get(group)?.hidden) && (!main || group_ids?.includes(main)),
    )
    .map(({ id, name, display_name }) => ({ id, name: display_name || name }));
  const problems = [...feed.problems.values()]
    .sort((left, right) => (left.ordinal ?? 0) - (right.ordinal ?? 0) || compareNaturally(left.label, right.label))
    .map(({ id, label, name, max_score }) => ({ id, label, title: name ?? label, maxScore: max_score ?? 100 }));

  const freezeMs = frozen ? contest.scoreboard_freeze_duration : 0;
  const rows = new Board(
    { rules, teams, problems: problems.map(({ id }) => id) },
    log,
    freezeMs ? contest.duration - freezeMs : Infinity,
  ).rows();
  const final = isFinal(rules, feed.state.get("")?.ended ? Infinity : 0, rows);
  return {
    title: contest.formal_name ?? contest.name ?? path,
    kind,
    status: freezeMs ? "Frozen" : final ? "Final" : "Not final",
    problems,
    rows,
  };
}
