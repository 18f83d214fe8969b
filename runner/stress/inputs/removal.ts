// Taking elements, rows, columns, queries and vertices out of an input, and mending what refers to them.
import { type Expression, holderOf, type Scope, type Values } from "../../kit/expression.ts";
import type { Edge } from "../../kit/graphs.ts";
import { type Block, type RepeatStep, scalarOf, sizeNames } from "../../kit/schema.ts";
import { ascending } from "../../kit/taste.ts";
import { type Place, walk } from "../../kit/walk.ts";
import { lengthIn, rewrite } from "./cells.ts";

/** What becomes of an index into a removed stretch: it moves to a neighbour, or no index is renumbered at all. */
export type Mending = "next" | "previous" | "none";

/** Something that can be made shorter: a size such as `n`, or a string that has a length of its own. */
export interface Dimension {
  readonly length: number;
  readonly spare: number;
  readonly place: Place;
}

export function dimensionsOf(block: Block, values: Values): Dimension[] {
  const sizes = sizeNames(block);
  const found: Dimension[] = [];
  walk(block, values, {
    field(place) {
      const { name, field, holder, key, scope } = place;
      if (field.kind === "array" || field.kind === "choice" || field.kind === "real") return;
      if (field.kind === "string" ? field.min.text === field.max.text : !sizes.has(name)) return;
      const length = field.kind === "string" ? (holder[key] as string).length : Number(holder[key]);
      const spare = length - lengthIn(field.min, scope);
      if (spare > 0) found.push({ length, spare, place });
    },
  });
  return found;
}

function cut<T extends string | unknown[]>(list: T, from: number, length: number): T {
  const start = Math.min(from, length);
  const tail = list.slice(start + Math.max(0, list.length - length));
  return (typeof list === "string" ? list.slice(0, start) + tail : list.slice(0, start).concat(tail as never)) as T;
}

/** Each of the removed vertices is merged into a neighbour, so that a tree stays a tree. Returns where each vertex went. */
function contract(edges: readonly Edge[], removed: (vertex: number) => boolean): (vertex: number) => number {
  const into = new Map<number, number>();
  function find(vertex: number): number {
    let root = vertex;
    while (into.has(root)) root = into.get(root) as number;
    for (let at = vertex; at !== root; ) {
      const next = into.get(at) as number;
      into.set(at, root);
      at = next;
    }
    return root;
  }
  for (const { u, v } of edges) {
    const [a, b] = [find(u), find(v)];
    if (a !== b && removed(a)) into.set(a, b);
    else if (a !== b && removed(b)) into.set(b, a);
  }
  return find;
}

/** Shortens a dimension by the `count` things from position `from`, counting from 0. The result may be invalid. */
export function remove(
  block: Block,
  values: Values,
  { place }: Dimension,
  from: number,
  count: number,
  mending: Mending,
) {
  const { holder, key, name } = place;
  if (place.field.kind === "string") {
    holder[key] = cut(holder[key] as string, from, (holder[key] as string).length - count);
    return;
  }
  holder[key] = Number(holder[key]) - count;
  const depends = (bound: Expression, scope: Scope) => bound.names.includes(name) && holderOf(scope, name) === holder;
  const removed = (vertex: number) => vertex > from && vertex <= from + count;
  const renumber = (position: number) =>
    position > from + count ? position - count : position <= from ? position : mending === "next" ? from + 1 : from;
  let merged = (vertex: number) => vertex;

  function removeVertices(step: RepeatStep, scope: Scope) {
    const edges = scope.values[step.name] as Edge[];
    if (mending !== "none" || step.graph?.connected) merged = contract(edges, removed);
    const seen = new Set<string>();
    const kept = edges.flatMap((edge) => {
      const [u, v] = [merged(edge.u), merged(edge.v)];
      const pair = step.graph?.directed || u < v ? `${u} ${v}` : `${v} ${u}`;
      if (removed(u) || removed(v) || (u === v && edge.u !== edge.v) || (seen.has(pair) && !step.graph?.parallel))
        return [];
      seen.add(pair);
      return [{ ...edge, u: renumber(u), v: renumber(v) }];
    });
    scope.values[step.name] = kept;
    const [counter] = step.count.names;
    if (step.count.text === counter && counter !== name) holderOf(scope, counter)[counter] = kept.length;
    return kept;
  }

  function removeChildren(parents: number[]): number[] {
    const lifted = [0, 1];
    for (const [at, parent] of parents.entries()) lifted.push(removed(at + 2) ? lifted[parent] : at + 2);
    merged = (vertex) => lifted[vertex] ?? vertex;
    const kept = parents.filter((_, at) => !removed(at + 2)).map((parent) => Math.max(1, renumber(merged(parent))));
    // When the root goes, the first vertex that is left takes its place.
    return from === 0 ? kept.slice(1) : kept;
  }

  const mendedEdges = new Set<unknown>();
  walk(block, values, {
    list(step, scope) {
      if (step.kind === "repeat" && step.graph && depends(step.graph.vertices, scope)) {
        for (const edge of removeVertices(step, scope)) mendedEdges.add(edge);
      } else if (depends(step.count, scope)) {
        scope.values[step.name] = cut(scope.values[step.name] as unknown[], from, lengthIn(step.count, scope));
      }
    },
    field(each) {
      const { field, scope } = each;
      const scalar = scalarOf(field);
      if (mendedEdges.has(each.holder) && (each.key === "u" || each.key === "v")) return;
      let items = (field.kind === "array" ? each.holder[each.key] : [each.holder[each.key]]) as number[];
      const shortened = field.kind === "array" && depends(field.length, scope);
      if (shortened && field.parents) {
        each.holder[each.key] = removeChildren(items);
        return;
      }
      if (shortened) items = cut(items, from, lengthIn(field.length, scope));
      if (scalar.kind === "string" && depends(scalar.max, scope)) {
        items = items.map((text) => cut(text as never, from, lengthIn(scalar.max, scope)));
      } else if (scalar.kind === "int" && depends(scalar.max, scope)) {
        // Positions from 0 are renumbered as if they were from 1.
        const shift = scalar.min.text === "0" ? 1 : 0;
        if (shortened && field.distinct) {
          const ranks = new Map(items.toSorted(ascending).map((item, rank) => [item, rank + 1 - shift]));
          items = items.map((item) => ranks.get(item) as number);
        } else if (mending !== "none") items = items.map((item) => renumber(merged(item + shift)) - shift);
      }
      each.holder[each.key] = field.kind === "array" ? items : items[0];
    },
  });
  rewrite(block, values);
}
