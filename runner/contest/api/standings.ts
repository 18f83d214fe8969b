import type { Board } from "../rules/board.ts";
import { cellOf } from "../rules/cell.ts";
import { minuteOf } from "../rules/clock.ts";
import type { Cell, Row } from "../rules/model.ts";
import { summarizeProblems } from "../rules/summary.ts";
import type { Access } from "../state/access.ts";
import { MEDALS, medalOf } from "../state/medals.ts";
import { type ApiObject, moment, stateObject } from "./objects.ts";

export function awardObjects({ contest, problems }: Access, board: Board): ApiObject[] {
  const { medals } = contest.config;
  const award = (id: string, citation: string, earns: (row: Row) => boolean): ApiObject => {
    return { id, citation, team_ids: board.rows().flatMap((row) => (earns(row) ? [row.id] : [])) };
  };
  return [
    award("winner", "Winner", ({ rank, score }) => rank === 1 && score > 0),
    ...MEDALS.filter((medal) => medals[medal] > 0).map((medal) =>
      award(
        `${medal}-medal`,
        `${medal[0].toUpperCase()}${medal.slice(1)} medal`,
        (row) => medalOf(medals, row) === medal,
      ),
    ),
    ...summarizeProblems(board.field.problems, board.lines()).map(({ problem, firstSolve }, column) =>
      award(
        `first-to-solve-${problem}`,
        `First to solve problem ${problems[column].label}`,
        ({ id }) => id === firstSolve?.team,
      ),
    ),
  ];
}

export function scoreboardObject(access: Access, board: Board): object {
  const { contest } = access;
  const passFail = contest.config.rules === "icpc";

  /** The API wants a time with every score: that of the last result to have raised it. */
  function scoredAtMs(team: string, problem: string): number {
    const shown = contest.submissionsOf(team).filter((submission) => {
      return (
        submission.problem === problem &&
        contest.counts(submission) &&
        contest.attempt(submission).atMs < board.hiddenFromMs
      );
    });
    const scoreAfter = (count: number): number =>
      cellOf(
        contest.rules,
        problem,
        shown.slice(0, count).map((submission) => contest.attempt(submission)),
      ).score;
    const final = scoreAfter(shown.length);
    const decisive = shown.find((_, index) => scoreAfter(index + 1) === final);
    return decisive ? contest.attempt(decisive).atMs : 0;
  }

  const cellObject = (team: string, { problem, tries, pending, solved, score, solvedAtMs }: Cell): object => ({
    problem_id: problem,
    num_judged: tries,
    num_pending: pending,
    ...(passFail ? { solved } : { score }),
    time: score > 0 ? minuteOf(solvedAtMs ?? scoredAtMs(team, problem)) : undefined,
  });
  return {
    ...moment(contest, Date.now()),
    state: stateObject(access),
    rows: board.rows().map(({ rank, id, score, penalty, cells }) => ({
      rank,
      team_id: id,
      score: passFail ? { num_solved: score, total_time: penalty } : { score },
      problems: cells.map((cell) => cellObject(id, cell)),
    })),
  };
}
