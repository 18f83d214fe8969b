import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dicast } from "../../testing/fixtures.ts";
import { contestFolder, gradingOf, judged, plant, SECRETS, serve, WRONG } from "../fixtures/live.ts";
import { Contest } from "./contest.ts";
import { endRejudge, startRejudge } from "./rejudge.ts";

test("a rejudge that turns the first of TLE, TLE, AC into AC takes away the penalty and moves the first solve", async () => {
  const { contest, as, folder } = await serve();
  for (const [team, minute, verdict] of [
    ["ada", 1, "TLE"],
    ["ada", 2, "TLE"],
    ["bob", 3, "AC"],
    ["ada", 4, "AC"],
  ]) {
    plant(contest, team, "sum", minute, verdict);
  }
  const state = async () => [
    (await as("cyd").api("scoreboard")).rows[0],
    (await as("cyd").api("awards/first-to-solve-sum")).team_ids,
  ];
  const rejudge = (...options) => dicast(["contest", "rejudge", folder, "--submission", "1", ...options]);

  const preview = await rejudge();
  expect(preview.stdout).toMatch(/#1 +ada +sum +TLE +→ +AC[\s\S]*Ada +2 +→ +1[\s\S]*Nothing was changed/);
  expect(await state()).toMatchObject([{ team_id: "bob" }, ["bob"]]);
  expect(JSON.parse((await rejudge("--apply", "--json")).stdout)).toMatchObject({ state: "applied", total: 1 });
  expect(await state()).toMatchObject([{ team_id: "ada", score: { total_time: 1 } }, ["ada"]]);
});

test("with no server running, the command judges with the tests as they now are", async () => {
  const { contest, folder, stop } = await serve();
  plant(contest, "ada", "sum", 1, undefined, WRONG);
  await judged(contest);
  await stop();
  writeFileSync(join(folder, `sum/data/secret/${SECRETS.testName}.ans`), SECRETS.input);
  expect((await dicast(["contest", "rejudge", folder, "--problem", "a", "--apply"])).stdout).toMatch(
    /WA +→ +AC[\s\S]*Applied/,
  );
  const mistyped = await dicast(["contest", "rejudge", folder, "--problem", "Z"]);
  expect([mistyped.exitCode, mistyped.stderr]).toEqual([2, expect.stringContaining('no problem "Z"')]);
});

test("a rejudge is not applied in part, over another, or when it would lose a verdict", () => {
  using contest = Contest.open(contestFolder());
  plant(contest, "ada", "sum", 1, "AC");
  const rejudge = startRejudge(contest, {});
  expect(() => startRejudge(contest, { problem: "A" })).toThrow("Apply or cancel it first");
  expect(() => endRejudge(contest, rejudge, "apply")).toThrow("still running");
  contest.recordResult(contest.candidatesOf(rejudge)[0].id, gradingOf("JE"));
  expect(() => endRejudge(contest, rejudge, "apply")).toThrow("would lose its verdict");
  endRejudge(contest, rejudge, "cancel");
  expect(() => endRejudge(contest, rejudge, "apply")).toThrow("already cancelled");
  expect(contest.log()[0].outcome.verdict).toBe("AC");
});
