import type { Check, Comparison } from "../comparison.ts";
import { accepted, fault, isNumber, type Outcome, type Protocol, rejected, scored, wrongStatus } from "./protocol.ts";

/** What X counts out of in `points X` and in `partially correct (X)`. Each judge has its own idea. */
type Scale = (score: number, fullScore: number | undefined) => number | undefined;

/** 4 and 8 are kinds of presentation error, which only some builds tell apart. */
const REJECTING = [1, 2, 4, 8];
const FAILED = 3;
const POINTS = 7;
/** Debugging text may come before the result, and the contestant's text after it, so the first such line counts. */
const RESULT =
  /^(?:(?:ok|wrong answer|FAIL)\b|(?=wrong output format|unexpected eof)|points (\S+)|partially correct \((\d+)\))/m;

function testlibWith(pointsScale: Scale, partialScale: Scale = () => 100): Protocol {
  const call: Protocol["interact"] = ({ input, output, answer }) => ({ args: [input, output, answer] });
  return {
    check: call,
    interact: call,
    handsOver: true,
    read(outcome, fullScore) {
      const result = RESULT.exec(outcome.stderr);
      if (!result) return byStatusAlone(outcome);
      const [prefix, points, partial] = result;
      const message = outcome.stderr.slice(result.index + prefix.length);
      // The status of a partial result is its score, which collides with every other status.
      if (partial) return scored(partial, partialScale(Number(partial), fullScore), message);
      if (points && outcome.status === POINTS) return scored(points, pointsScale(Number(points), fullScore), message);
      return byStatus(outcome, message);
    },
  };
}

/** The program was not written with testlib.h, and perhaps not for its protocol. */
function byStatusAlone(outcome: Outcome): Check {
  const { status, stdout, stderr } = outcome;
  // A checker for CMS prints its score and always exits with 0, so everything would be accepted.
  if (status === 0 && isNumber(stdout)) {
    return fault(`printed "${stdout.trim().slice(0, 40)}", as one written for the cms protocol does, not testlib`);
  }
  // Python and Java also exit with 1 when they crash.
  const crashed = status !== 0 && /^(Traceback \(most recent call last\)|Exception in thread )/m.test(stderr);
  return crashed ? fault("crashed", stderr) : byStatus(outcome, stderr.trim() || stdout);
}

function byStatus(outcome: Outcome, message: string): Check {
  if (outcome.status === 0) return accepted(message);
  if (outcome.status === FAILED) return fault("failed", message);
  if (REJECTING.includes(outcome.status)) return rejected(message);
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

/** The name of a standard checker whose comparison fits. Those that take any token, and any number of them, only. */
export function standardCheckerFor(fits: (comparison: Comparison) => boolean): string | undefined {
  const general = ["wcmp", "lcmp", "rcmp4", "rcmp6", "rcmp9", "nyesno"];
  return general.find((name) => fits(STANDARD_CHECKERS.get(name) ?? TOKENS));
}
