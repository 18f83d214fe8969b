import * as z from "zod";
import { VERDICT_NAMES } from "../../base/verdict.ts";
import { problemNamed } from "../config/read.ts";
import type { Submission } from "../store/records.ts";
import type { Contest } from "./contest.ts";
import { Refusal } from "./refusal.ts";

/** Every condition that is given must hold. With none, everything is selected. */
export const selectionSchema = z.object({
  problem: z.string().optional(),
  team: z.string().optional(),
  language: z.string().optional(),
  verdict: z.string().optional(),
  submission: z.string().optional(),
});
export type Selection = z.output<typeof selectionSchema>;

const VALUES: Record<keyof Selection, (submission: Submission) => string | undefined> = {
  problem: ({ problem }) => problem,
  team: ({ team }) => team,
  language: ({ language }) => language,
  verdict: ({ judgement }) => judgement.result?.verdict,
  submission: ({ id }) => String(id),
};

/** Oldest first. For the jury only: a verdict is no secret from a filter. */
export function matching(contest: Contest, selection: Selection): Submission[] {
  const choices: Record<keyof Selection, (text: string) => string | undefined> = {
    problem: (text) => problemNamed(contest.problems, text)?.id,
    team: (text) => contest.accounts.get(text)?.username,
    language: (text) => contest.language(text)?.id,
    verdict: (text) => Object.keys(VERDICT_NAMES).find((verdict) => verdict === text.toUpperCase()),
    submission: (text) => contest.submissions.get(Number(text))?.id.toString(),
  };
  let selected = [...contest.submissions.values()].filter(({ problem }) => contest.problem(problem));
  for (const key of selectionSchema.keyof().options) {
    const text = selection[key];
    if (!text) continue;
    const wanted = choices[key](text);
    if (!wanted) throw new Refusal(400, `The contest has no ${key} "${text}".`, `比赛中没有“${text}”。`);
    selected = selected.filter((submission) => VALUES[key](submission) === wanted);
  }
  return selected;
}
