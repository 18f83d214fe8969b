import { basename } from "node:path";
import { raw } from "hono/html";
import { formatDuration, formatSize } from "../../base/units.ts";
import type { Visit } from "../server/site.ts";
import type { ContestProblem } from "../state/contest.ts";
import type { Handout } from "../statement/handout.ts";
import { Remarks } from "./clarifications.tsx";
import type { Page } from "./layout.tsx";
import { Block, Card, CopyButton, Label } from "./parts.tsx";
import { SubmissionTable } from "./submissions.tsx";

interface Props {
  readonly visit: Visit;
  readonly problem: ContestProblem;
  readonly handout: Handout;
}

function Statement({ visit: { t, language }, handout: { statements } }: Props) {
  const inLanguage = (wanted: string) => statements.find((each) => each.language.startsWith(wanted));
  const statement = inLanguage(language) ?? inLanguage("en") ?? statements.at(0);
  if (!statement) return <p class="dim">{t("This problem has no statement here.", "本题没有在线题面。")}</p>;
  if ("html" in statement) return <div lang={statement.language}>{raw(statement.html)}</div>;
  if ("text" in statement) return <p class="written">{statement.text}</p>;
  return (
    <>
      <iframe src={`${statement.document}#navpanes=0&view=FitH`} title={t("Statement", "题面")} />
      <a href={statement.document}>{t("Open the statement by itself", "单独打开题面")}</a>
    </>
  );
}

function Samples({ visit: { t }, handout }: Props) {
  const block = (title: string, { text, cut, href }: Handout["samples"][number]["input"]) => (
    <Block
      title={title}
      aside={
        <span>
          <a class="button quiet" href={href} download>
            {t("Download", "下载")}
          </a>
          {!cut && <CopyButton t={t} />}
        </span>
      }
    >
      {cut ? `${text}…` : text}
    </Block>
  );
  const { interactor } = handout.problem;
  const inputTitle = (number: number): string =>
    interactor
      ? t(`The interactor's input in sample ${number}`, `样例 ${number} 中交互器的输入`)
      : t(`Sample input ${number}`, `样例输入 ${number}`);
  const samples = handout.samples.map(({ input, answer }, index) => (
    <div class="pair">
      {block(inputTitle(index + 1), input)}
      {answer &&
        !(interactor && answer.totalBytes === 0) &&
        block(t(`Sample output ${index + 1}`, `样例输出 ${index + 1}`), answer)}
    </div>
  ));
  return <div class="samples">{samples}</div>;
}

function Attachments({ visit: { t }, handout: { attachments } }: Props) {
  if (attachments.length === 0) return null;
  return (
    <>
      <h2>{t("Files", "附件")}</h2>
      <p class="chips">
        {attachments.map(({ name, href }) => (
          <a class="button" href={href} download={basename(name)}>
            {name}
          </a>
        ))}
      </p>
    </>
  );
}

function SubmitForm({ visit, problem, handout }: Props) {
  const { t, contest, site, access } = visit;
  const runs = contest.config.limits.runsPerMinute > 0;
  const last = contest.submissionsOf(access.viewer?.username ?? "").at(-1);
  const run = `/problems/${problem.id}/run`;
  return (
    <form
      class="card submit"
      method="post"
      action={`/problems/${problem.id}/submit`}
      enctype="multipart/form-data"
      data-target="trial"
      data-draft={[contest.id, access.viewer?.username, problem.id].join("/")}
    >
      <div class="card-head">
        <h2>{t("Your solution", "提交代码")}</h2>
        <select name="language" aria-label={t("Language", "语言")}>
          {site.desk.languagesFor(problem.id).map(({ id, name, family, extensions }) => (
            <option
              value={id}
              data-family={family}
              data-extensions={extensions.join(" ")}
              selected={id === last?.language}
            >
              {name}
            </option>
          ))}
        </select>
      </div>
      <textarea name="source" rows={16} spellcheck={false} aria-label={t("Source code", "源代码")} />
      <label class="file">
        <span>{t("Or send a file", "或上传文件")}</span>
        <input type="file" name="file" />
      </label>
      {runs && handout.takesOwnInput && (
        <details>
          <summary>{t("Run on your own input", "自定义输入")}</summary>
          <textarea name="input" rows={4} spellcheck={false} aria-label={t("Input", "输入")} />
          <button type="submit" formaction={`${run}?on=input`}>
            {t("Run on this input", "用此输入运行")}
          </button>
        </details>
      )}
      <div class="actions">
        <span class="dim">{runs && t("Runs cost nothing.", "运行不计入成绩。")}</span>
        {runs && handout.samples.length > 0 && (
          <button type="submit" formaction={`${run}?on=samples`}>
            {t("Run on samples", "运行样例")}
          </button>
        )}
        <button type="submit" class="primary" title="Ctrl+Enter">
          {t("Submit", "提交")}
        </button>
      </div>
    </form>
  );
}

export function problemPage(props: Props): Page {
  const { visit, problem, handout } = props;
  const { t, contest, access, site } = visit;
  const { io, interactor } = handout.problem;
  const own = contest.submissionsOf(access.viewer?.username ?? "").filter((each) => each.problem === problem.id);
  const notes = access.clarifications.filter((each) => each.from === null && each.problem === problem.id);
  const closed = site.desk.closedTo(access);
  const practice =
    contest.phase === "ended" &&
    t(
      "The contest is over. Submissions are practice, and are not ranked.",
      "比赛已结束，此后的提交仅供练习，不计入排名。",
    );
  const warning = closed ? t(closed.message, closed.chinese) : practice;
  const chips = [
    `${t("Time", "时间限制")} ${formatDuration(problem.timeMs)}`,
    `${t("Memory", "内存限制")} ${formatSize(problem.memoryBytes)}`,
    contest.config.rules !== "icpc" && t(`${problem.maxScore} points`, `${problem.maxScore} 分`),
    io?.input && `${t("Input file", "输入文件")} ${io.input}`,
    io?.output && `${t("Output file", "输出文件")} ${io.output}`,
    interactor && t("Interactive", "交互题"),
  ];
  const body = (
    <>
      <nav class="switcher" aria-label={t("Problems", "题目")}>
        {access.problems.map((each) => (
          <a
            href={`/problems/${each.id}`}
            title={each.title}
            aria-current={each.id === problem.id ? "page" : undefined}
          >
            <Label problem={each} />
          </a>
        ))}
      </nav>
      <div class="columns workbench">
        <article class="card statement" id="statement" data-live="everything">
          <h1>{`${problem.label}. ${problem.title}`}</h1>
          <p class="chips">{chips.map((chip) => chip && <span>{chip}</span>)}</p>
          <Statement {...props} />
          <Samples {...props} />
          <Attachments {...props} />
        </article>
        <div>
          <div id="notes" data-live>
            {warning && <p class="banner">{warning}</p>}
            {notes.length > 0 && (
              <Card title={t("From the jury", "裁判说明")}>
                <Remarks visit={visit} clarifications={notes} />
              </Card>
            )}
          </div>
          {!closed && <SubmitForm {...props} />}
          <div id="trial" aria-live="polite" />
          <div id="own" data-live>
            <Card title={t("Your submissions", "我的提交")}>
              <SubmissionTable visit={visit} submissions={own.toReversed()} brief />
            </Card>
          </div>
        </div>
      </div>
    </>
  );
  return { title: `${problem.label}. ${problem.title}`, kind: "wide", math: true, body };
}
