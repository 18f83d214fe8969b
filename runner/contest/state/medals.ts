import type { Row } from "../rules/model.ts";

export const MEDALS = ["gold", "silver", "bronze"] as const;
type Medal = (typeof MEDALS)[number];

/** Teams that tie get the same medal. One that has scored nothing gets none. */
export function medalOf(ranks: Readonly<Record<Medal, number>>, { rank, score }: Row): Medal | undefined {
  let lastRank = 0;
  return MEDALS.find((medal) => {
    lastRank += ranks[medal];
    return score > 0 && rank <= lastRank;
  });
}
