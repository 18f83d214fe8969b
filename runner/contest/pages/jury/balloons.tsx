import type { Visit } from "../../server/site.ts";
import type { Page } from "../layout.tsx";
import { Action, Card, ProblemLink, Table, When } from "../parts.tsx";
import { juryPage } from "./frame.tsx";

const MAX_ROWS = 200;

/** The room sees every balloon, so they follow the public board, and stop when it freezes. */
export function balloonsPage(visit: Visit): Page {
  const { t, contest, site } = visit;
  const delivered = new Set(contest.store.deliveredBalloons().map(({ team, problem }) => `${team}/${problem}`));
  const due = site.boards.public.board
    .lines()
    .flatMap((line) =>
      line.cells.flatMap((cell) => (cell.solved && !delivered.has(`${line.id}/${cell.problem}`) ? { line, cell } : [])),
    )
    .sort((left, right) => (left.cell.solvedAtMs ?? 0) - (right.cell.solvedAtMs ?? 0));
  const rows = due.slice(0, MAX_ROWS).map(({ line: { id, name }, cell: { problem, first, solvedAtMs = 0 } }) => (
    <tr>
      <td class="dim optional">
        <When visit={visit} time={contest.config.start + solvedAtMs} />
      </td>
      <td class="label-only">
        <ProblemLink visit={visit} id={problem} />
      </td>
      <td class="wraps">
        {name} {first && <span class="tag AC">{t("First to solve", "最先通过")}</span>}
      </td>
      <td>{contest.accounts.get(id)?.location || id}</td>
      <td>
        <Action to="/jury/balloons" fields={{ team: id, problem }}>
          {t("Delivered", "已送达")}
        </Action>
      </td>
    </tr>
  ));
  return juryPage(
    visit,
    t("Balloons", "气球"),
    <div id="balloons" data-live>
      {site.boards.public.access.frozen && (
        <p class="banner">{t("Balloons for hidden results are held back.", "封榜后的气球暂不发放。")}</p>
      )}
      <Card
        title={t(`To deliver: ${due.length}`, `待发放：${due.length}`)}
        aside={<span class="dim">{t(`${delivered.size} delivered`, `已发放 ${delivered.size} 个`)}</span>}
      >
        <Table
          head={[t("Time", "时间"), t("Problem", "题目"), t("Team", "队伍"), t("Seat", "座位"), ""]}
          rows={rows}
          optional={0}
          empty={t("No balloon is waiting.", "没有待发放的气球。")}
        />
      </Card>
    </div>,
  );
}
