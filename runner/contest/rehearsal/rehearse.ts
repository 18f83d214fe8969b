import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { DicastError } from "../../base/errors.ts";
import { scratchFolder } from "../../base/scratch.ts";
import type { Problem } from "../../problem/model.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import type { ContestConfig } from "../config/schema.ts";
import { castOf, type Part, partAt } from "./cast.ts";
import { play } from "./play.ts";
import { ServedContest, stageContest } from "./served.ts";

/** Ten times a World Finals' average, which is about what a contest's last minutes see. */
const TEAM_SUBMITS_EVERY_MS = 200_000;
const FEWEST_SUBMISSIONS = 10;
const SPECTATORS_PER_TEAM = 5;
const MOST_SPECTATORS = 5000;
/** Queues grow quickly once slots are busier than this. */
const COMFORTABLE_LOAD = 0.7;

export interface Spread {
  readonly median: number;
  readonly p95: number;
  readonly worst: number;
}

export interface Rehearsal {
  readonly teams: number;
  readonly spectators: number;
  readonly submissions: number;
  readonly everyMs: number;
  readonly verdictMs: Spread;
  readonly pageMs: Spread;
  readonly serverPeakBytes: number | undefined;
  readonly slots: number;
  /** What an average submission costs, and the slots that this many teams therefore need. */
  readonly slotMs: number;
  readonly slotsNeeded: number;
  /** Problems with no solution that a team could send. */
  readonly unplayed: readonly string[];
  readonly faults: readonly string[];
}

export interface RehearsalPlan {
  readonly teams: number;
  readonly durationMs: number;
  readonly folder: string;
  readonly config: ContestConfig;
  /** In the order of the configuration's, under its ids. */
  readonly problems: readonly Problem[];
  readonly languages: readonly string[];
  readonly onStep?: (step: string) => void;
}

function spreadOf(values: readonly number[]): Spread {
  const sorted = values.toSorted((left, right) => left - right);
  const at = (share: number): number => sorted[Math.ceil(sorted.length * share) - 1] ?? 0;
  return { median: at(0.5), p95: at(0.95), worst: at(1) };
}

/** Plays simulated teams against a scratch copy of a contest. The contest itself is not touched. */
export async function rehearse(sandbox: Sandbox, plan: RehearsalPlan): Promise<Rehearsal> {
  const { teams, durationMs, config, problems, languages, onStep } = plan;
  const casts: Part[][] = [];
  for (const problem of problems) {
    onStep?.(`Judging the solutions of ${problem.id} on the idle machine`);
    casts.push(await castOf(sandbox, problem, languages));
  }
  const playable = casts.filter((cast) => cast.length > 0);
  if (playable.length === 0) {
    throw new DicastError(
      "no problem has a solution to rehearse with",
      "A rehearsal sends the problems' own solutions. Add one that is a single file.",
    );
  }
  const submissions = Math.max(FEWEST_SUBMISSIONS, Math.round((teams * durationMs) / TEAM_SUBMITS_EVERY_MS));
  const parts = Array.from({ length: submissions }, (_, turn) => partAt(playable, turn));
  const [everyMs, spectators] = [durationMs / submissions, Math.min(MOST_SPECTATORS, teams * SPECTATORS_PER_TEAM)];

  using scratch = scratchFolder("rehearsal");
  const folder = join(scratch.path, "rehearsal");
  mkdirSync(folder);
  const logins = stageContest(folder, teams, {
    // Under OI rules no verdict would reach a team, so none could be timed.
    rules: config.rules === "oi" ? "ioi" : config.rules,
    languages,
    limits: { sourceSize: "16MB", submissionsPerMinute: submissions },
    problems: config.problems.map(({ label, id, path, timeLimit, memoryLimit }) => {
      return {
        label,
        id,
        path: path && resolve(plan.folder, path),
        timeLimit: timeLimit && `${timeLimit}ms`,
        memoryLimit: memoryLimit && `${memoryLimit}B`,
      };
    }),
  });
  onStep?.("Starting a scratch copy");
  await using served = await ServedContest.start(folder, [
    "--jobs",
    String(sandbox.jobs),
    ...(sandbox.confined ? [] : ["--no-sandbox"]),
  ]);
  const onProgress = (judged: number): void => onStep?.(`Rehearsing: ${judged} of ${submissions} judged`);
  const { verdictMs, pageMs, faults } = await play(served, logins, { parts, everyMs, spectators, onProgress });
  const slotMs = parts.reduce((sum, part) => sum + part.slotMs, 0) / submissions;
  return {
    ...{ teams, spectators, submissions, everyMs, slots: sandbox.jobs, slotMs },
    verdictMs: spreadOf(verdictMs),
    pageMs: spreadOf(pageMs),
    serverPeakBytes: served.peakMemoryBytes(),
    slotsNeeded: Math.ceil((teams * slotMs) / TEAM_SUBMITS_EVERY_MS / COMFORTABLE_LOAD),
    unplayed: problems.filter((_, index) => casts[index].length === 0).map(({ id }) => id),
    faults: [...new Set(faults)],
  };
}
