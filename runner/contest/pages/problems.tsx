import { formatSize } from "../../base/units.ts";
import { durationText, zonedText } from "../config/time.ts";
import { cellOf } from "../rules/cell.ts";
import { summarizeProblems } from "../rules/summary.ts";
import type { Visit } from "../server/site.ts";
import type { ContestProblem } from "../state/contest.ts";
import { Remarks } from "./clarifications.tsx";
import { Countdown, type Page } from "./layout.tsx";
import { Card, Heading, ProblemLink, Table, usageText } from "./parts.tsx";

/** A team's own results count here during the freeze too. */
function OwnState({ visit: { t, contest, access }, problem }: { visit: Visit; problem: ContestProblem }) {
  const attempts = contest
    .submissionsOf(access.viewer?.username ?? "")
    .filter((submission) => submission.problem === problem.id)
    .map((submission) => ({ ...contest.attempt(submission), outcome: access.result(submission) }));
  if (attempts.length === 0) return <span class="dim">–</span>;
  const { solved, pending, score } = cellOf(contest.rules, problem.id, attempts);
  const points = contest.config.rules === "icpc" ? undefined : `${score} / ${problem.maxScore}`;
  if (solved) return <span class="tag AC">{points ?? t("Solved", "已通过")}</span>;
  if (pending > 0) return <span class="tag pending">{t("Submitted", "已提交")}</span>;
  return <span class={score > 0 ? "tag PA" : "tag WA"}>{points ?? t("Not solved", "未通过")}</span>;
}

function About({ visit: { t, contest } }: { visit: Visit }) {
  const { rules, start, timeZone, freeze, limits } = contest.config;
  const { penaltyMinutes } = contest.rules;
  const ranking = {
    icpc: t(
      `ICPC. Most problems solved, then least time. Each rejected try at a problem that you solve adds ${penaltyMinutes} minutes; compile errors are free.`,
      `ICPC 赛制。按通过题数排名，题数相同比较罚时。已通过题目的每次错误提交罚时 ${penaltyMinutes} 分钟，编译错误不计。`,
    ),
    ioi: t(
      "IOI. Each subtask counts with your best score on it, from any submission.",
      "IOI 赛制。每个子任务取所有提交中的最高分。",
    ),
    oi: t(
      "OI. Your last submission to each problem counts. Results come after the end.",
      "OI 赛制。每题以最后一次提交为准，赛后公布成绩。",
    ),
  };
  const facts = [
    [t("Rules", "赛制"), ranking[rules]],
    [t("Start", "开始"), zonedText(start, timeZone)],
    [t("End", "结束"), zonedText(contest.end, timeZone)],
    ...(freeze > 0 && rules !== "oi"
      ? [[t("Freeze", "封榜"), t(`The last ${durationText(freeze)}`, `最后 ${Math.ceil(freeze / 60_000)} 分钟`)]]
      : []),
    [t("Languages", "语言"), contest.languages.flatMap(({ offered, name }) => (offered ? name : [])).join(", ")],
    [
      t("Source size", "代码长度"),
      t(`Up to ${formatSize(limits.sourceSize)}`, `不超过 ${formatSize(limits.sourceSize)}`),
    ],
  ];
  return (
    <Card title={t("About the contest", "比赛信息")}>
      <dl class="facts">
        {facts.map(([name, value]) => (
          <>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </>
        ))}
      </dl>
    </Card>
  );
}

function ProblemList({ visit }: { visit: Visit }) {
  const { t, access, site, contest } = visit;
  const { board } = site.scoreboardFor(access);
  const summaries = summarizeProblems(board.field.problems, board.lines());
  const rows = access.problems.map((problem, column) => (
    <tr>
      <td>
        <ProblemLink visit={visit} id={problem.id} />
      </td>
      <td class="dim optional">{usageText({ cpuMs: problem.timeMs, memoryBytes: problem.memoryBytes })}</td>
      <td class="dim">{access.frozen && contest.config.rules === "oi" ? "?" : summaries[column]?.solved}</td>
      <td>
        <OwnState visit={visit} problem={problem} />
      </td>
    </tr>
  ));
  return (
    <Card>
      <Table
        head={[t("Problem", "题目"), t("Limits", "限制"), t("Solved by", "通过队伍"), t("You", "我的状态")]}
        rows={rows}
        optional={1}
      />
    </Card>
  );
}

export function problemsPage(visit: Visit): Page {
  const { t, contest, access } = visit;
  const title = t("Problems", "题目");
  const announcements = access.clarifications.filter(({ from, to }) => from === null && to === null);
  const body = (
    <div id="problems" data-live>
      <Heading title={title} />
      <div class="columns">
        <div>
          {access.problems.length > 0 ? (
            <ProblemList visit={visit} />
          ) : (
            <div class="card hero">
              <p>{t("The contest starts in", "距离比赛开始还有")}</p>
              <Countdown until={contest.config.start} />
              <p class="dim">
                {t("The problems will appear here. There is no need to reload.", "题目将自动显示，无需刷新。")}
              </p>
            </div>
          )}
          {announcements.length > 0 && (
            <Card title={t("Latest announcements", "最新公告")}>
              <Remarks visit={visit} clarifications={announcements.slice(-3).reverse()} />
            </Card>
          )}
        </div>
        <About visit={visit} />
      </div>
    </div>
  );
  return { title, body };
}
