import { standings } from "../rules/board.ts";
import type { Judgement, Rejudge, Result } from "../store/records.ts";
import type { Contest } from "./contest.ts";
import { Refusal } from "./refusal.ts";
import { matching, type Selection } from "./selection.ts";

type Mark = Pick<Result, "verdict" | "score">;

/** What applying a rejudge would change. It is plain JSON. */
export interface Preview extends Readonly<Rejudge> {
  readonly total: number;
  readonly judged: number;
  readonly changes: readonly {
    readonly submission: number;
    /** The new one. */
    readonly judgement: number;
    readonly team: string;
    readonly problem: string;
    /** Null for one that had no result yet. */
    readonly before: Mark | null;
    readonly after: Mark;
  }[];
  readonly ranks: readonly {
    readonly team: string;
    readonly name: string;
    readonly before: number;
    readonly after: number;
  }[];
}

export function startRejudge(contest: Contest, selection: Selection): Rejudge {
  const selected = matching(contest, selection);
  if (selected.length === 0) throw new Refusal(400, "No submission matches.", "没有符合条件的提交。");
  const ids = new Set(selected.map(({ id }) => id));
  for (const other of contest.rejudges.values()) {
    if (!contest.candidatesOf(other).some(({ submission }) => ids.has(submission))) continue;
    throw new Refusal(
      409,
      `Rejudge ${other.id} covers some of these submissions. Apply or cancel it first.`,
      `重测 ${other.id} 已包含其中的部分提交，请先应用或取消它。`,
    );
  }
  const conditions = Object.entries(selection).filter(([, text]) => text);
  return contest.openRejudge(selected, conditions.map((pair) => pair.join(" ")).join(", ") || "all");
}

export function previewRejudge(contest: Contest, rejudge: Rejudge): Preview {
  const candidates = contest.candidatesOf(rejudge);
  const results = new Map(candidates.flatMap(({ submission, result }) => (result ? [[submission, result]] : [])));
  const changes = candidates.flatMap((candidate) => {
    const { id, team, problem, judgement } = contest.submissionFor(candidate);
    const [before, after] = [judgement, candidate].map((each) => mark(contest, each));
    if (!after || (before?.verdict === after.verdict && before.score === after.score)) return [];
    return [{ submission: id, judgement: candidate.id, team, problem, before, after }];
  });
  const progress = { ...rejudge, total: candidates.length, judged: results.size, changes };
  if (results.size === 0 || results.size < candidates.length) return { ...progress, ranks: [] };

  const field = contest.field();
  const rankBefore = new Map(standings(field, contest.log()).map(({ id, rank }) => [id, rank]));
  const log = Array.from(contest.submissions.values(), (each) => contest.attempt(each, results.get(each.id)));
  const ranks = standings(field, log)
    .map(({ id, name, rank }) => ({ team: id, name, before: rankBefore.get(id) ?? rank, after: rank }))
    .filter(({ before, after }) => before !== after);
  return { ...progress, ranks };
}

function mark(contest: Contest, { result }: Judgement): Mark | null {
  return result ? { verdict: result.verdict, score: contest.config.rules === "icpc" ? 0 : result.score } : null;
}

export function endRejudge(contest: Contest, rejudge: Rejudge, action: "apply" | "cancel"): void {
  if (rejudge.state !== "open") {
    throw new Refusal(409, `Rejudge ${rejudge.id} was already ${rejudge.state}.`, `重测 ${rejudge.id} 已经结束。`);
  }
  const candidates = action === "apply" ? contest.candidatesOf(rejudge) : [];
  if (candidates.some(({ result }) => !result)) {
    throw new Refusal(409, "The rejudge is still running.", "重测尚未完成。");
  }
  const spoiled = candidates.find((candidate) => {
    const before = contest.submissionFor(candidate).judgement.result?.verdict ?? "JE";
    return candidate.result?.verdict === "JE" && before !== "JE";
  });
  if (spoiled) {
    throw new Refusal(
      409,
      `Submission ${spoiled.submission} would lose its verdict to a judge error. Cancel, mend the fault, and rejudge again.`,
      `提交 ${spoiled.submission} 的结果将变为评测错误。请取消本次重测，排除故障后再试。`,
    );
  }
  contest.closeRejudge(rejudge, action === "apply" ? "applied" : "cancelled", candidates);
}
