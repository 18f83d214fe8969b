import { formatDuration } from "../../../base/units.ts";
import { zonedText } from "../../config/time.ts";
import type { QueueStatus } from "../../queue/job.ts";
import { EXPORTS } from "../../server/downloads.ts";
import type { Visit } from "../../server/site.ts";
import { type ClockAction, possibleActions } from "../../state/schedule.ts";
import type { Page } from "../layout.tsx";
import { judgeErrors, unanswered } from "../notices.ts";
import { Action, Card, ProblemLink, Table, teamName, usageText } from "../parts.tsx";
import { SubmissionTable } from "../submissions.tsx";
import { juryPage } from "./frame.tsx";

const SHOWN = 10;

function Alerts({ visit, status }: { visit: Visit; status: QueueStatus }) {
  const { t, contest, site } = visit;
  const errors = judgeErrors(contest);
  const full =
    site.desk.diskIsFull && t("The disk is full: submissions are being refused.", "磁盘已满，新的提交将被拒绝。");
  return (
    <>
      {[full, site.judging.storageFault, ...status.warnings].map((text) => text && <p class="banner bad">{text}</p>)}
      {errors.length > 0 && (
        <Card
          title={t("Judge errors: pending for the teams until rejudged", "评测错误：重测前对队伍显示为等待评测")}
          aside={
            <Action to="/jury/rejudges" fields={{ verdict: "JE" }} look="danger">
              {t(`Rejudge all ${errors.length}…`, `重测全部 ${errors.length} 个…`)}
            </Action>
          }
        >
          <SubmissionTable visit={visit} submissions={errors.slice(0, SHOWN)} />
        </Card>
      )}
    </>
  );
}

function Figures({ visit: { t, contest, access }, status }: { visit: Visit; status: QueueStatus }) {
  const delays = [...contest.submissions.values()]
    .slice(-50)
    .flatMap(({ time, judgement: { result, rejudge } }) => (result && rejudge === null ? result.time - time : []))
    .sort((left, right) => left - right);
  const figures = [
    [contest.submissions.size, t("Submissions", "提交总数")],
    [status.waiting, t("Waiting", "排队中")],
    [
      delays.length > 0 ? formatDuration(delays[delays.length >> 1]) : "–",
      t("Usual wait for a verdict", "评测等待中位数"),
    ],
    [unanswered(access.clarifications).length, t("Open questions", "待回复提问")],
  ];
  return (
    <div class="figures">
      {figures.map(([value, name]) => (
        <p class="card">
          <b>{value}</b>
          {name}
        </p>
      ))}
    </div>
  );
}

function Queue({ visit, status }: { visit: Visit; status: QueueStatus }) {
  const { t, contest } = visit;
  const started = new Map(status.running.map(({ id, sinceMs }) => [id, sinceMs]));
  const next = [...contest.awaited.values()].sort(
    (left, right) => Number(started.has(right.id)) - Number(started.has(left.id)),
  );
  const rows = next.slice(0, SHOWN).map((judgement) => {
    const { id, team, problem } = contest.submissionFor(judgement);
    return (
      <tr>
        <td>
          <a href={`/submissions/${id}`}>#{id}</a>
        </td>
        <td class="wraps">{teamName(visit, team)}</td>
        <td>
          <ProblemLink visit={visit} id={problem} />
        </td>
        <td class="dim">{started.has(judgement.id) ? t("Running", "评测中") : t("Waiting", "排队中")}</td>
      </tr>
    );
  });
  const workers = status.workers.map(({ name, slots, running, judged, speed, versions }) => (
    <tr>
      <td title={Object.values(versions).join("\n")}>{name}</td>
      <td>{`${Math.min(running, slots)} / ${slots}`}</td>
      <td>{judged}</td>
      <td>{`${Math.round(speed * 100)}%`}</td>
    </tr>
  ));
  return (
    <>
      <Card title={t("Queue", "评测队列")}>
        <Table
          head={["#", t("Team", "队伍"), t("Problem", "题目"), t("State", "状态")]}
          rows={rows}
          empty={t("Everything has been judged.", "所有提交均已评测。")}
        />
      </Card>
      <Card title={t("Judging machines", "评测机")}>
        <Table
          head={[t("Name", "名称"), t("Busy slots", "占用"), t("Judged", "已评测"), t("Speed", "速度")]}
          rows={workers}
          empty={t("No worker is connected.", "没有评测机在线。")}
        />
      </Card>
    </>
  );
}

function Schedule({ visit: { t, contest } }: { visit: Visit }) {
  const { start, timeZone } = contest.config;
  const ended = contest.phase === "ended";
  const extending = ended
    ? t(
        "Reopen the contest for that long from now? Whatever teams have submitted since the end will count.",
        "确定从现在起重新开放比赛？结束之后的提交也将计入成绩。",
      )
    : t("Extend the contest?", "确定延长比赛？");
  const names: Record<ClockAction, string> = {
    start: t("Start now", "立即开始"),
    freeze: t("Freeze now", "立即封榜"),
    extend: ended ? t("Reopen", "重新开放") : t("Extend", "延长"),
    end: t("End now", "立即结束"),
    thaw: t("Publish the final results", "公布最终成绩"),
  };
  const moments = [
    [t("Start", "开始"), start],
    [t("Freeze", "封榜"), contest.freezeTime],
    [t("End", "结束"), contest.end],
    [t("Published", "公布"), contest.thawed],
  ] as const;
  const control = (action: ClockAction) =>
    action === "extend" ? (
      <form method="post" action="/jury/clock/extend" class="inline" data-confirm={extending}>
        <input type="number" name="minutes" min="1" max="1440" value="15" required aria-label={t("Minutes", "分钟")} />
        <span class="dim">{t("min", "分钟")}</span>
        <button type="submit">{names.extend}</button>
      </form>
    ) : (
      <Action to={`/jury/clock/${action}`} confirm={`${names[action]}?`} look={action === "end" ? "danger" : undefined}>
        {names[action]}
      </Action>
    );
  return (
    <Card title={t("Clock", "比赛时间")}>
      <dl class="facts">
        {moments.map(([name, time]) => time !== undefined && [<dt>{name}</dt>, <dd>{zonedText(time, timeZone)}</dd>])}
      </dl>
      <div class="actions padded">{possibleActions(contest).map(control)}</div>
    </Card>
  );
}

function Problems({ visit }: { visit: Visit }) {
  const { t, contest } = visit;
  const rows = contest.problems.map(({ id, testCount, timeMs, memoryBytes }) => (
    <tr>
      <td class="label-only">
        <ProblemLink visit={visit} id={id} />
      </td>
      <td class="dim">{testCount}</td>
      <td class="dim">{usageText({ cpuMs: timeMs, memoryBytes })}</td>
      <td>
        <Action to={`/jury/problems/${id}/reload`} target="reloaded">
          {t("Reload", "重新载入")}
        </Action>
      </td>
    </tr>
  ));
  return (
    <Card
      title={t("Problems", "题目")}
      aside={
        <span class="dim">
          {t("To fix one: edit its files, reload, rejudge.", "修正题目：修改文件，重新载入，再重测。")}
        </span>
      }
    >
      <Table head={[t("Problem", "题目"), t("Tests", "测试点"), t("Limits", "限制"), ""]} rows={rows} />
    </Card>
  );
}

function Downloads({ visit: { t } }: { visit: Visit }) {
  const note = t("Standings as the public sees them; the feed in full.", "排名与公开榜一致；事件流包含全部结果。");
  return (
    <Card title={t("Export", "导出")} aside={<span class="dim">{note}</span>}>
      <div class="fields">
        {[...EXPORTS.keys()].map((name) => (
          <a class="button" href={`/jury/export/${name}`}>
            {name}
          </a>
        ))}
      </div>
    </Card>
  );
}

export function Reloaded({ visit: { t, contest }, id }: { visit: Visit; id: string }) {
  const { label, testCount } = contest.problem(id) ?? {};
  return (
    <div class="banner">
      {t(
        `Problem ${label} was read again, and has ${testCount} tests. Earlier verdicts stand until you rejudge.`,
        `题目 ${label} 已重新载入，共 ${testCount} 个测试点。重测之前，已有结果保持不变。`,
      )}
      <Action to="/jury/rejudges" fields={{ problem: id }} look="primary">
        {t("Rejudge it…", "重测此题…")}
      </Action>
    </div>
  );
}

export function overviewPage(visit: Visit): Page {
  const status = visit.site.judging.queue.status();
  return juryPage(
    visit,
    visit.t("Jury", "裁判"),
    <>
      <div id="state" data-live>
        <Alerts visit={visit} status={status} />
        <Figures visit={visit} status={status} />
      </div>
      <div class="columns even">
        <div id="queue" data-live>
          <Queue visit={visit} status={status} />
          <Downloads visit={visit} />
        </div>
        <div>
          <div id="reloaded" aria-live="polite" />
          <div id="controls" data-live="everything">
            <Schedule visit={visit} />
            <Problems visit={visit} />
          </div>
        </div>
      </div>
    </>,
  );
}
