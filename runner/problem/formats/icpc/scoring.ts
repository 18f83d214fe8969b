// Both versions describe scoring as a tree of groups. It is flattened into subtasks, or refused where it cannot be.
import { DicastError } from "../../../base/errors.ts";
import type { Subtask } from "../../model.ts";
import { FULL_SCORE, total } from "../assemble.ts";
import { unsupported } from "../files.ts";
import { type DataFolder, type DataNode, foldersIn, testsIn } from "./data.ts";
import type { Manifest } from "./manifest.ts";

export interface Scoring {
  readonly subtasks: readonly Subtask[];
  /** What a validator's score.txt counts out of, for the tests on which it may write one. */
  readonly fullScores: ReadonlyMap<string, number>;
}

const namesOf = (node: DataNode): string[] => testsIn(node).map((test) => test.name);
const placeOf = (group: DataFolder): string => group.file ?? group.path;
const flagsOf = (group: DataFolder): readonly string[] => group.settings.grader_flags ?? [];

function labelOf(node: DataNode): string {
  return node.name.replace(/^secret\/(?!sample$)/, "");
}

function subtaskOf(node: DataNode, points: number, scoring: Subtask["scoring"]): Subtask {
  return { name: labelOf(node), points, scoring, tests: namesOf(node) };
}

export function readScoring(root: DataFolder, manifest: Manifest): Scoring {
  const folders = foldersIn(root);
  const custom = folders.find(({ own }) => own.grading === "custom");
  if (custom) throw unsupported(placeOf(custom), "custom graders (grading: custom)");
  if (!manifest.traits.has("scoring")) return { subtasks: passOrFail(root), fullScores: new Map() };
  const legacy = manifest.legacy || folders.some(({ own }) => own.grader_flags ?? own.accept_score ?? own.range);
  const fullScores = new Map<string, number>();
  const subtasks = legacy
    ? legacySubtasks(root, manifest.traits.has("score"), fullScores)
    : groupedSubtasks(root, fullScores);
  return { subtasks, fullScores };
}

function passOrFail(root: DataFolder): Subtask[] {
  for (const group of foldersIn(root)) {
    const lenient = flagsOf(group).find((flag) => flag === "always_accept" || flag === "accept_if_any_accepted");
    if (lenient) throw unsupported(placeOf(group), `${lenient} in a pass-fail problem`);
  }
  if (!flagsOf(root).includes("ignore_sample")) return [{ ...subtaskOf(root, FULL_SCORE, "all"), name: "all" }];
  return root.children.map((child) => subtaskOf(child, child.name === "sample" ? 0 : FULL_SCORE, "all"));
}

function groupedSubtasks(root: DataFolder, fullScores: Map<string, number>): Subtask[] {
  const subtasks: Subtask[] = [];
  const add = (group: DataFolder, points: number, aggregation: string): void => {
    const subtask = subtaskOf(group, points, aggregation === "sum" || aggregation === "min" ? aggregation : "all");
    const fullScore = aggregation === "sum" ? points / subtask.tests.length : points;
    if (aggregation !== "pass-fail") for (const test of subtask.tests) fullScores.set(test, fullScore);
    const required = [...(secret?.own.require_pass ?? []), ...(group.own.require_pass ?? [])];
    const requires = (group.name === "sample" ? [] : required).flatMap((name) => {
      const earlier = subtasks.find((known) => known.name === labelOf({ ...group, name }));
      if (!earlier && name !== "sample") {
        throw new DicastError(`${placeOf(group)}: require_pass names "${name}", which is not an earlier group`);
      }
      return earlier ? [...(earlier.requires ?? []), earlier.name] : [];
    });
    subtasks.push(requires.length > 0 ? { ...subtask, requires: [...new Set(requires)] } : subtask);
  };
  const [sample, secret] = ["sample", "secret"].map((name) => foldersIn(root).find((group) => group.name === name));
  if (sample) add(sample, 0, "sample");
  if (!secret) return subtasks;

  const aggregation = secret.own.score_aggregation ?? "sum";
  const points = boundedScore(secret, FULL_SCORE);
  const groups = secret.children.filter((child): child is DataFolder => child.kind === "folder" && !!child.file);
  if (groups.length === 0 || aggregation === "pass-fail") add(secret, points, aggregation);
  else if (groups.length < secret.children.length) {
    throw new DicastError(`${secret.path} holds both groups and tests or folders that are in no group`);
  } else if (aggregation === "min") throw unsupported(placeOf(secret), "score_aggregation: min over groups");
  else for (const group of groups) add(group, boundedScore(group), group.own.score_aggregation ?? "pass-fail");

  const sum = total(subtasks.map((subtask) => subtask.points));
  if (sum > points)
    throw new DicastError(`${placeOf(secret)}: the groups are worth ${sum}, but max_score is ${points}`);
  return subtasks;
}

function boundedScore(group: DataFolder, fallback?: number): number {
  const score = group.own.max_score ?? fallback;
  if (typeof score !== "number") throw unsupported(placeOf(group), "unbounded scores", "Give the group a max_score.");
  return score;
}

function aggregationOf(group: DataFolder): string {
  return flagsOf(group).findLast((flag) => ["sum", "avg", "min", "max"].includes(flag)) ?? "sum";
}

const breaks = (group: DataFolder): boolean => group.settings.on_reject !== "continue";

function legacySubtasks(group: DataFolder, customScore: boolean, fullScores: Map<string, number>): Subtask[] {
  if (group.settings.reject_score) throw unsupported(placeOf(group), "a reject_score other than 0");
  const aggregation = aggregationOf(group);
  const { children } = group;
  if (breaks(group) && children.length > 1 && (aggregation === "avg" || aggregation === "max")) {
    throw unsupported(placeOf(group), `${aggregation} together with on_reject: break`);
  }
  const worth = (): number => testWorth(group, customScore);
  if (customScore) for (const { kind, name } of children) if (kind === "test") fullScores.set(name, worth());
  if (children.every((child) => child.kind === "test")) {
    if (aggregation === "min" || aggregation === "max") return [subtaskOf(group, worth(), aggregation)];
    const subtask = subtaskOf(group, aggregation === "sum" ? total(children.map(worth)) : worth(), "sum");
    return [breaks(group) ? { ...subtask, stopAtFailure: true } : subtask];
  }

  const ignoresSample = group.name === "" && flagsOf(group).includes("ignore_sample") && children.length > 1;
  const parts = children.map((child) => {
    if (child.kind === "test") return [subtaskOf(child, worth(), "min")];
    if (child.name !== "sample" || !ignoresSample) return legacySubtasks(child, customScore, fullScores);
    for (const test of namesOf(child)) fullScores.set(test, 0);
    return [subtaskOf(child, 0, "all")];
  });
  const counted = ignoresSample ? 1 : children.length;
  if (counted > 1 && (aggregation === "min" || aggregation === "max")) {
    const [first, ...rest] = parts.flat();
    const alike = [first, ...rest].every(({ points, scoring }) => points === first.points && scoring === aggregation);
    if (alike && rest.length + 1 === counted) return [subtaskOf(group, first.points, aggregation)];
    throw unsupported(placeOf(group), `${aggregation} over groups that are scored differently`);
  }
  const scale = aggregation === "avg" ? 1 / counted : 1;
  const passed: string[] = [];
  return parts.flatMap((part, index) => {
    const gated = part.map((subtask) => {
      const requires = [...passed, ...(subtask.requires ?? [])];
      return { ...subtask, points: subtask.points * scale, ...(requires.length > 0 && { requires }) };
    });
    const isLast = index === parts.length - 1;
    if (breaks(group) && !isLast && canReject(children[index])) passed.push(...part.map(({ name }) => name));
    return gated;
  });
}

/** Whether a failed test stops the parent's later children. It has to be true of every test inside, or of none. */
function canReject(node: DataNode): boolean {
  if (node.kind === "test") return true;
  const flags = flagsOf(node);
  const mode = flags.findLast((flag) => ["worst_error", "first_error", "always_accept"].includes(flag));
  if (mode === "always_accept") return false;
  const inner = new Set(node.children.map(canReject));
  if (inner.size > 1 || (flags.includes("accept_if_any_accepted") && node.children.length > 1)) {
    throw unsupported(placeOf(node), "a group that forgives some failures inside one that has on_reject: break");
  }
  return inner.has(true);
}

/** With scores from the validator, the most that a test can get follows only from the group's range. */
function testWorth(group: DataFolder, customScore: boolean): number {
  if (!customScore) return group.settings.accept_score ?? 1;
  const most = Number(group.settings.range?.[1]);
  if (!Number.isFinite(most) || most < 0) {
    throw unsupported(placeOf(group), "unbounded scores", 'Give the group a range, such as "range: 0 100".');
  }
  return aggregationOf(group) === "sum" ? most / group.children.length : most;
}
