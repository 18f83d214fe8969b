import { keepTest } from "../problem/native/keep.ts";
import type { Outcome } from "./arena.ts";
import type { Session, Suspect } from "./session.ts";

/** Adds to the problem's tests as few of the findings as a greedy choice needs to fail every suspect. */
export async function keepKillers(
  { arena, problem }: Session,
  findings: ReadonlyMap<Suspect, Outcome>,
): Promise<Map<Suspect, string>> {
  const suspects = [...findings.keys()];
  const killers = await Promise.all(
    [...findings].map(async ([owner, finding]) => {
      const killed: Suspect[] = [];
      for (const suspect of suspects) {
        if (suspect === owner || (await arena.firstFailure(suspect.program, [finding]))) killed.push(suspect);
      }
      return { input: finding.input, killed };
    }),
  );
  const kept = new Map<Suspect, string>();
  const gain = ({ killed }: (typeof killers)[number]) => killed.filter((suspect) => !kept.has(suspect));
  while (kept.size < suspects.length) {
    const [best] = killers.toSorted((a, b) => gain(b).length - gain(a).length || a.input.length - b.input.length);
    const path = keepTest(problem, best.input);
    for (const suspect of gain(best)) kept.set(suspect, path);
  }
  return kept;
}
