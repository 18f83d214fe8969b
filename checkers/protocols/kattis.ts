import { accepted, fault, type Protocol, rejected, scored, wrongStatus } from "./protocol.ts";

export const KATTIS_STATUS = { accepted: 42, rejected: 43 } as const;

const SCORE = "score.txt";
const MULTIPLIER = "score_multiplier.txt";
const MESSAGES = ["judgeerror.txt", "judgemessage.txt", "teammessage.txt"];
const NEXT_PASS = "nextpass.in";

function kattisWith(score: "optional" | "required"): Protocol {
  return {
    check: ({ input, answer }) => ({ args: [input, answer, "./"], stdin: "output" }),
    interact: ({ input, answer }) => ({ args: [input, answer, "./"] }),
    reports: [SCORE, MULTIPLIER, NEXT_PASS, ...MESSAGES],
    nextPass: NEXT_PASS,
    read(outcome, fullScore) {
      const { status, files } = outcome;
      const message = MESSAGES.flatMap((name) => files[name]?.trim() || []).join("\n") || outcome.stderr;
      if (status === KATTIS_STATUS.rejected) {
        // Validators that write a score of 0 before they reject are common, and mean no harm.
        const stray = [NEXT_PASS, SCORE, MULTIPLIER].find(
          (name) => files[name] !== undefined && (name === NEXT_PASS || Number(files[name]) !== 0),
        );
        return stray ? fault(`rejected the output, but wrote ${stray}`, message) : rejected(message);
      }
      if (status !== KATTIS_STATUS.accepted) return wrongStatus(outcome, "42 or 43", message);
      if (files[NEXT_PASS] !== undefined) return accepted(message);

      const [points, multiplier] = [files[SCORE], files[MULTIPLIER]];
      const text = points ?? multiplier;
      if (text === undefined) return score === "required" ? fault(`wrote no ${SCORE}`, message) : accepted(message);
      if (points !== undefined && multiplier !== undefined) return fault(`wrote both ${SCORE} and ${MULTIPLIER}`);
      if (fullScore === undefined)
        return fault(
          "wrote a score for a test that is pass or fail (a legacy package needs `validation: custom score`)",
          message,
        );
      // A sample is worth nothing, whatever the validator would give for it.
      if (fullScore === 0) return accepted(message);
      const check = scored(text, points === undefined ? 1 : fullScore, message);
      return check.verdict === "WA" ? { verdict: "PA", credit: 0, message: message.trim() || "0 points" } : check;
    },
  };
}

export const KATTIS_PROTOCOLS = { kattis: kattisWith("optional"), "kattis-score": kattisWith("required") };
