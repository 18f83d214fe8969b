import { decodeText } from "../../base/text.ts";
import { formatSize } from "../../base/units.ts";
import type { Visit } from "../server/site.ts";
import type { Submission } from "../store/records.ts";
import { GradingView } from "./grading.tsx";
import type { Page } from "./layout.tsx";
import {
  Action,
  Card,
  CopyButton,
  Heading,
  ProblemLink,
  Table,
  teamName,
  usageText,
  VerdictTag,
  When,
} from "./parts.tsx";
import { ResultTag } from "./submissions.tsx";

interface Props {
  readonly visit: Visit;
  readonly submission: Submission;
}

function History({ visit, submission }: Props) {
  const { t, contest } = visit;
  const judgements = contest.store.judgements("submission", submission.id);
  if (judgements.length < 2) return null;
  const shown = Number(visit.url.searchParams.get("judgement")) || submission.judgement.id;
  const rows = judgements.map(({ id, rejudge, queued, result }) => (
    <tr>
      <td>
        {rejudge === null ? (
          t("First judging", "首次评测")
        ) : (
          <a href={`/jury/rejudges/${rejudge}`}>{t(`Rejudge ${rejudge}`, `重测 ${rejudge}`)}</a>
        )}
      </td>
      <td class="dim">
        <When visit={visit} time={queued} />
      </td>
      <td>{result && <VerdictTag t={t} verdict={result.verdict} />}</td>
      <td class="dim">
        {id === submission.judgement.id && `${t("counts", "生效")} · `}
        {id === shown ? t("shown below", "见下方") : <a href={`?judgement=${id}`}>{t("Show", "查看")}</a>}
      </td>
    </tr>
  ));
  return (
    <Card>
      <Table head={[t("Judging", "评测"), t("Time", "时间"), t("Result", "结果"), ""]} rows={rows} />
    </Card>
  );
}

function Source({ visit: { t, contest }, submission: { id, fileName, language } }: Props) {
  const bytes = contest.store.source(id);
  const text = decodeText(bytes).replace(/\r\n?/g, "\n");
  const numbers = Array.from(text.trimEnd().split("\n").keys(), (index) => index + 1).join("\n");
  return (
    <figure class="block source">
      <figcaption>
        <span>{`${fileName} · ${formatSize(bytes.length)}`}</span>
        <span>
          <a class="button quiet" href={`/submissions/${id}/source`}>
            {t("Download", "下载")}
          </a>
          <CopyButton t={t} />
        </span>
      </figcaption>
      <pre tabindex={0}>
        <span class="number" aria-hidden="true">
          {numbers}
        </span>
        <code data-family={contest.language(language)?.family}>{text}</code>
      </pre>
    </figure>
  );
}

export function submissionPage({ visit, submission }: Props): Page {
  const { t, contest, access } = visit;
  const { id, team, problem, language, time } = submission;
  const title = t(`Submission ${id}`, `提交 ${id}`);
  const result = access.result(submission);
  const chosen = access.gradingBy(submission, Number(visit.url.searchParams.get("judgement")));
  const grading = chosen ?? access.grading(submission);
  const onlySamples = grading?.tests.every(({ name }) => grading.samples?.includes(name)) && !access.isJury;
  const body = (
    <>
      <Heading title={title}>
        {access.isJury && (
          <Action to="/jury/rejudges" fields={{ submission: id }}>
            {t("Rejudge…", "重测…")}
          </Action>
        )}
      </Heading>
      <div id="result" data-live>
        <div class="card summary">
          <span>
            <ResultTag visit={visit} submission={submission} />
          </span>
          <ProblemLink visit={visit} id={problem} />
          {access.isJury && <a href={`/submissions?team=${team}`}>{teamName(visit, team)}</a>}
          <span class="dim">{contest.language(language)?.name ?? language}</span>
          <span class="dim">
            <When visit={visit} time={time} />
          </span>
          <span class="dim">{result && usageText(result)}</span>
        </div>
        {access.isJury && <History visit={visit} submission={submission} />}
        {grading && (
          <GradingView t={t} grading={grading} title={onlySamples ? t("Samples", "样例") : t("Tests", "测试点")} />
        )}
      </div>
      <Source visit={visit} submission={submission} />
    </>
  );
  return { title, body };
}
