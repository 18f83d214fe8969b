import { feedSnapshot, jsonLines } from "../api/feed.ts";
import { liveResults } from "../export/live.ts";
import { reportHtml } from "../export/report/page.tsx";
import { standingsCsv, standingsWorkbook } from "../export/spreadsheets.ts";
import type { Contest } from "../state/contest.ts";

/** What the jury can fetch without a shell on the server, by file name. */
export const EXPORTS = new Map<string, (contest: Contest) => string | Promise<Uint8Array> | Generator<string>>([
  ["standings.csv", (contest) => standingsCsv(liveResults(contest))],
  ["standings.xlsx", (contest) => standingsWorkbook(liveResults(contest))],
  ["standings.html", (contest) => reportHtml(liveResults(contest))],
  ["event-feed.ndjson", (contest) => jsonLines(feedSnapshot(contest))],
]);
