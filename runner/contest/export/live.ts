import { Access, ORGANISER } from "../state/access.ts";
import type { Contest } from "../state/contest.ts";
import { boardFor } from "../state/scoreboard.ts";
import type { Results } from "./results.ts";

/** A live contest's standings as the public sees them or, `unfrozen`, as the jury does. */
export function liveResults(contest: Contest, unfrozen = false): Results & { readonly withheld: boolean } {
  const access = new Access(contest, unfrozen ? ORGANISER : undefined);
  const progress = {
    before: "Not started",
    running: "In progress",
    ended: contest.settled ? "Final" : "Not final: still being judged",
  };
  return {
    title: contest.config.name,
    kind: contest.config.rules,
    status: !access.frozen ? progress[contest.phase] : contest.config.rules === "oi" ? "Results hidden" : "Frozen",
    problems: access.problems.map(({ id, label, title, maxScore }) => ({ id, label, title, maxScore })),
    rows: boardFor(access).rows(),
    withheld: access.frozen,
  };
}
