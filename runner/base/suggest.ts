import { closest, distance } from "fastest-levenshtein";

/** `Did you mean "x"?` when one of the candidates is a likely spelling of the word. */
export function didYouMean(word: string, candidates: readonly string[]): string | undefined {
  if (candidates.length === 0) return undefined;
  const typed = word.toLowerCase();
  const folded = candidates.map((candidate) => candidate.toLowerCase());
  const best = closest(typed, folded);
  if (distance(typed, best) > Math.max(2, Math.floor(word.length / 3))) return undefined;
  return `Did you mean "${candidates[folded.indexOf(best)]}"?`;
}
