import { raw } from "hono/html";
import type { Child } from "hono/jsx";
import type { Board } from "../rules/board.ts";
import type { Row } from "../rules/model.ts";
import type { Visit } from "../server/site.ts";
import { medalOf } from "../state/medals.ts";
import type { Scoreboard } from "../state/scoreboard.ts";
import { clockText } from "../web/clock-text.ts";
import { boardFoot, boardRow } from "./board-rows.ts";
import { Clock, type Page } from "./layout.tsx";
import { Heading, Label } from "./parts.tsx";

/** With more problems, type that is small enough to fit a desktop could not be read. */
const MOST_FITTED = 26;

export function BoardTable({ visit, rows, board }: { visit: Visit; rows: readonly Row[]; board?: Board }) {
  const { t, contest, access } = visit;
  const { rules, medals } = contest.config;
  const problems = contest.problems.slice(0, board?.field.problems.length);
  const classesOf = (row: Row): string =>
    [medalOf(medals, row) ?? [], row.id === access.viewer?.username ? "own" : []].flat().join(" ");
  return (
    <div
      class={problems.length > MOST_FITTED ? "board-frame long" : "board-frame"}
      data-style={`--problems: ${problems.length}`}
    >
      <table class={`board ${rules}`} data-medals={JSON.stringify(medals)}>
        <thead>
          <tr>
            <th scope="col" class="rank">
              #
            </th>
            <th scope="col" class="team">
              {t("Team", "队伍")}
            </th>
            <th scope="col" class="total">
              {rules === "icpc" ? t("Solved", "通过") : t("Score", "总分")}
            </th>
            {rules === "icpc" && (
              <th scope="col" class="penalty">
                {t("Penalty", "罚时")}
              </th>
            )}
            {problems.map((problem) => (
              <th scope="col" title={problem.title}>
                <Label problem={problem} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{raw(rows.map((row) => boardRow(contest, row, row.rank, classesOf(row))).join(""))}</tbody>
        {board && problems.length > 0 && (
          <tfoot>
            <tr>
              <th scope="row" colspan={rules === "icpc" ? 4 : 3}>
                {t("Solved / tried", "通过 / 尝试")}
              </th>
              {raw(boardFoot(board))}
            </tr>
          </tfoot>
        )}
      </table>
    </div>
  );
}

function Standing({ visit, scoreboard }: { visit: Visit; scoreboard: Scoreboard }) {
  const { t, contest, site } = visit;
  const { frozen, hiddenFromMs } = site.boards.public.access;
  const since = frozen ? clockText(hiddenFromMs) : "";
  let note = t(`Frozen at ${since}. Later submissions show as pending.`, `已于 ${since} 封榜，之后的提交显示为待定。`);
  if (contest.config.rules === "oi")
    note =
      contest.phase === "ended"
        ? t("The jury has yet to publish the results.", "成绩尚待裁判公布。")
        : t("Results are hidden until the contest is over.", "成绩将在比赛结束后公布。");
  if (scoreboard.access.isJury)
    note = t("This is the jury's view. The public board hides results.", "这是裁判视图，公开排行榜已封榜。");
  return (
    <div id="standing" data-live="everything">
      {frozen && <p class="banner">{note}</p>}
      {!frozen && contest.phase === "ended" && (
        <p class="banner">
          {contest.settled
            ? t("These are the final standings.", "以下为最终排名。")
            : t("Not final yet: some submissions are still being judged.", "仍有提交在评测，排名尚未最终确定。")}
        </p>
      )}
      <BoardTable visit={visit} rows={scoreboard.board.rows()} board={scoreboard.board} />
    </div>
  );
}

export function StageHeading({ visit, children }: { visit: Visit; children?: Child }) {
  return <Heading title={<a href="/">{visit.contest.config.name}</a>}>{children}</Heading>;
}

/** The projector shows the public board whoever is logged in, as the whole room can see it. */
export function scoreboardPage(visit: Visit, view: string | undefined): Page {
  const { t, site, access, contest } = visit;
  const title = t("Scoreboard", "排行榜");
  if (view === "projector") {
    const body = (
      <div data-tour>
        <StageHeading visit={visit}>
          <Clock visit={visit} />
        </StageHeading>
        <Standing visit={visit} scoreboard={site.boards.public} />
      </div>
    );
    return { title, kind: "stage", board: "public", body };
  }
  const asPublic = view === "public";
  const legend = [
    ["solved first", t("First to solve", "最先通过")],
    ["solved", t("Solved", "通过")],
    ...(contest.config.rules === "icpc" ? [] : [["partial", t("Partial score", "部分得分")]]),
    ["failed", t("Tried", "未通过")],
    ["pending", t("Pending", "待定")],
  ];
  const body = (
    <>
      <p class="on-paper">{contest.config.name}</p>
      <Heading title={title}>
        <input
          type="search"
          data-find-team
          placeholder={t("Find a team", "查找队伍")}
          aria-label={t("Find a team", "查找队伍")}
        />
        {access.isJury && (
          <a class="button" href={asPublic ? "/scoreboard" : "/scoreboard?view=public"}>
            {asPublic ? t("Jury's view", "裁判视图") : t("Public view", "公开视图")}
          </a>
        )}
        <a class="button" href="/scoreboard?view=projector">
          {t("Projector", "投影模式")}
        </a>
      </Heading>
      <Standing visit={visit} scoreboard={asPublic ? site.boards.public : site.scoreboardFor(access)} />
      <ul class="legend">
        {legend.map(([look, name]) => (
          <li>
            <i class={look} />
            {name}
          </li>
        ))}
      </ul>
    </>
  );
  return { title, kind: contest.problems.length > 8 ? "wide" : undefined, board: asPublic ? "public" : "own", body };
}
