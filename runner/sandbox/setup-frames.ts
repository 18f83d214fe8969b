// What a launcher is told once, before its first run.
import { randomBytes } from "node:crypto";
import { totalmem } from "node:os";
import type { Architecture } from "./bpf.ts";
import { inheritedFilter, signalFilter } from "./filter.ts";
import { confinesSignals, FILE_RIGHTS, ruleset } from "./landlock.ts";
import type { RunnerKind } from "./runner.ts";
import { frame, Request, words } from "./wire.ts";

export function setupFrames({ children, channel }: RunnerKind, landlockVersion: number): Buffer {
  const architecture = process.arch as Architecture;
  const key = randomBytes(8);
  const rules = ruleset(landlockVersion);
  const filter = inheritedFilter({ architecture, children, key: key.readBigUInt64LE(), impossibleBytes: totalmem() });
  return Buffer.concat([
    frame(Request.setup, key, words(8 * rules.length, ...rules, FILE_RIGHTS, +children, +channel)),
    frame(Request.filter, filter),
    ...(confinesSignals(landlockVersion) ? [] : [frame(Request.ownFilter, signalFilter(architecture))]),
  ]);
}
