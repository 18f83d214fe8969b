import { minuteOf } from "./clock.ts";
import type { Attempt, Cell, Outcome, Rules, SubtaskScore } from "./model.ts";

type Judged = Attempt & { readonly outcome: Outcome };
type Tally = Omit<Cell, "problem">;

const UNTRIED: Tally = { score: 0, solved: false, tries: 0, pending: 0, penalty: 0 };

export function isJudged(attempt: Attempt): attempt is Judged {
  return attempt.outcome !== undefined && attempt.outcome.verdict !== "JE";
}

export function compareAttempts(left: Attempt, right: Attempt): number {
  return left.atMs - right.atMs || left.id - right.id;
}

/** To hundredths, so that sums in another order still tie. */
export function roundScore(score: number): number {
  return Math.round(score * 100) / 100;
}

function solvedBy({ id, atMs }: Attempt): Partial<Tally> {
  return { solved: true, verdict: "AC", solvedBy: id, solvedAtMs: atMs };
}

/** Its results are spelled out, because spreading objects was most of the time that a large board took to build. */
function firstAccepted(problem: string, attempts: readonly Attempt[], rules: Rules): Cell {
  let [tries, pending] = [0, 0];
  let verdict: Cell["verdict"];
  for (const attempt of attempts) {
    if (!isJudged(attempt)) {
      pending++;
      continue;
    }
    verdict = attempt.outcome.verdict;
    if (verdict !== "CE") tries++;
    if (verdict !== "AC") continue;
    const penalty = minuteOf(attempt.atMs) + (tries - 1) * rules.penaltyMinutes;
    const { id: solvedBy, atMs: solvedAtMs } = attempt;
    return { problem, score: 1, solved: true, tries, pending, penalty, verdict, solvedBy, solvedAtMs };
  }
  return { problem, score: 0, solved: false, tries, pending, penalty: 0, verdict };
}

function isSameDivision(left: readonly SubtaskScore[], right: readonly SubtaskScore[]): boolean {
  const agrees = ({ name, maxScore }: SubtaskScore, index: number): boolean =>
    name === right[index].name && (maxScore === undefined || maxScore === (right[index].maxScore ?? maxScore));
  return left.length === right.length && left.every(agrees);
}

function bestPerSubtask(attempts: readonly Attempt[]): Tally {
  const judged = attempts.filter(isJudged);
  // When a problem's subtasks change mid-contest, scores under the old and the new division must not add up.
  const divisions: (readonly SubtaskScore[])[] = [];
  let leading: Outcome | undefined;
  for (const { outcome } of judged) {
    const parts = outcome.subtasks?.length ? outcome.subtasks : [{ name: "", score: outcome.score }];
    const at = divisions.findIndex((best) => isSameDivision(best, parts));
    if (at < 0) divisions.push(parts);
    else
      divisions[at] = parts.map((part, index) => ({
        ...part,
        score: Math.max(part.score, divisions[at][index].score),
      }));
    if (!leading || outcome.score >= leading.score) leading = outcome;
  }
  const totals = divisions.map((best) => best.reduce((sum, { score }) => sum + score, 0));
  const accepted = judged.find(({ outcome }) => outcome.verdict === "AC");
  return {
    ...UNTRIED,
    score: roundScore(Math.max(0, ...totals)),
    tries: judged.length,
    pending: attempts.length - judged.length,
    verdict: leading?.verdict,
    ...(accepted && solvedBy(accepted)),
  };
}

function lastAttempt(attempts: readonly Attempt[]): Tally {
  const last = attempts[attempts.length - 1];
  if (!isJudged(last)) return { ...UNTRIED, pending: 1 };
  const { score, verdict } = last.outcome;
  return { ...UNTRIED, score: roundScore(score), tries: 1, verdict, ...(verdict === "AC" && solvedBy(last)) };
}

/** The attempts are one team's at one problem, in order. */
export function cellOf(rules: Rules, problem: string, attempts: readonly Attempt[]): Cell {
  if (attempts.length === 0) return { problem, ...UNTRIED };
  if (rules.kind === "icpc") return firstAccepted(problem, attempts, rules);
  return { problem, ...(rules.kind === "ioi" ? bestPerSubtask(attempts) : lastAttempt(attempts)) };
}
