import { DicastError } from "../../../base/errors.ts";
import type { Subtask, Test } from "../../model.ts";
import { allOrNothing, eachTest, total } from "../assemble.ts";
import type { Manifest } from "./manifest.ts";

/** `tests` are those of the manifest, in the same order. */
export function subtasksOf(manifest: Manifest, tests: readonly Test[]): Subtask[] {
  const isScored = [...manifest.tests, ...manifest.groups].some(({ points }) => points);
  if (!isScored) return [allOrNothing(tests)];

  const members = new Map<string | undefined, number[]>();
  for (const [index, { group }] of manifest.tests.entries()) {
    const indices = members.get(group) ?? [];
    indices.push(index);
    members.set(group, indices);
  }
  const done = new Map<string | undefined, Subtask>();
  const visit = (name: string | undefined, dependants: readonly (string | undefined)[]): Subtask => {
    const known = done.get(name);
    if (known) return known;
    if (dependants.includes(name)) throw new DicastError(`${manifest.path}: group "${name}" depends on itself`);
    const indices = members.get(name);
    if (!indices)
      throw new DicastError(`${manifest.path}: group "${dependants.at(-1)}" depends on "${name}", which has no tests`);
    const group = manifest.groups.find((candidate) => candidate.name === name);
    const needed = (group?.dependencies ?? []).map((dependency) => visit(dependency, [...dependants, name]));
    const requires = [...new Set(needed.flatMap((subtask) => [...(subtask.requires ?? []), subtask.name]))];
    const own = indices.map((index) => tests[index]);
    const points = indices.map((index) => manifest.tests[index].points ?? 0);
    const label = name ?? (members.size === 1 ? "all" : "no group");
    const subtask =
      group?.["points-policy"] === "complete-group"
        ? allOrNothing(own, label, group.points || total(points))
        : eachTest(
            label,
            own.map((test) => test.name),
            points,
          );
    done.set(name, requires.length > 0 ? { ...subtask, requires } : subtask);
    return visit(name, []);
  };
  for (const name of members.keys()) visit(name, []);
  return [...done.values()];
}
