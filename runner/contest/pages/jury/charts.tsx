import type { Child } from "hono/jsx";
import { summarizeProblems } from "../../rules/summary.ts";
import type { Visit } from "../../server/site.ts";
import { clockText } from "../../web/clock-text.ts";
import type { Page } from "../layout.tsx";
import { Card, ProblemLink, Table, teamName } from "../parts.tsx";
import { juryPage } from "./frame.tsx";

const [LEFT, TOP, WIDTH, HEIGHT] = [44, 14, 1010, 220];
const BARS = 60;
const GRID_LINES = 4;

type Scale = (value: number) => number;

/** The contest's time across, and a count of up to `most` upwards. */
function Chart({
  visit,
  title,
  most,
  draw,
}: {
  visit: Visit;
  title: string;
  most: number;
  draw: (x: Scale, y: Scale) => Child;
}) {
  const { duration, freeze } = visit.contest.config;
  const step = Math.max(1, Math.ceil(most / GRID_LINES));
  const x: Scale = (ms) => Math.round(LEFT + (ms / duration) * WIDTH);
  const y: Scale = (count) => Math.round(TOP + HEIGHT * (1 - count / (step * GRID_LINES)));
  const upTo = (last: number): number[] => [...Array(last + 1).keys()];
  return (
    <Card title={title}>
      <svg class="chart" viewBox={`0 0 ${LEFT + WIDTH + 46} ${TOP + HEIGHT + 30}`} role="img" aria-label={title}>
        <rect class="frozen" x={x(duration - freeze)} y={TOP} width={x(freeze) - LEFT} height={HEIGHT} />
        {upTo(GRID_LINES).map((line) => (
          <>
            <path class="grid" d={`M${LEFT} ${y(line * step)}h${WIDTH}`} />
            <text x={LEFT - 8} y={y(line * step) + 4} text-anchor="end">
              {line * step}
            </text>
          </>
        ))}
        {upTo(5).map((tick) => (
          <text x={x((tick * duration) / 5)} y={TOP + HEIGHT + 20} text-anchor="middle">
            {clockText((tick * duration) / 5)}
          </text>
        ))}
        {draw(x, y)}
      </svg>
    </Card>
  );
}

export function chartsPage(visit: Visit): Page {
  const { t, contest, site } = visit;
  const { start, duration } = contest.config;
  const { board } = site.boards.jury;
  const elapsed = Math.max(0, Math.min(duration, Date.now() - start));
  const solves = contest.problems.map((_, column) =>
    board
      .lines()
      .flatMap(({ cells }) => cells[column].solvedAtMs ?? [])
      .sort((left, right) => left - right),
  );
  const bars = Array.from({ length: BARS }, () => ({ all: 0, accepted: 0 }));
  for (const submission of contest.submissions.values()) {
    if (!contest.counts(submission)) continue;
    const bar = bars[Math.floor(((submission.time - start) / duration) * BARS)];
    bar.all++;
    if (submission.judgement.result?.verdict === "AC") bar.accepted++;
  }
  const drawSolves = (x: Scale, y: Scale) =>
    contest.problems.map(({ label, color }, column) => (
      <g>
        <path
          class="series"
          stroke={color}
          d={`M${x(0)} ${y(0)}${solves[column].map((ms, index) => `H${x(ms)}V${y(index + 1)}`).join("")}H${x(elapsed)}`}
        />
        <text
          class="series"
          x={x(elapsed) + 6}
          y={y(solves[column].length) + 4}
          dx={11 * solves.slice(0, column).filter(({ length }) => length === solves[column].length).length}
        >
          {label}
        </text>
      </g>
    ));
  const drawBars = (x: Scale, y: Scale) =>
    bars.map((bar, index) =>
      (["all", "accepted"] as const).map((kind) => (
        <rect
          class={kind}
          x={x((index * duration) / BARS) + 1}
          y={y(bar[kind])}
          width={WIDTH / BARS - 3}
          height={y(0) - y(bar[kind])}
          rx="2"
        />
      )),
    );
  const rows = summarizeProblems(board.field.problems, board.lines()).map(
    ({ problem, solved, attempted, tries, firstSolve }) => (
      <tr>
        <td class="label-only">
          <ProblemLink visit={visit} id={problem} />
        </td>
        <td>{solved}</td>
        <td>{attempted}</td>
        <td class="optional">{tries}</td>
        <td class="wraps">{firstSolve && `${teamName(visit, firstSolve.team)} · ${clockText(firstSolve.atMs)}`}</td>
      </tr>
    ),
  );
  return juryPage(
    visit,
    t("Charts", "图表"),
    <div id="charts" data-live>
      <Chart
        visit={visit}
        title={t("Teams that have solved each problem", "各题通过队伍数")}
        most={Math.max(...solves.map(({ length }) => length))}
        draw={drawSolves}
      />
      <Chart
        visit={visit}
        title={t("Submissions, with the accepted in green", "提交数（绿色为通过）")}
        most={Math.max(...bars.map(({ all }) => all))}
        draw={drawBars}
      />
      <Card>
        <Table
          head={[
            t("Problem", "题目"),
            t("Solved by", "通过队伍"),
            t("Tried by", "尝试队伍"),
            t("Tries", "尝试次数"),
            t("First to solve", "最先通过"),
          ]}
          rows={rows}
          optional={3}
        />
      </Card>
    </div>,
  );
}
