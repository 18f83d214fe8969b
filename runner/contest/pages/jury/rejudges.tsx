import { roundScore } from "../../rules/cell.ts";
import type { Visit } from "../../server/site.ts";
import type { Preview } from "../../state/rejudge.ts";
import type { Rejudge } from "../../store/records.ts";
import type { Page } from "../layout.tsx";
import { Action, Card, ProblemLink, Table, teamName, VerdictTag, When } from "../parts.tsx";
import { SelectionFields } from "../submissions.tsx";
import { juryPage } from "./frame.tsx";

const MAX_ROWS = 500;

function StateTag({ visit: { t }, state }: { visit: Visit; state: Rejudge["state"] }) {
  const names = {
    open: t("Not applied yet", "尚未应用"),
    applied: t("Applied", "已应用"),
    cancelled: t("Cancelled", "已取消"),
  };
  return <span class={{ open: "tag pending", applied: "tag AC", cancelled: "tag" }[state]}>{names[state]}</span>;
}

export function rejudgesPage(visit: Visit): Page {
  const { t, contest } = visit;
  const rows = [...contest.rejudges.values()].reverse().map(({ id, time, reason, state }) => (
    <tr>
      <td>
        <a href={`/jury/rejudges/${id}`}>{t(`Rejudge ${id}`, `重测 ${id}`)}</a>
      </td>
      <td class="dim">
        <When visit={visit} time={time} />
      </td>
      <td>{reason}</td>
      <td>
        <StateTag visit={visit} state={state} />
      </td>
    </tr>
  ));
  return juryPage(
    visit,
    t("Rejudges", "重测"),
    <>
      <form class="card fields" method="post" action="/jury/rejudges">
        <SelectionFields visit={visit} selection={{}} />
        <button type="submit" class="primary">
          {t("Rejudge and preview", "重测并预览")}
        </button>
      </form>
      <div id="rejudges" data-live>
        <Card>
          <Table
            head={["#", t("Time", "时间"), t("Selection", "范围"), t("State", "状态")]}
            rows={rows}
            empty={t(
              "A rejudge changes nothing until you have seen its effect and applied it.",
              "重测结果经预览并应用后才会生效。",
            )}
          />
        </Card>
      </div>
    </>,
  );
}

function Effects({ visit, preview: { changes, ranks, judged, total } }: { visit: Visit; preview: Preview }) {
  const { t, contest } = visit;
  const mark = (value: Preview["changes"][number]["before"]) =>
    value && [
      <VerdictTag t={t} verdict={value.verdict} />,
      contest.config.rules !== "icpc" && <b class="points">{roundScore(value.score)}</b>,
    ];
  const changeRows = changes.slice(0, MAX_ROWS).map(({ submission, judgement, team, problem, before, after }) => (
    <tr>
      <td>
        <a href={`/submissions/${submission}?judgement=${judgement}`}>#{submission}</a>
      </td>
      <td class="wraps">{teamName(visit, team)}</td>
      <td>
        <ProblemLink visit={visit} id={problem} />
      </td>
      <td>{mark(before)}</td>
      <td>{mark(after)}</td>
    </tr>
  ));
  const rankRows = ranks.slice(0, MAX_ROWS).map(({ name, before, after }) => (
    <tr>
      <td class="wraps">{name}</td>
      <td>{before}</td>
      <td class={after < before ? "up" : "down"}>{`${after} ${after < before ? "▲" : "▼"}`}</td>
    </tr>
  ));
  const [before, after] = [t("Now", "当前"), t("After", "应用后")];
  const none = judged < total ? t("Still judging.", "评测中。") : t("None.", "无。");
  return (
    <div class="columns">
      <Card title={t(`Verdicts that change: ${changes.length}`, `结果变化：${changes.length}`)}>
        <Table head={["#", t("Team", "队伍"), t("Problem", "题目"), before, after]} rows={changeRows} empty={none} />
      </Card>
      <Card title={t(`Ranks that change: ${ranks.length}`, `排名变化：${ranks.length}`)}>
        <Table head={[t("Team", "队伍"), before, after]} rows={rankRows} empty={none} />
      </Card>
    </div>
  );
}

export function rejudgePage(visit: Visit, preview: Preview): Page {
  const { t } = visit;
  const { id, state, reason, judged, total } = preview;
  const title = t(`Rejudge ${id}`, `重测 ${id}`);
  return juryPage(
    visit,
    title,
    <div id="rejudge" data-live>
      <div class="card summary">
        <b>{title}</b>
        <span class="dim">{reason}</span>
        <StateTag visit={visit} state={state} />
        {state === "open" && (
          <>
            <progress max={total} value={judged} aria-label={title} />
            <span class="dim">{`${judged} / ${total}`}</span>
            <div class="actions">
              <Action to={`/jury/rejudges/${id}/cancel`}>{t("Cancel", "取消")}</Action>
              {judged === total && (
                <Action to={`/jury/rejudges/${id}/apply`} look="primary">
                  {t("Apply", "应用")}
                </Action>
              )}
            </div>
          </>
        )}
      </div>
      {state === "open" && <Effects visit={visit} preview={preview} />}
    </div>,
  );
}
