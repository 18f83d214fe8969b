// One run of Dijkstra's algorithm for each number of passengers who have rowed. See editorial.md.
import type { Input } from "../input.ts";

export function solve({ n, k, canals }: Input): string {
  const from = Array.from({ length: n + 1 }, (): { to: number; d: number }[] => []);
  for (const { u, v, d } of canals) {
    from[u].push({ to: v, d });
    from[v].push({ to: u, d });
  }
  const minutes = Array.from({ length: k + 1 }, () => new Float64Array(n + 1).fill(Infinity));
  for (let tired = 0; tired <= k; tired++) {
    const layer = minutes[tired];
    const settled = new Uint8Array(n + 1);
    layer[1] = 0;
    for (let round = 0; round < n; round++) {
      let town = 0;
      for (let other = 1; other <= n; other++) {
        if (!settled[other] && layer[other] < layer[town]) town = other;
      }
      settled[town] = 1;
      for (const { to, d } of from[town]) {
        for (let rowing = 0; tired + rowing <= k; rowing++) {
          const later = minutes[tired + rowing];
          later[to] = Math.min(later[to], layer[town] + d / (rowing + 1));
        }
      }
    }
  }
  return minutes[k][n].toFixed(10);
}
