import type { Child } from "hono/jsx";
import type { Visit } from "../../server/site.ts";
import type { Page } from "../layout.tsx";

/** One of the jury's pages, under their shared tabs. */
export function juryPage({ t, url }: Visit, title: string, content: Child): Page {
  const tabs = [
    ["/jury", t("Overview", "总览")],
    ["/jury/teams", t("Teams", "队伍")],
    ["/jury/rejudges", t("Rejudges", "重测")],
    ["/jury/balloons", t("Balloons", "气球")],
    ["/jury/charts", t("Charts", "图表")],
    ["/jury/reveal", t("Reveal", "滚榜")],
  ];
  const current = tabs.findLast(([href]) => url.pathname.startsWith(href));
  const body = (
    <>
      <h1 class="unseen">{title}</h1>
      <nav class="tabs" aria-label={t("Jury", "裁判")}>
        {tabs.map((tab) => (
          <a href={tab[0]} aria-current={tab === current ? "page" : undefined}>
            {tab[1]}
          </a>
        ))}
      </nav>
      {content}
    </>
  );
  return { title, body };
}
