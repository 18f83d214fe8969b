import { hiddenFromMs } from "../../rules/clock.ts";
import { reveal } from "../../rules/reveal.ts";
import type { Visit } from "../../server/site.ts";
import { possibleActions } from "../../state/schedule.ts";
import type { RevealFrame } from "../../web/events.ts";
import { boardRow } from "../board-rows.ts";
import type { Page } from "../layout.tsx";
import { Action } from "../parts.tsx";
import { BoardTable, StageHeading } from "../scoreboard.tsx";
import { juryPage } from "./frame.tsx";

export function revealPage(visit: Visit): Page {
  const { t, contest } = visit;
  const title = t("Reveal", "滚榜");
  if (!contest.settled) {
    const reason =
      contest.phase === "ended"
        ? t(
            "Some submissions have no verdict yet. See the overview for the queue and judge errors.",
            "仍有提交没有结果，请在总览中查看队列和评测错误。",
          )
        : t(
            "Once the contest is over, this page turns over the frozen results one by one.",
            "比赛结束后，可在此逐条揭晓封榜期间的结果。",
          );
    return juryPage(visit, title, <p class="card empty">{reason}</p>);
  }
  const field = contest.field();
  const { frozen, steps } = reveal(field, contest.log(), hiddenFromMs(contest.rules, 0, false));
  const frames = steps.map(({ team, problem, changed }): RevealFrame => {
    return { team, column: field.problems.indexOf(problem), rows: changed.map((line) => boardRow(contest, line)) };
  });
  const body = (
    <div id="reveal" data-frames={JSON.stringify(frames)}>
      <StageHeading visit={visit}>
        <output />
        <button type="button" data-step="back" title="←">
          {t("Back", "上一步")}
        </button>
        <button type="button" data-step="next" class="primary" title="→">
          {t("Next", "下一步")}
        </button>
        <button type="button" data-step="play" title="P">
          {t("Play / pause", "播放 / 暂停")}
        </button>
        <button type="button" data-step="end" title="End">
          {t("Skip to the end", "跳到最后")}
        </button>
        {possibleActions(contest).includes("thaw") && (
          <Action to="/jury/clock/thaw">{t("Publish the final results", "公布最终成绩")}</Action>
        )}
      </StageHeading>
      <BoardTable visit={visit} rows={frozen} />
    </div>
  );
  return { title, kind: "stage", body };
}
