import { MAX_MESSAGE_LENGTH } from "../server/desk.ts";
import type { Visit } from "../server/site.ts";
import type { Clarification } from "../store/records.ts";
import type { Page } from "./layout.tsx";
import { unanswered } from "./notices.ts";
import { Card, Choice, Heading, ProblemLink, problemOptions, teamName, teamOptions, When } from "./parts.tsx";

interface Props {
  readonly visit: Visit;
  readonly clarification: Clarification;
}

function Remark({ visit, clarification: { from, to, problem, text, time } }: Props) {
  const { t } = visit;
  const addressee = to === null ? t("everyone", "所有队伍") : teamName(visit, to);
  const [, quote = "", rest] = /^((?:> [^\n]*\n)+\n)?(.*)$/s.exec(from === null ? text : "") ?? [];
  return (
    <div class={from === null ? "remark jury" : "remark"}>
      <p class="byline">
        <b>{from === null ? t(`Jury to ${addressee}`, `裁判 → ${addressee}`) : teamName(visit, from)}</b>
        {problem !== null && <ProblemLink visit={visit} id={problem} />}
        <When visit={visit} time={time} />
      </p>
      {quote && <blockquote class="written">{quote.replace(/^> /gm, "").trim()}</blockquote>}
      <p class="written">{quote ? rest : text}</p>
    </div>
  );
}

export function Remarks({ visit, clarifications }: { visit: Visit; clarifications: readonly Clarification[] }) {
  return (
    <>
      {clarifications.map((each) => (
        <Remark visit={visit} clarification={each} />
      ))}
    </>
  );
}

function AnswerForm({ visit: { t }, clarification: { id, from } }: Props) {
  const stock = [
    t("No comment.", "无可奉告。"),
    t("Please read the statement.", "请仔细阅读题面。"),
    t("Yes.", "是。"),
    t("No.", "否。"),
  ];
  return (
    <div class="answer">
      <form method="post" action="/clarifications">
        <input type="hidden" name="replyTo" value={id} />
        <textarea name="text" rows={2} required maxlength={MAX_MESSAGE_LENGTH} aria-label={t("Answer", "回复")} />
        <div class="actions">
          <button type="submit" class="primary" name="to" value={from ?? ""}>
            {t("Answer the team", "回复该队")}
          </button>
          <button type="submit" name="to" value="">
            {t("Answer everyone", "公开回复")}
          </button>
        </div>
      </form>
      <form method="post" action="/clarifications">
        <input type="hidden" name="replyTo" value={id} />
        <input type="hidden" name="to" value={from ?? ""} />
        {stock.map((text) => (
          <button type="submit" class="quiet" name="text" value={text}>
            {text}
          </button>
        ))}
      </form>
    </div>
  );
}

export function clarificationsPage(visit: Visit): Page {
  const { t, access } = visit;
  const { clarifications, isJury } = access;
  const title = t("Clarifications", "答疑");
  const waiting = new Set(unanswered(isJury ? clarifications : []));
  const threads = new Map<number, Clarification[]>();
  for (const each of clarifications) {
    const thread = threads.get(each.replyTo ?? 0) ?? [];
    // Putting it back last keeps the threads in the order of their latest messages.
    thread.push(each);
    threads.delete(thread[0].id);
    threads.set(thread[0].id, thread);
  }
  const ordered = [...threads.values()]
    .reverse()
    .sort(([left], [right]) => Number(waiting.has(right)) - Number(waiting.has(left)));
  const body = (
    <>
      <Heading title={title} />
      <div class="columns">
        <div id="threads" data-live>
          {ordered.length === 0 && (
            <p class="card empty">{t("No questions or announcements yet.", "暂无提问或公告。")}</p>
          )}
          {ordered.map((thread) => (
            <Card>
              <Remarks visit={visit} clarifications={thread} />
              {waiting.has(thread[0]) && <AnswerForm visit={visit} clarification={thread[0]} />}
            </Card>
          ))}
        </div>
        <Card title={isJury ? t("Announce", "发布公告") : t("Ask the jury", "向裁判提问")}>
          <form class="stack" method="post" action="/clarifications">
            <div id="subject" data-live="everything">
              <Choice
                name="problem"
                label={t("About", "题目")}
                none={t("The contest", "比赛相关")}
                options={problemOptions(visit)}
              />
            </div>
            {isJury && (
              <Choice
                name="to"
                label={t("To", "发送给")}
                none={t("Everyone", "所有队伍")}
                options={teamOptions(visit)}
              />
            )}
            <label class="field">
              <span>{t("Message", "内容")}</span>
              <textarea name="text" rows={5} required maxlength={MAX_MESSAGE_LENGTH} />
            </label>
            <button type="submit" class="primary">
              {t("Send", "发送")}
            </button>
          </form>
        </Card>
      </div>
    </>
  );
  return { title, body };
}
