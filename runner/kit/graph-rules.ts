import type { Edge } from "./graphs.ts";
import type { GraphShape } from "./schema.ts";

class Components {
  private readonly parent: Int32Array;

  constructor(size: number) {
    this.parent = new Int32Array(size).fill(-1);
  }

  find(vertex: number): number {
    let at = vertex;
    while (this.parent[at] >= 0) at = this.parent[at];
    return at;
  }

  /** False when they were joined already. A root holds its size, negated. */
  join(a: number, b: number): boolean {
    const [x, y] = [this.find(a), this.find(b)];
    if (x === y) return false;
    const [large, small] = this.parent[x] < this.parent[y] ? [x, y] : [y, x];
    this.parent[large] += this.parent[small];
    this.parent[small] = large;
    return true;
  }
}

function hasDirectedCycle(vertices: number, edges: readonly Edge[]): boolean {
  const entering = new Int32Array(vertices + 1);
  const first = new Int32Array(vertices + 1).fill(-1);
  const next = new Int32Array(edges.length);
  edges.forEach(({ u, v }, at) => {
    entering[v]++;
    next[at] = first[u];
    first[u] = at;
  });
  const free = [...entering.keys()].filter((vertex) => entering[vertex] === 0);
  for (const vertex of free) {
    for (let at = first[vertex]; at >= 0; at = next[at]) if (--entering[edges[at].v] === 0) free.push(edges[at].v);
  }
  return free.length <= vertices;
}

/** The first way in which the edges break the shape, and the edge at fault if there is one. */
export function graphFault(
  vertices: number,
  edges: readonly Edge[],
  shape: GraphShape,
): { reason: string; edge?: number } | undefined {
  const forest = shape.acyclic && !shape.directed;
  const seen = new Set<number>();
  const components = new Components(shape.connected || forest ? vertices + 1 : 0);
  // Each vertex twice, once for each side that it might be on.
  const sides = new Components(shape.bipartite ? 2 * vertices + 2 : 0);
  for (let edge = 0; edge < edges.length; edge++) {
    const { u, v } = edges[edge];
    const fault = (what: string) => ({ reason: `the edge ${u} ${v} ${what}`, edge });
    if (u === v && !shape.loops) return fault("is a loop");
    if (!shape.parallel && !forest) {
      const key = shape.directed || u < v ? u * (vertices + 1) + v : v * (vertices + 1) + u;
      if (seen.has(key)) return fault("repeats an earlier one");
      seen.add(key);
    }
    if ((shape.connected || forest) && !components.join(u, v) && forest) return fault("closes a cycle");
    if (shape.bipartite) {
      sides.join(2 * u, 2 * v + 1);
      sides.join(2 * u + 1, 2 * v);
      if (sides.find(2 * u) === sides.find(2 * u + 1)) return fault("closes a cycle of odd length");
    }
  }
  for (let vertex = 2; shape.connected && vertex <= vertices; vertex++) {
    if (components.find(vertex) !== components.find(1))
      return { reason: `vertex ${vertex} is not connected to vertex 1` };
  }
  if (shape.acyclic && shape.directed && hasDirectedCycle(vertices, edges)) return { reason: "the graph has a cycle" };
  return undefined;
}
