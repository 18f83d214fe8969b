import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Board, standings } from "./board.ts";
import { hiddenFromMs } from "./clock.ts";
import { RULE_KINDS } from "./model.ts";
import { rankLines } from "./ranking.ts";
import { reveal } from "./reveal.ts";
import { isFinal, summarizeProblems } from "./summary.ts";

const MINUTE = 60_000;
const FREEZE = 240 * MINUTE;
const fieldOf = (kind = "icpc", teams = "abcd") => ({
  rules: { kind, durationMs: 300 * MINUTE, freezeAtMs: FREEZE, penaltyMinutes: 20 },
  teams: [...teams].map((id) => ({ id, name: id.toUpperCase() })),
  problems: ["x", "y"],
});

/** Each entry is `team problem minute verdict subtask-scores...`; the verdict `?` is unjudged. */
function logOf(...entries) {
  return entries.map((entry, id) => {
    const [team, problem, minute, verdict, ...scores] = entry.split(" ");
    const subtasks = scores.map((score, index) => ({ name: `s${index}`, score: Number(score) }));
    const outcome = { verdict, subtasks, score: subtasks.reduce((sum, { score }) => sum + score, 0) };
    return { id, team, problem, atMs: Math.round(minute * MINUTE), outcome: verdict === "?" ? undefined : outcome };
  });
}
const brief = (rows) => rows.map(({ rank, id, score, penalty }) => `${rank} ${id} ${score} ${penalty}`);
const cell = (rows, team, column = 0) => rows.find(({ id }) => id === team).cells[column];

describe("ICPC rules", () => {
  test("charge whole minutes and earlier rejections, but not CE, JE, later tries or unsolved problems", () => {
    const log = logOf("a x 1 WA", "a x 2 CE", "a x 3 JE", "a x 4 PA", "a x 10.99 AC", "a x 11 WA", "a y 12 TLE");
    const [row] = standings(fieldOf(), log);
    expect(row).toMatchObject({ id: "a", score: 1, penalty: 50 });
    expect(row.cells).toMatchObject([
      { tries: 3, pending: 1, solvedBy: 4 },
      { tries: 1, penalty: 0, verdict: "TLE" },
    ]);
  });

  test("order by solves, time and last solve; what still ties shares a rank, by name", () => {
    const log = logOf(
      ...["e x 10 AC", "e y 50 AC", "d x 20 AC", "d y 40.9 AC", "c x 20 AC", "c y 40 AC"],
      ...["b x 1 AC", "f x 5 AC", "f y 54 AC"],
    );
    expect(brief(standings(fieldOf("icpc", "gfedcba"), log))).toEqual([
      "1 f 2 59",
      "2 c 2 60",
      "2 d 2 60",
      "4 e 2 60",
      "5 b 1 1",
      "6 a 0 0",
      "6 g 0 0",
    ]);
  });

  test("CE then AC in the freeze are two pending tries, with no first solve", () => {
    const rows = standings(fieldOf(), logOf("a x 240 CE", "a x 250 AC", "b y 239.99 AC"), FREEZE);
    expect(cell(rows, "a")).toEqual({ problem: "x", score: 0, solved: false, tries: 0, pending: 2, penalty: 0 });
    expect(summarizeProblems(["x", "y"], rows).map(({ firstSolve }) => firstSolve?.team)).toEqual([undefined, "b"]);
  });

  test("a rejudge that accepts the first of TLE, TLE, AC drops the penalty and moves the first solve", () => {
    const log = logOf("a x 5 TLE", "a x 8 TLE", "b x 9 AC", "a x 30 AC");
    const board = new Board(fieldOf(), log);
    expect(cell(board.rows(), "b").first).toBe(true);
    const changed = board.record({ ...log[0], outcome: { verdict: "AC", score: 100 } });
    expect(changed.map(({ id }) => id)).toEqual(["a", "b"]);
    expect(cell(changed, "a")).toMatchObject({ penalty: 5, tries: 1, first: true });
    expect(cell(changed, "b").first).toBeUndefined();
  });

  test("a first solve waits for earlier attempts to be judged", () => {
    const log = logOf("a x 5 ?", "b x 6 AC");
    const board = new Board(fieldOf(), log);
    expect(cell(board.rows(), "b").first).toBeUndefined();
    board.record({ ...log[0], outcome: { verdict: "WA", score: 0 } });
    expect(cell(board.rows(), "b").first).toBe(true);
  });

  test("a result that arrives twice counts once", () => {
    const log = logOf("a x 5 WA");
    const board = new Board(fieldOf(), log);
    expect(board.record(log[0])).toEqual([]);
    expect(cell(board.rows(), "a").tries).toBe(1);
  });

  test("the last second counts, and the board is final only once that is judged", () => {
    const field = fieldOf();
    const [late] = logOf("a x 299.99 ?");
    const board = new Board(field, [late]);
    expect(isFinal(field.rules, 301 * MINUTE, board.rows())).toBe(false);
    board.record({ ...late, outcome: { verdict: "AC", score: 100 } });
    expect(brief(board.rows())[0]).toBe("1 a 1 299");
    expect([299, 301].map((minute) => isFinal(field.rules, minute * MINUTE, board.rows()))).toEqual([false, true]);
  });

  test("practice counts only if an extension covers it; a team that is left out takes no first solve", () => {
    const field = fieldOf();
    const log = logOf("z x 1 AC", "b x -1 AC", "a x 300 AC");
    expect(standings(field, log)[0].score).toBe(0);
    const extended = standings({ ...field, rules: { ...field.rules, durationMs: 310 * MINUTE } }, log);
    expect(cell(extended, "a")).toMatchObject({ solved: true, first: true });
  });
});

describe("scored rules", () => {
  const log = logOf(
    "a x 1 WA 30 0",
    "a x 2 WA 0 45.5",
    "a x 3 CE",
    "b x 9 AC 30 70",
    "c x 1 AC 30 70",
    "c x 2 WA 30 0",
  );

  test("IOI adds up the best of each subtask, and time breaks no tie", () => {
    expect(brief(standings(fieldOf("ioi"), log))).toEqual(["1 b 100 0", "1 c 100 0", "3 a 75.5 0", "4 d 0 0"]);
  });

  test("IOI does not add scores from before and after a change of subtasks", () => {
    expect(standings(fieldOf("ioi"), logOf("a x 1 WA 60 0", "a x 2 WA 0 40 30"))[0].score).toBe(70);
  });

  test("IOI does not add scores from before and after a change of points, and adds those that state no points", () => {
    const scoreWith = (...points) => {
      const attempts = logOf("a x 1 WA 70 0", "a x 2 WA 0 30");
      for (const [at, { outcome }] of attempts.entries())
        for (const [index, subtask] of outcome.subtasks.entries()) subtask.maxScore = points[at]?.[index];
      return standings(fieldOf("ioi"), attempts)[0].score;
    };
    expect(scoreWith([70, 30], [30, 70])).toBe(70);
    expect([scoreWith([70, 30], [70, 30]), scoreWith(undefined, [70, 30]), scoreWith()]).toEqual([100, 100, 100]);
  });

  test("OI takes the last submission, and equal scores, zero too, share a rank", () => {
    expect(brief(standings(fieldOf("oi"), log))).toEqual(["1 b 100 0", "2 c 30 0", "3 a 0 0", "3 d 0 0"]);
  });

  test("OI hides everything until the end, or until the thaw when there is a freeze", () => {
    const { rules } = fieldOf("oi");
    const open = { ...rules, freezeAtMs: undefined };
    const end = rules.durationMs;
    expect([hiddenFromMs(open, end - 1, false), hiddenFromMs(open, end, false)]).toEqual([0, Infinity]);
    expect([hiddenFromMs(rules, end, false), hiddenFromMs(rules, end, true)]).toEqual([0, Infinity]);
  });
});

describe("for any log", () => {
  const result = fc.constantFrom("?", "JE", "CE", "WA 0 0", "WA 30 0", "TLE 0 70", "AC 30 70", "AC 30 70");
  const entry = fc.tuple(fc.constantFrom(..."abcd"), fc.constantFrom("x", "y"), fc.nat(31), result);
  const logs = fc
    .array(entry, { maxLength: 30, size: "max" })
    .map((entries) => logOf(...entries.map(([team, problem, tens, got]) => `${team} ${problem} ${tens * 10} ${got}`)));
  const fields = fc.constantFrom(...RULE_KINDS).map((kind) => fieldOf(kind));
  const check = (...property) => fc.assert(fc.property(...property), { seed: 1, numRuns: 300 });
  const patched = (lines, changed) => [...new Map([...lines, ...changed].map((line) => [line.id, line])).values()];

  test("changed lines, through any verdicts and rejudges, lead to the standings of the final log", () => {
    check(fields, logs, logs, fc.constantFrom(Infinity, FREEZE), (field, log, other, hidden) => {
      const board = new Board(field, [], hidden);
      const drafts = log.map((attempt, index) => ({ ...attempt, outcome: other[index]?.outcome }));
      let lines = board.rows();
      for (const attempt of [...drafts, ...log.toReversed()]) lines = patched(lines, board.record(attempt));
      expect(rankLines(lines)).toEqual(standings(field, log, hidden));
      expect(board.rows()).toEqual(standings(field, log, hidden));
    });
  });

  test("nothing public depends on a hidden result, not even whether a line is sent", () => {
    check(fields, logs, (field, log) => {
      const hidden = hiddenFromMs(field.rules, 0, false);
      const unjudged = log.map((attempt) => (attempt.atMs < hidden ? attempt : { ...attempt, outcome: undefined }));
      const board = new Board(field, unjudged, hidden);
      expect(log.flatMap((attempt) => board.record(attempt))).toEqual([]);
      expect(standings(field, log, hidden)).toEqual(standings(field, unjudged));
    });
  });

  test("the reveal goes from the frozen board to the final one, from the bottom up", () => {
    check(fields, logs, (field, log) => {
      const hidden = hiddenFromMs(field.rules, 0, false);
      const { frozen, steps } = reveal(field, log, hidden);
      expect(frozen).toEqual(standings(field, log, hidden));
      let [frame, lowest] = [frozen, Infinity];
      for (const { team, changed } of steps) {
        const place = frame.findIndex(({ id }) => id === team);
        expect(place).toBeLessThanOrEqual(lowest);
        [frame, lowest] = [rankLines(patched(frame, changed)), place];
      }
      expect(frame).toEqual(standings(field, log));
    });
  });
});
