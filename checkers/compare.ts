import { statSync } from "node:fs";
import type { Check, Comparison, Content } from "./comparison.ts";
import { Cursor } from "./cursor.ts";
import { explainDifference, explainSurplus, quoteToken } from "./explain.ts";
import { holdsOnlyYesAndNo, matchExactly, matchLines, matchTokens } from "./ordered.ts";
import { findSurplus } from "./unordered.ts";

type TokenRule = Comparison & { kind: "tokens" };

const ACCEPTED: Check = Object.freeze({ verdict: "AC", credit: 1, message: "" });

/** Compares in bounded memory, however long the texts, their lines or their tokens are. Paths name regular files. */
export function compare(comparison: Comparison, answerContent: Content, outputContent: Content): Check {
  const isText = comparison.kind !== "exact";
  const answer = new Cursor(answerContent, isText);
  let output: Cursor | undefined;
  try {
    output = new Cursor(outputContent, isText);
    if (comparison.kind === "unordered-tokens" || comparison.kind === "unordered-lines") {
      if (matchExactly(answer, output)) return ACCEPTED;
      const unit = comparison.kind === "unordered-tokens" ? "token" : "line";
      const surplus = findSurplus(answer, output, unit, Math.max(sizeOf(answerContent), sizeOf(outputContent)));
      return surplus ? explainSurplus(answer, output, unit, surplus) : ACCEPTED;
    }
    if (comparison.kind === "yesno") return compareYesNo(answer, output);
    if (comparison.kind === "tokens")
      return matchTokens(answer, output, comparison) ? ACCEPTED : reject(answer, output, comparison);
    const matches = comparison.kind === "lines" ? matchLines(answer, output, comparison) : matchExactly(answer, output);
    return matches ? ACCEPTED : reject(answer, output, { kind: "tokens", sameSpace: true });
  } finally {
    answer.close();
    output?.close();
  }
}

function compareYesNo(answer: Cursor, output: Cursor): Check {
  if (!holdsOnlyYesAndNo(answer)) {
    return { verdict: "JE", credit: 0, message: `the checker is yesno, but the answer holds ${quoteToken(answer)}` };
  }
  answer.seek(0);
  const matches = matchTokens(answer, output, { kind: "tokens", ignoreCase: true });
  return matches ? ACCEPTED : explainDifference(answer, output, false);
}

/** `rule` is the comparison that failed, or the nearest to it that goes by tokens. */
function reject(answer: Cursor, output: Cursor, rule: TokenRule): Check {
  const byValue = rule.absolute !== undefined || rule.relative !== undefined;
  const check = explainDifference(answer, output, byValue);
  const matchesWith = (looser: Partial<TokenRule>) => {
    answer.seek(0);
    output.seek(0);
    return matchTokens(answer, output, { ...rule, sameLines: false, sameSpace: false, ...looser });
  };
  let hint: string | undefined;
  if ((rule.sameLines || rule.sameSpace) && matchesWith({})) hint = "only the layout differs";
  else if (!rule.ignoreCase && matchesWith({ ignoreCase: true })) hint = "the words differ only in case";
  else if (!byValue && matchesWith({ absolute: 0 })) hint = "the numbers are equal, but written differently";
  return hint ? { ...check, message: `${check.message}; ${hint}` } : check;
}

function sizeOf(content: Content): number {
  return content instanceof Uint8Array ? content.length : statSync(content.path).size;
}
