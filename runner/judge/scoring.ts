// Test results in, score out; and which tests still matter. Pure.
import type { Subtask } from "../problem/model.ts";
import type { SubtaskResult, TestResult } from "./result.ts";

type Outcome = Pick<TestResult, "verdict" | "credit">;

function isFailure({ verdict }: Outcome): boolean {
  return verdict !== "AC" && verdict !== "SKIPPED";
}

/** After this outcome, the subtask's later tests cannot add to its score. */
function endsSubtask({ scoring, stopAtFailure }: Subtask, outcome: Outcome): boolean {
  if (!isFailure(outcome)) return false;
  if (scoring === "all") return true;
  if (scoring === "min") return outcome.credit === 0;
  return scoring === "sum" && stopAtFailure === true && outcome.verdict !== "PA";
}

function shareEarned(subtask: Subtask, outcomes: readonly Outcome[]): number {
  if (outcomes.length === 0) return 1;
  if (subtask.scoring === "all") return Number(outcomes.every(({ verdict }) => verdict === "AC"));
  if (subtask.scoring === "min") return outcomes.reduce((least, { credit }) => Math.min(least, credit), 1);
  if (subtask.scoring === "max") return outcomes.reduce((most, { credit }) => Math.max(most, credit), 0);
  const weights = subtask.weights ?? outcomes.map(() => 1);
  const end = outcomes.findIndex((outcome) => endsSubtask(subtask, outcome));
  const earned = outcomes
    .slice(0, end < 0 ? undefined : end)
    .reduce((sum, { credit }, index) => sum + credit * weights[index], 0);
  return earned / (weights.reduce((sum, weight) => sum + weight, 0) || 1);
}

/** Sums of shares would otherwise show as 99.99999999. */
export function roundScore(score: number): number {
  return Math.round(score * 1e6) / 1e6;
}

export function scoreSubtasks(subtasks: readonly Subtask[], outcomeOf: (test: string) => Outcome): SubtaskResult[] {
  const passed = new Set<string>();
  return subtasks.map((subtask) => {
    const outcomes = subtask.tests.map(outcomeOf);
    const blocked = subtask.requires?.some((name) => !passed.has(name)) ?? false;
    const whole = !blocked && outcomes.every(({ verdict }) => verdict === "AC");
    if (whole) passed.add(subtask.name);
    return {
      name: subtask.name,
      verdict: outcomes.find(isFailure)?.verdict ?? (whole ? "AC" : "SKIPPED"),
      score: blocked ? 0 : subtask.points * shareEarned(subtask, outcomes),
      maxScore: subtask.points,
    };
  });
}

/**
 * Which tests are still worth running. A test is dropped only for failures that come before it in test order, so the
 * tests that remain are the same in whatever order the results arrive.
 */
export class Relevance {
  private readonly subtasksOf: Subtask[][];
  private readonly dependents = new Map<string, Subtask[]>();
  /** For each subtask, the index of the first test after which the rest of it is of no use. */
  private readonly endedAt = new Map<Subtask, number>();
  private readonly failedAt = new Map<Subtask, number>();

  constructor(tests: readonly { readonly name: string }[], subtasks: readonly Subtask[]) {
    const indexOf = new Map(tests.map(({ name }, index) => [name, index]));
    this.subtasksOf = tests.map(() => []);
    for (const subtask of subtasks) {
      for (const name of subtask.tests) this.subtasksOf[indexOf.get(name) ?? -1]?.push(subtask);
      for (const name of subtask.requires ?? [])
        this.dependents.set(name, [...(this.dependents.get(name) ?? []), subtask]);
    }
  }

  record(index: number, outcome: Outcome): void {
    if (!isFailure(outcome)) return;
    for (const subtask of this.subtasksOf[index]) this.fail(subtask, index, endsSubtask(subtask, outcome));
  }

  matters(index: number): boolean {
    const subtasks = this.subtasksOf[index];
    return subtasks.length === 0 || subtasks.some((subtask) => (this.endedAt.get(subtask) ?? Infinity) >= index);
  }

  private fail(subtask: Subtask, index: number, ends: boolean): void {
    if (ends) this.endedAt.set(subtask, Math.min(index, this.endedAt.get(subtask) ?? Infinity));
    if (index >= (this.failedAt.get(subtask) ?? Infinity)) return;
    this.failedAt.set(subtask, index);
    for (const dependent of this.dependents.get(subtask.name) ?? []) this.fail(dependent, index, true);
  }
}
