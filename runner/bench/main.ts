// `npm run bench` runs every benchmark; `npm run bench -- grade stress` runs those named.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../base/scratch.ts";
import type { Benchmark, Row } from "./measure.ts";

function figure(value: number, unit: string): string {
  return `${Number(value.toPrecision(3))} ${unit}`;
}

function report({ work, ours, unit, first, peer, ratioAtLeast, atMost }: Row): void {
  const ratio = peer && peer.value / ours;
  const met = (ratio ?? 0) >= (ratioAtLeast ?? 0) && ours <= (atMost ?? Infinity);
  const target = ratioAtLeast ? `${ratioAtLeast}x` : atMost && `at most ${figure(atMost, unit)}`;
  const cells = [
    work.padEnd(58),
    figure(ours, unit).padStart(13),
    first && `first time ${figure(first, unit)}`,
    peer && `${peer.name} ${figure(peer.value, unit)} = ${ratio?.toFixed(1)}x`,
    target && `(target ${target}: ${met ? "met" : "MISSED"})`,
  ];
  console.log(cells.filter(Boolean).join("  "));
  if (!met) process.exitCode = 1;
}

const available = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(".js") && file !== "main.js")
  .map((file) => file.slice(0, -".js".length));
const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : available) {
  if (!available.includes(name)) throw new Error(`No benchmark "${name}". There are: ${available.join(", ")}`);
  console.log(`\n${name}`);
  using folder = scratchFolder("bench");
  const { run } = (await import(join(import.meta.dirname, `${name}.js`))) as { run: Benchmark };
  await run(report, folder.path);
}
