// Adapters for other judges' checker programs. They only say how to call one and what its result means.
import { KATTIS_PROTOCOLS } from "./kattis.ts";
import {
  accepted,
  fault,
  firstWord,
  type Paths,
  PIPE_NAMES,
  type Protocol,
  rejected,
  scored,
  wrongStatus,
} from "./protocol.ts";
import { TESTLIB_PROTOCOLS } from "./testlib.ts";

const cms: Protocol = {
  check: ({ input, answer, output }) => ({ args: [input, answer, output] }),
  interact: () => ({ args: [PIPE_NAMES.fromSolution, PIPE_NAMES.toSolution], stdin: "input" }),
  read(outcome) {
    if (outcome.status !== 0) return wrongStatus(outcome, "0", outcome.stderr);
    return scored(firstWord(outcome.stdout), 1, outcome.stderr.replace(/^translate:/, ""));
  },
};

/** These checkers count in whole points, so a test without any is given a hundred. */
function lemonPoints(fullScore: number | undefined): number {
  return fullScore && Number.isInteger(fullScore) ? fullScore : 100;
}

const lemon: Protocol = {
  check: ({ input, output, answer }, fullScore) => ({
    args: [input, output, answer, String(lemonPoints(fullScore)), "score", "message"],
  }),
  reports: ["score", "message"],
  read(outcome, fullScore) {
    const { score, message = outcome.stderr } = outcome.files;
    if (outcome.status !== 0) return wrongStatus(outcome, "0", message);
    if (score === undefined) return fault("wrote no score", message);
    return scored(firstWord(score), lemonPoints(fullScore), message);
  },
};

const syzoj: Protocol = {
  check: () => ({ args: [] }),
  fixedPaths: { input: "input", output: "user_out", answer: "answer" },
  read(outcome) {
    if (outcome.status !== 0) return wrongStatus(outcome, "0", outcome.stderr);
    return scored(firstWord(outcome.stdout), 100, outcome.stderr);
  },
};

function zeroAccepts(...order: readonly (keyof Paths)[]): Protocol {
  return {
    check: (paths) => ({ args: order.map((name) => paths[name]) }),
    read: ({ status, stdout, stderr }) => (status === 0 ? accepted : rejected)(stdout.trim() || stderr),
  };
}

export const PROTOCOLS: Readonly<Record<string, Protocol>> = {
  ...TESTLIB_PROTOCOLS,
  ...KATTIS_PROTOCOLS,
  cms,
  lemon,
  syzoj,
  hustoj: zeroAccepts("input", "answer", "output"),
  qduoj: zeroAccepts("input", "output"),
  oj: zeroAccepts("input", "output", "answer"),
};
