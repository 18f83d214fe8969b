// Every page, download and contest command, the first time and again, at the usual size and at ten times that.
// With Chromium on the PATH, pages are also timed to their first paint after loading.
import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { Login } from "../contest/accounts/file.ts";
import { ServedContest } from "../contest/rehearsal/served.ts";
import { Visitor } from "../contest/rehearsal/visitor.ts";
import { launchChromium } from "../testing/browser.ts";
import { type Benchmark, DICAST, firstAndAgain, onPath, type Row, timeCommand } from "./measure.ts";
import { endPlayedContest, stagePlayedContest } from "./played-contest.ts";

type Role = "public" | "team" | "jury";
type Logins = Record<Role, Login | undefined>;
type Paths = Partial<Record<Role, readonly string[]>>;

const PAGES: Paths = {
  public: ["/login", "/scoreboard", "/scoreboard?view=projector"],
  team: ["/problems", "/problems/A", "/problems/puzzle", "/submissions", "/submissions/1", "/clarifications"],
  jury: [
    ...["/jury", "/jury/charts", "/jury/teams", "/jury/rejudges", "/jury/balloons"],
    ...["/problems", "/submissions", "/submissions?verdict=TLE", "/submissions/1", "/clarifications", "/scoreboard"],
  ],
};
const DOWNLOADS = ["standings.csv", "standings.xlsx", "standings.html", "event-feed.ndjson"];
const ENDPOINTS = ["scoreboard", "teams", "submissions", "submissions/1", "judgements", "event-feed?stream=false"];

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function* served(server: ServedContest, logins: Logins, pages: Paths): AsyncGenerator<Row> {
  for (const [role, paths] of Object.entries(pages)) {
    const visitor = new Visitor(server, logins[role as Role]);
    const fetchPage = async (path: string): Promise<void> => {
      const { status } = await visitor.get(path);
      if (status !== 200) throw new Error(`${path} gave status ${status}`);
    };
    for (const path of paths) yield firstAndAgain(`  ${role} ${path}`, () => timed(() => fetchPage(path)));
    visitor.leave();
  }
}

async function* painted({ url }: ServedContest, logins: Logins, pages: Paths): AsyncGenerator<Row> {
  if (!onPath("chromium")) return;
  await using browser = await launchChromium();
  for (const [role, paths] of Object.entries(pages)) {
    const page = await (await browser.newContext()).newPage();
    const login = logins[role as Role];
    await page.goto(`${url}/login`);
    if (login) {
      await page.locator("[name=username]").fill(login.username);
      await page.locator("[name=password]").fill(login.password);
      await Promise.all([page.waitForURL(({ pathname }) => pathname !== "/login"), page.keyboard.press("Enter")]);
    }
    const paint = async (path: string): Promise<number> => {
      // So that taking the last page down is not counted.
      await page.goto(`${url}/api`);
      await page.goto(url + path);
      return page.evaluate(
        "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))",
      );
    };
    for (const path of paths) yield firstAndAgain(`  in Chromium: ${role} ${path}`, () => paint(path));
    await page.close();
  }
}

export const run: Benchmark = async (report, parent) => {
  for (const teams of [200, 2000]) {
    const folder = join(parent, "finals", String(teams));
    mkdirSync(folder, { recursive: true });
    const accounts = await stagePlayedContest(folder, teams);
    const logins = { public: undefined, team: accounts[0], jury: accounts.at(-1) };
    const time = async (server: ServedContest, pages: Paths, files: readonly string[] = []): Promise<void> => {
      for await (const row of served(server, logins, pages)) report(row);
      for await (const row of served(server, logins, { jury: files })) report(row);
      for await (const row of painted(server, logins, pages)) report(row);
    };
    const start = performance.now();
    await using running = await ServedContest.start(folder);
    report({ work: `${teams} teams: contest serve, until it listens`, ours: performance.now() - start, unit: "ms" });
    await time(running, PAGES, [
      ...DOWNLOADS.map((name) => `/jury/export/${name}`),
      ...ENDPOINTS.map((name) => `/api/contests/${basename(folder)}/${name}`),
    ]);
    for (const [command, ...args] of [["standings"], ["export"], ["rejudge", "--submission", "2"]]) {
      const once = (): Promise<number> => timeCommand([...DICAST, "contest", command, folder, ...args]);
      report(await firstAndAgain(`  contest ${command}`, once));
    }
    await running.stop();

    endPlayedContest(folder, teams);
    await using ended = await ServedContest.start(folder);
    await time(ended, { jury: ["/jury/reveal"] });
  }
};
