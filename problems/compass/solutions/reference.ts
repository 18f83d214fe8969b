// Visits the cave with the least total distance to the suspects, which halves them. See editorial.md.
import type { Edge, Peer } from "dicast/kit";

/** The map, which the interactor and the solutions all know. Caves count from 1. */
export class Caves {
  readonly all: readonly number[];
  readonly neighbours: readonly number[][];
  private readonly distances: (Int16Array | undefined)[] = [];

  constructor(n: number, tunnels: readonly Edge[]) {
    this.all = Array.from({ length: n }, (_, cave) => cave + 1);
    this.neighbours = Array.from({ length: n + 1 }, () => []);
    for (const { u, v } of tunnels) {
      this.neighbours[u].push(v);
      this.neighbours[v].push(u);
    }
  }

  static read(jury: Peer): Caves {
    const [n, m] = jury.ints(2);
    return new Caves(
      n,
      Array.from({ length: m }, () => ({ u: jury.int(), v: jury.int() })),
    );
  }

  distancesFrom(source: number): Int16Array {
    const known = this.distances[source];
    if (known) return known;
    const distance = new Int16Array(this.neighbours.length).fill(-1);
    distance[source] = 0;
    const queue = [source];
    for (const cave of queue) {
      for (const next of this.neighbours[cave]) {
        if (distance[next] >= 0) continue;
        distance[next] = distance[cave] + 1;
        queue.push(next);
      }
    }
    this.distances[source] = distance;
    return distance;
  }

  /** Those of the suspects that a needle at `cave` may mean by pointing to `neighbour`. */
  beyond(cave: number, neighbour: number, suspects: readonly number[]): number[] {
    const [here, there] = [this.distancesFrom(cave), this.distancesFrom(neighbour)];
    return suspects.filter((suspect) => there[suspect] < here[suspect]);
  }
}

export function solve(jury: Peer): void {
  const caves = Caves.read(jury);
  for (let suspects = caves.all; ; ) {
    const totals = new Int32Array(caves.all.length);
    for (const suspect of suspects) {
      const distance = caves.distancesFrom(suspect);
      for (let at = 0; at < totals.length; at++) totals[at] += distance[at + 1];
    }
    const median = totals.indexOf(Math.min(...totals)) + 1;
    jury.send(median);
    const reply = jury.int();
    if (reply === 0) return;
    suspects = caves.beyond(median, reply, suspects);
  }
}
