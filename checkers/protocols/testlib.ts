import type { Check, Comparison } from "../comparison.ts";
import { accepted, fault, isNumber, type Outcome, type Protocol, rejected, scored, wrongStatus } from "./protocol.ts";

/** What X counts out of in `points X` and in `partially correct (X)`. Each judge has its own idea. */
type Scale = (score: number, fullScore: number | undefined) => number | undefined;

/** 4 and 8 are kinds of presentation error, which only some builds tell apart. */
const REJECTING = [1, 2, 4, 8];
const FAILED = 3;
const REJECTION = /^(wrong answer|wrong output format|unexpected eof) /m;

function testlibWith(points: Scale, partial: Scale = () => 100): Protocol {
  const call: Protocol["interact"] = ({ input, output, answer }) => ({ args: [input, output, answer] });
  return {
    check: call,
    interact: call,
    handsOver: true,
    read(outcome, fullScore) {
      // These come first: the status of a partial result is its score, which collides with every other status.
      const [, kind, score, message] =
        /^(partially correct \(|points )([^\s)]*)\)?([\s\S]*)/m.exec(outcome.stderr) ?? [];
      const isPartial =
        kind === "partially correct (" && [0, 50].includes((outcome.status - Number(score) + 256) % 256);
      if (isPartial) return scored(score, partial(Number(score), fullScore), message);
      if (kind === "points " && outcome.status === 7) return scored(score, points(Number(score), fullScore), message);
      return byStatus(outcome);
    },
  };
}

function byStatus(outcome: Outcome): Check {
  const { status, stdout, stderr } = outcome;
  const message = stderr.trim() || stdout;
  if (status === 0) {
    // A checker for CMS or SYZOJ prints its score and always exits with 0, so everything would be accepted.
    if (isNumber(stdout) && !/^ok\b/m.test(stderr)) {
      return fault(`printed "${stdout.trim().slice(0, 40)}", as one written for the cms protocol does, not testlib`);
    }
    return accepted(message.replace(/^ok\b/, ""));
  }
  if (status === FAILED) return fault("failed", message.replace(/^FAIL\b/, ""));
  // Python and Java also exit with 1 when they crash.
  const crashed =
    !REJECTION.test(stderr) && /^(Traceback \(most recent call last\)|Exception in thread )/m.test(stderr);
  if (crashed) return fault("crashed", stderr);
  if (REJECTING.includes(status)) return rejected(message.replace(/^wrong answer\b/, ""));
  return wrongStatus(outcome, "one of testlib's", message);
}

const fractionOrPercent: Scale = (score) => (score > 1 ? 100 : 1);

export const TESTLIB_PROTOCOLS = {
  testlib: testlibWith(() => 1),
  "testlib-percent": testlibWith(() => 100),
  "testlib-points": testlibWith((_, fullScore) => fullScore),
  "testlib-hydro": testlibWith(fractionOrPercent, fractionOrPercent),
};

const TOKENS: Comparison = { kind: "tokens" };
const reals = (error: number): Comparison => ({ kind: "tokens", absolute: error, relative: error });
const absoluteReals = (error: number): Comparison => ({ kind: "tokens", absolute: error });

const STANDARD_CHECKERS = new Map<string, Comparison>([
  ["wcmp", TOKENS],
  // These refuse `+1` and `01`, so equal integers are equal tokens.
  ["ncmp", TOKENS],
  ["icmp", TOKENS],
  ["hcmp", TOKENS],
  ["uncmp", { kind: "unordered-tokens" }],
  ["fcmp", { kind: "lines", keepTrailingBlanks: true }],
  ["lcmp", { kind: "tokens", sameLines: true }],
  ["rcmp4", reals(1e-4)],
  ["rcmp6", reals(1e-6)],
  ["rcmp9", reals(1e-9)],
  ["dcmp", reals(1e-6)],
  ["rcmp", absoluteReals(1.5e-6)],
  ["acmp", absoluteReals(1.5e-6)],
  ["rncmp", absoluteReals(1.5e-5)],
  ["yesno", { kind: "yesno" }],
  ["nyesno", { kind: "yesno" }],
]);

/** The built-in comparison that stands for one of testlib's own checkers, such as `wcmp`. */
export function standardChecker(name: string): Comparison | undefined {
  return STANDARD_CHECKERS.get(name);
}
