import { InputError } from "./errors.ts";
import type { Random } from "./random.ts";
import type { GraphShape } from "./schema.ts";

export interface Edge {
  u: number;
  v: number;
}

export const TREE_SHAPES = ["random", "path", "star", "caterpillar", "binary"] as const;
export type TreeShape = (typeof TREE_SHAPES)[number];

/** Decodes a random Prüfer sequence, which makes every labelled tree equally likely. Vertices count from 0. */
function evenTree(random: Random, vertices: number): Edge[] {
  const code = random.ints(vertices - 2, 0, vertices - 1);
  const children = new Int32Array(vertices);
  for (const parent of code) children[parent]++;
  let scan = children.indexOf(0);
  let leaf = scan;
  const edges = code.map((parent) => {
    const edge = { u: parent, v: leaf };
    if (--children[parent] === 0 && parent < scan) leaf = parent;
    else leaf = scan = children.indexOf(0, scan + 1);
    return edge;
  });
  return vertices < 2 ? [] : [...edges, { u: vertices - 1, v: leaf }];
}

/** The parent of a vertex, counting from 0, in a tree whose parents come before their children. */
export function parentIn(shape: TreeShape, random: Random, vertex: number, vertices: number): number {
  const spine = Math.ceil(vertices / 2);
  if (shape === "path" || (shape === "caterpillar" && vertex < spine)) return vertex - 1;
  if (shape === "binary") return (vertex - 1) >> 1;
  return shape === "star" ? 0 : random.int(0, (shape === "caterpillar" ? spine : vertex) - 1);
}

function disguise(random: Random, edges: Edge[], labels: number[], directed = false): Edge[] {
  return random
    .shuffle(edges)
    .map(({ u, v }) =>
      directed || random.int(0, 1) ? { u: labels[u], v: labels[v] } : { u: labels[v], v: labels[u] },
    );
}

export function randomTree(random: Random, vertices: number, shape: TreeShape): Edge[] {
  if (!TREE_SHAPES.includes(shape)) throw new Error(`a tree's shape is one of ${TREE_SHAPES.join(", ")}, not ${shape}`);
  const edges =
    shape === "random"
      ? evenTree(random, vertices)
      : random.array(vertices - 1, (at) => ({ u: parentIn(shape, random, at + 1, vertices), v: at + 1 }));
  return disguise(random, edges, [1, ...random.permutation(vertices - 1, 2)]);
}

/** How many pairs may be joined, when `left` vertices are on one side of a bipartite graph. */
function pairCount(vertices: number, shape: GraphShape, left: number): number {
  const pairs = shape.bipartite ? left * (vertices - left) : (vertices * (vertices - 1)) / 2;
  const loops = shape.loops && !shape.bipartite && !shape.acyclic ? vertices : 0;
  return pairs * (shape.directed && !shape.acyclic ? 2 : 1) + loops;
}

/** The fewest and the most edges that such a graph can have. */
export function edgeRange(vertices: number, shape: GraphShape): [number, number] {
  const spanning = Math.max(0, vertices - 1);
  const pairs = pairCount(vertices, shape, vertices >> 1);
  const most = shape.acyclic && !shape.directed ? spanning : shape.parallel && pairs > 0 ? Infinity : pairs;
  return [shape.connected ? spanning : 0, most];
}

/** Spans both sides, which are the vertices below `left` and the rest, with edges between the sides alone. */
function bipartiteTree(random: Random, vertices: number, left: number): Edge[] {
  const joined = [[0], [left]];
  const edges = vertices > 1 ? [{ u: 0, v: left }] : [];
  for (const vertex of random.permutation(vertices, 0)) {
    if (vertex === 0 || vertex === left) continue;
    const side = vertex < left ? 0 : 1;
    edges.push({ u: random.pick(joined[1 - side]), v: vertex });
    joined[side].push(vertex);
  }
  return edges;
}

export function randomGraph(random: Random, vertices: number, count: number, shape: GraphShape): Edge[] {
  const [fewest, most] = edgeRange(vertices, shape);
  if (count < fewest || count > most) throw new InputError(`no such graph has ${vertices} vertices and ${count} edges`);
  if (shape.acyclic && !shape.directed) return randomTree(random, vertices, "random").slice(0, count);

  let left = vertices > 1 ? random.int(1, vertices >> 1) : 0;
  if (pairCount(vertices, shape, left) < count) left = vertices >> 1;
  // Edges of an acyclic graph run from a lower rank to a higher one.
  const rank = random.permutation(vertices, 0);
  const twoWay = shape.directed && !shape.acyclic;
  const allowed = (u: number, v: number) =>
    (shape.bipartite ? u < left !== v < left : u !== v || (shape.loops && !shape.acyclic)) &&
    (twoWay || rank[u] <= rank[v]);

  const edges: Edge[] = [];
  const used = new Set<number>();
  function offer(u: number, v: number) {
    if (!allowed(u, v) || used.has(u * vertices + v)) return;
    if (!shape.parallel) used.add(u * vertices + v);
    edges.push({ u, v });
  }
  function join(u: number, v: number) {
    if (twoWay ? random.int(0, 1) : rank[u] < rank[v]) offer(u, v);
    else offer(v, u);
  }

  if (shape.connected) {
    const tree = shape.bipartite ? bipartiteTree(random, vertices, left) : evenTree(random, vertices);
    for (const { u, v } of tree) join(u, v);
  }
  while (edges.length < count) {
    if (shape.bipartite) join(random.int(0, left - 1), random.int(left, vertices - 1));
    else if (shape.parallel || count * 2 < most) join(random.int(0, vertices - 1), random.int(0, vertices - 1));
    else {
      // Nearly complete: guessing would mostly hit pairs that are taken.
      for (const pair of random.permutation(vertices * vertices, 0)) {
        if (edges.length < count) offer(Math.floor(pair / vertices), pair % vertices);
      }
    }
  }
  return disguise(random, edges, random.permutation(vertices), shape.directed);
}
