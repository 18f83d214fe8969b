import { formatDuration, formatSize } from "../../base/units.ts";
import type { Problem } from "../../problem/model.ts";

export function kindOf({ interactor, passes = 1, outputOnly, graders, checker }: Problem): string {
  const kinds = [
    interactor && "interactive",
    passes > 1 && "multi-pass",
    outputOnly && "output-only",
    graders && "function",
  ];
  return kinds.filter(Boolean).join(", ") || (checker?.kind === "builtin" ? "standard" : "checker");
}

export function limitsOf({ limits, outputOnly, derivedTime }: Problem): string {
  const time = derivedTime ? "time from the accepted solutions" : formatDuration(limits.timeMs);
  return outputOnly ? "" : `${time}, ${formatSize(limits.memoryBytes)}`;
}
