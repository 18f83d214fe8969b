import { compareNaturally } from "../../../base/text.ts";
import type { EngineStatus } from "../job.ts";
import { type Heartbeat, SILENCE_MS } from "./protocol.ts";

/** Below this share of the fastest worker's speed, a solution near the limit passes on one and fails on another. */
const MARKEDLY_SLOWER = 0.75;

interface Member extends Heartbeat {
  readonly heardAtMs: number;
  judged: number;
}

/** The workers, as their heartbeats tell of them. */
export class Crew {
  private readonly members = new Map<string, Member>();

  hear(beat: Heartbeat): void {
    this.members.set(beat.id, {
      ...beat,
      heardAtMs: performance.now(),
      judged: this.members.get(beat.id)?.judged ?? 0,
    });
  }

  credit(id: string): void {
    const member = this.members.get(id);
    if (member) member.judged++;
  }

  alive(): Member[] {
    return [...this.members.values()].filter(({ heardAtMs }) => performance.now() - heardAtMs < SILENCE_MS);
  }

  status(): EngineStatus {
    const alive = this.alive().sort((left, right) => compareNaturally(left.name, right.name));
    const fastestMs = Math.min(...alive.map(({ yardstickMs }) => yardstickMs));
    const workers = alive.map(({ name, slots, holding, judged, yardstickMs, versions }) => {
      return {
        name,
        slots,
        running: holding.length,
        judged,
        speed: Number((fastestMs / yardstickMs).toFixed(2)),
        versions,
      };
    });
    const slow = workers
      .filter(({ speed }) => speed < MARKEDLY_SLOWER)
      .map(
        ({ name, speed }) =>
          `${name} has ${Math.round(speed * 100)}% of the fastest worker's speed, so its time limits are harder.`,
      );
    const none = alive.length === 0 ? ["No worker is connected, so nothing is being judged."] : [];
    return { workers, warnings: [...none, ...slow, ...differences(alive)] };
  }
}

/** One sentence for each compiler that differs; the languages that it serves share it. */
function differences(members: readonly Member[]): string[] {
  const languagesBySpread = new Map<string, string[]>();
  for (const language of new Set(members.flatMap(({ versions }) => Object.keys(versions)))) {
    const namesByVersion = new Map<string, string[]>();
    for (const { name, versions } of members) {
      const version = versions[language] ?? "none";
      namesByVersion.set(version, [...(namesByVersion.get(version) ?? []), name]);
    }
    if (namesByVersion.size === 1) continue;
    const spread = [...namesByVersion].map(([version, names]) => `${version} on ${names.join(", ")}`).join("; ");
    languagesBySpread.set(spread, [...(languagesBySpread.get(spread) ?? []), language]);
  }
  return [...languagesBySpread].map(([spread, languages]) => `Workers differ in ${languages.join(", ")}: ${spread}.`);
}
