import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Child } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { KiB } from "../../base/units.ts";
import { acceptsGzip, assetUrl } from "../server/assets.ts";
import type { Exchange, Visit } from "../server/site.ts";
import { clockText } from "../web/clock-text.ts";
import { badgesOf } from "./notices.ts";

const WORTH_ZIPPING_BYTES = 32 * KiB;
const zip = promisify(gzip);

export interface Page {
  readonly title: string;
  readonly body: Child;
  /** `stage` has no header, and is sized for a projector. */
  readonly kind?: "wide" | "stage";
  /** Which board's changes to follow. */
  readonly board?: "public" | "own";
  readonly math?: boolean;
}

export async function respond(c: Exchange, page: Page, status: ContentfulStatusCode = 200): Promise<Response> {
  const html = `<!doctype html>${<Document visit={c.var.visit} page={page} />}`;
  if (html.length < WORTH_ZIPPING_BYTES || !acceptsGzip(c)) return c.html(html, status);
  const headers = { "Content-Type": "text/html; charset=UTF-8", "Content-Encoding": "gzip" };
  return c.body(await zip(html, { level: 1 }), status, headers);
}

function Document({ visit, page }: { visit: Visit; page: Page }) {
  const { t, contest, access } = visit;
  return (
    <html lang={visit.language === "zh" ? "zh-CN" : "en"} data-theme={visit.theme}>
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${page.title} · ${contest.config.name}`}</title>
        <link rel="icon" href={ICON} />
        <link rel="stylesheet" href={assetUrl("contest.browser.css")} />
        {page.math && <link rel="stylesheet" href={assetUrl("math.browser.css")} />}
        <script type="module" src={assetUrl("contest.browser.js")} />
      </head>
      <body
        class={page.kind}
        data-stamp={visit.stamp}
        data-username={access.viewer?.username ?? ""}
        data-board={page.board}
        data-now={Date.now()}
      >
        <a class="skip" href="#main">
          {t("Skip to the content", "跳到正文")}
        </a>
        {page.kind !== "stage" && <Header visit={visit} />}
        <main id="main">{page.body}</main>
        <p
          id="offline"
          role="status"
          hidden
          data-failed={t(
            "The server did not answer. Check whether it arrived before you send it again.",
            "服务器没有响应。重新发送前，请先确认是否已送达。",
          )}
        >
          {t("The server cannot be reached. Trying again…", "无法连接服务器，正在重试…")}
        </p>
        <div id="toasts" aria-live="polite" data-close={t("Dismiss", "关闭")} />
      </body>
    </html>
  );
}

const ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><circle cx="16" cy="16" r="10.5" fill="none" stroke="#4f5bd5" stroke-width="9"/></svg>',
)}`;

function tabsOf({ access, t }: Visit): (readonly [string, string])[] {
  const scoreboard = ["/scoreboard", t("Scoreboard", "排行榜")] as const;
  if (!access.viewer) return access.seesContest ? [scoreboard] : [];
  return [
    ...(access.isJury ? [["/jury", t("Jury", "裁判")] as const] : []),
    ["/problems", t("Problems", "题目")],
    ["/submissions", t("Submissions", "提交记录")],
    scoreboard,
    ["/clarifications", t("Clarifications", "答疑")],
  ];
}

function Header({ visit }: { visit: Visit }) {
  const { t, contest, access, url } = visit;
  const badges = badgesOf(visit);
  return (
    <header class="top">
      <a class="brand" href="/">
        <img src={ICON} alt="" width="20" height="20" />
        <span>{contest.config.name}</span>
      </a>
      <nav aria-label={t("Main", "主导航")}>
        {tabsOf(visit).map(([href, name]) => (
          <a href={href} aria-current={url.pathname.startsWith(href) ? "page" : undefined}>
            {name}
            <span class="badge" data-badge={href}>
              {badges[href] || ""}
            </span>
          </a>
        ))}
      </nav>
      <Clock visit={visit} />
      <div class="tools">
        <button type="button" class="quiet" data-language={t("zh", "en")} lang={t("zh-CN", "en")}>
          {t("中文", "EN")}
        </button>
        <button type="button" class="quiet" data-theme-switch aria-label={t("Light or dark", "切换明暗主题")}>
          <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
            <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.5" />
            <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
          </svg>
        </button>
        {access.viewer ? (
          <form method="post" action="/logout" data-plain>
            <span class="who">{access.viewer.name}</span>
            <button type="submit" class="quiet">
              {t("Log out", "退出")}
            </button>
          </form>
        ) : (
          <a class="button" href="/login">
            {t("Log in", "登录")}
          </a>
        )}
      </div>
    </header>
  );
}

export function Countdown({ until }: { until: number }) {
  return <time data-until={until}>{clockText(Math.max(0, until - Date.now() + 999))}</time>;
}

export function Clock({ visit: { t, contest } }: { visit: Visit }) {
  const { phase, config, end } = contest;
  const labels = {
    before: t("Starts in", "距开始"),
    running: t("Time left", "剩余"),
    ended: t("Contest over", "比赛已结束"),
  };
  return (
    <div class="clock" id="clock" data-live="everything">
      <span>{labels[phase]}</span>
      {phase !== "ended" && <Countdown until={phase === "before" ? config.start : end} />}
      {phase === "running" && (
        <progress
          aria-hidden="true"
          max={config.duration}
          value={Date.now() - config.start}
          data-since={config.start}
        />
      )}
    </div>
  );
}
