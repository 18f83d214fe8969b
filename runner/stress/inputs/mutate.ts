import type { Values } from "../../kit/expression.ts";
import type { Random } from "../../kit/random.ts";
import type { Block } from "../../kit/schema.ts";
import { ascending } from "../../kit/taste.ts";
import { walk } from "../../kit/walk.ts";
import { type Cell, groupsOf, rewrite } from "./cells.ts";
import { dimensionsOf, remove } from "./removal.ts";
import { MENDINGS } from "./simplify.ts";

/** A stretch of a list, as `[from, to]`, of any order of magnitude. */
function stretch(random: Random, length: number): [number, number] {
  const count = Math.max(1, length >> random.int(0, length.toString(2).length));
  const from = random.int(0, length - count);
  return [from, from + count];
}

function changeCells(block: Block, values: Values, random: Random): void {
  const groups = groupsOf(block, values, 0);
  if (groups.length === 0) return;
  const { name, count } = random.pick(groups);
  const [from, to] = stretch(random, count);
  const step = random.pick([-1n, 1n]);
  const next = random.pick([
    ({ min }: Cell) => min,
    ({ max }: Cell) => max,
    ({ value }: Cell) => value + step,
    ({ min, max }: Cell) => random.bigint(min, max),
  ]);
  rewrite(block, values, (cell) => (cell.name === name && cell.at >= from && cell.at < to ? next(cell) : undefined));
}

/** Sorts, reverses or swaps within a list, or copies one item, such as the costliest query, over others. */
function rearrange(block: Block, values: Values, random: Random): void {
  const lists = new Map<string, unknown[][]>();
  const add = (name: string, list: unknown) => {
    if (!lists.has(name)) lists.set(name, []);
    lists.get(name)?.push(list as unknown[]);
  };
  walk(block, values, {
    list: (step, scope) => add(step.name, scope.values[step.name]),
    field: ({ name, field, holder, key }) => field.kind === "array" && add(`${name}[]`, holder[key]),
  });
  const list = lists.size > 0 ? random.pick(random.pick([...lists.values()])) : [];
  if (list.length < 2) return;
  const [from, to] = random.chance(0.4) ? [0, list.length] : stretch(random, list.length);
  const part = list.slice(from, to);
  const model = random.pick(list);
  const ways = [() => part.fill(model), () => part.reverse(), () => random.shuffle(part)];
  const sorted = () => part.sort(ascending);
  for (const [at, item] of random
    .pick([...ways, typeof model === "object" ? ways[0] : sorted])()
    .entries())
    list[from + at] = item;
}

/** One random edit that keeps the sizes. The result may be invalid. */
export function mutate(block: Block, values: Values, random: Random): void {
  (random.chance(0.6) ? changeCells : rearrange)(block, values, random);
}

/** A random removal together with a few edits: a way past an input that no single step makes smaller. */
export function leap(block: Block, values: Values, random: Random): void {
  const dimensions = dimensionsOf(block, values);
  if (dimensions.length === 0) return;
  const dimension = random.pick(dimensions);
  const count = Math.min(dimension.spare, random.pick([1, 1, 1, 2, 3]));
  remove(block, values, dimension, random.int(0, dimension.length - count), count, random.pick(MENDINGS));
  for (let edits = random.int(1, 3); edits > 0; edits--) changeCells(block, values, random);
}
