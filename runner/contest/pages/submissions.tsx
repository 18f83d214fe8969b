import { VERDICT_NAMES, type Verdict } from "../../base/verdict.ts";
import { roundScore } from "../rules/cell.ts";
import type { Visit } from "../server/site.ts";
import { matching, type Selection } from "../state/selection.ts";
import type { Submission } from "../store/records.ts";
import type { Page } from "./layout.tsx";
import {
  Action,
  Card,
  Choice,
  Heading,
  ProblemLink,
  problemOptions,
  Table,
  teamName,
  teamOptions,
  usageText,
  VerdictTag,
  When,
} from "./parts.tsx";
import { verdictName } from "./words.ts";

const PAGE_SIZE = 100;

export function ResultTag({ visit: { t, access, contest }, submission }: { visit: Visit; submission: Submission }) {
  const result = access.result(submission);
  if (access.withholds(submission)) return <span class="tag">{t("Received", "已收到")}</span>;
  if (!result) return <span class="tag pending waiting">{t("Pending", "等待评测")}</span>;
  return (
    <>
      <VerdictTag t={t} verdict={result.verdict} />
      {contest.config.rules !== "icpc" && <b class="points">{roundScore(result.score)}</b>}
    </>
  );
}

/** `brief` leaves out what is the same for one team's submissions to one problem. */
export function SubmissionTable({
  visit,
  submissions,
  brief = false,
}: {
  visit: Visit;
  submissions: readonly Submission[];
  brief?: boolean;
}) {
  const { t, access, contest } = visit;
  const full = access.isJury && !brief;
  const rows = submissions.map((submission) => {
    const { id, team, problem, language, time } = submission;
    const result = access.result(submission);
    return (
      <tr>
        <td>
          <a href={`/submissions/${id}`}>#{id}</a>
        </td>
        <td class="dim">
          <When visit={visit} time={time} />
        </td>
        {full && <td class="wraps">{teamName(visit, team)}</td>}
        {!brief && (
          <td class="label-only">
            <ProblemLink visit={visit} id={problem} />
          </td>
        )}
        <td class="dim optional">{contest.language(language)?.name ?? language}</td>
        {full && <td class="dim">{result && usageText(result)}</td>}
        <td>
          <a class="result" href={`/submissions/${id}`} tabindex={-1}>
            <ResultTag visit={visit} submission={submission} />
          </a>
          {!contest.counts(submission) && <small class="dim"> {t("unranked", "不计排名")}</small>}
        </td>
      </tr>
    );
  });
  const head = [
    "#",
    t("Time", "时间"),
    full && t("Team", "队伍"),
    !brief && t("Problem", "题目"),
    t("Language", "语言"),
    full && t("Usage", "用量"),
    t("Result", "结果"),
  ];
  return <Table head={head} rows={rows} optional={4} empty={t("No submissions yet.", "暂无提交。")} />;
}

/** The same choices filter the jury's list and pick what to rejudge. */
export function SelectionFields({ visit, selection }: { visit: Visit; selection: Selection }) {
  const { t, contest } = visit;
  const verdicts = (Object.keys(VERDICT_NAMES) as Verdict[]).filter((verdict) => verdict !== "SKIPPED");
  const choices = [
    ["problem", t("Problem", "题目"), problemOptions(visit)],
    ["team", t("Team", "队伍"), teamOptions(visit)],
    ["language", t("Language", "语言"), contest.languages.map(({ id, name }) => [id, name] as const)],
    ["verdict", t("Result", "结果"), verdicts.map((verdict) => [verdict, verdictName(t, verdict)] as const)],
  ] as const;
  return (
    <>
      {choices.map(([name, label, options]) => (
        <Choice name={name} label={label} none={t("All", "全部")} options={options} chosen={selection[name]} />
      ))}
    </>
  );
}

/** `before` is the id below which this page of the list starts. */
export function submissionsPage(visit: Visit, selection: Selection, before: number): Page {
  const { t, access, contest, url } = visit;
  const title = t("Submissions", "提交记录");
  const all = access.isJury ? matching(contest, selection) : contest.submissionsOf(access.viewer?.username ?? "");
  const older = all.filter(({ id }) => id < before);
  const shown = older.slice(-PAGE_SIZE).reverse();
  const query = new URLSearchParams(url.search);
  query.set("before", String(shown.at(-1)?.id));
  const body = (
    <>
      <Heading title={title}>
        {access.isJury && (
          <Action to="/jury/rejudges" fields={selection}>
            {t("Rejudge these…", "重测这些提交…")}
          </Action>
        )}
      </Heading>
      {access.isJury && (
        <form class="card fields" action="/submissions">
          <SelectionFields visit={visit} selection={selection} />
          <button type="submit">{t("Filter", "筛选")}</button>
        </form>
      )}
      <div id="submissions" data-live>
        <Card>
          <SubmissionTable visit={visit} submissions={shown} />
        </Card>
        {older.length > PAGE_SIZE && (
          <a class="button" href={`/submissions?${query}`}>
            {t("Older", "更早的提交")}
          </a>
        )}
      </div>
    </>
  );
  return { title, body };
}
