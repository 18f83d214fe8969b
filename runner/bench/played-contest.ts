import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { readText } from "../base/text.ts";
import type { Login } from "../contest/accounts/file.ts";
import { contestFiles } from "../contest/config/files.ts";
import { bareGrading } from "../contest/queue/job.ts";
import { ServedContest, stageContest } from "../contest/rehearsal/served.ts";
import { Contest } from "../contest/state/contest.ts";
import { writeFiles } from "./measure.ts";

const SUBMISSIONS_PER_TEAM = 25;
/** The last teams are left with nothing solved. */
export const IDLE_TEAMS = 10;

/** It solves problem A. */
export const SOURCE = {
  name: "a.js",
  language: "javascript",
  bytes: Buffer.from(`console.log(42);${" ".repeat(1500)}`),
};

/** Makes an empty folder a contest of 13 problems that is well under way. The last login is the jury's. */
export async function stagePlayedContest(folder: string, teams: number): Promise<Login[]> {
  const own = [..."ABCDEFGHIJKL"].map((label) => ({ label, id: label, path: label }));
  for (const { path } of own) writeFiles(join(folder, path), { "1.in": "\n", "1.ans": "42\n" });
  const problems = [...own, { label: "M", id: "puzzle" }];
  const logins = stageContest(folder, teams, { problems }, [{ role: "jury", name: "Jury" }]);
  // The first start reads the accounts.
  await (await ServedContest.start(folder)).stop();
  using contest = Contest.open(folder);
  const { language, name: fileName, bytes: source } = SOURCE;
  contest.store.transaction(() => {
    for (let turn = 0; turn < SUBMISSIONS_PER_TEAM * teams; turn++) {
      const [team, problem] = [logins[turn % (teams - IDLE_TEAMS)].username, problems[(turn * 7) % 13].id];
      const { judgement } = contest.submit({
        team,
        problem,
        language,
        fileName,
        source,
        time: contest.config.start + turn,
      });
      contest.recordResult(judgement.id, bareGrading(SOURCE, turn % 3 === 0 ? "AC" : "WA", ""));
      if (turn % 100 === 0) contest.clarify({ from: team, to: null, replyTo: null, problem, text: "Is n positive?" });
    }
  });
  return logins;
}

/** Moves the end to a minute after the start, which has passed, with the last fifth of the submissions in the freeze. */
export function endPlayedContest(folder: string, teams: number): void {
  const { config } = contestFiles(folder);
  const freeze = `${60 - (0.8 * SUBMISSIONS_PER_TEAM * teams) / 1000}s`;
  writeFileSync(config, stringify({ ...parse(readText(config)), duration: "1m", freeze }));
}
