import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dicast, folderWith } from "../../testing/fixtures.ts";
import { contestFolder, gradingOf, judged, plant, RIGHT, serve, spawnServer, until, WRONG } from "../fixtures/live.ts";
import { Contest } from "../state/contest.ts";
import { Database } from "./database.ts";

test("after kill -9 at any moment, no acknowledged submission is lost and each has one result", async () => {
  const folder = contestFolder({ limits: { submissionsPerMinute: 1000 } });
  const acknowledged = new Map();
  for (const killAfter of [1, 4, 7]) {
    const { child, as } = await spawnServer(folder);
    let replies = 0;
    const send = async (index) => {
      const source = `${index % 2 ? RIGHT : WRONG} // ${killAfter} ${index}`;
      const response = await as(["ada", "bob", "cyd"][index % 3]).submit("sum", source);
      acknowledged.set(Number((await response.json()).id), source);
      if (++replies === killAfter) child.kill("SIGKILL");
    };
    await Promise.allSettled(Array.from({ length: 8 }, (_, index) => send(index)));
    await child;
  }
  // Once more, in the middle of judging.
  const { child, as } = await spawnServer(folder);
  await until(async () => (await as("jury").api("judgements")).length).toBeGreaterThan(2);
  child.kill("SIGKILL");
  await child;

  const { contest } = await serve(folder);
  await judged(contest);
  expect(acknowledged.size).toBeGreaterThanOrEqual(12);
  for (const [id, source] of acknowledged) expect(Buffer.from(contest.store.source(id)).toString()).toBe(source);
  for (const id of contest.submissions.keys()) {
    const verdict = Buffer.from(contest.store.source(id)).toString().startsWith(RIGHT) ? "AC" : "WA";
    expect(contest.store.judgements("submission", id).map(({ result }) => result.verdict)).toEqual([verdict]);
  }
});

test("a second serve on the same folder is refused, and a busy port is named", async () => {
  const { folder, url } = await serve();
  const second = await dicast(["contest", "serve", folder, "--port", "0"]);
  expect([second.exitCode, second.stderr]).toEqual([2, expect.stringContaining("already being served")]);
  const { stderr } = await dicast(["contest", "serve", contestFolder(), "--port", new URL(url).port]);
  expect(stderr).toContain("is in use");
});

test("a result that comes twice, or after a rejudge has replaced it, changes nothing", () => {
  const folder = contestFolder();
  using contest = Contest.open(folder);
  const [twice, late] = [plant(contest, "ada", "sum", 1), plant(contest, "bob", "sum", 2)];
  expect(["WA", "AC"].map((verdict) => contest.recordResult(twice.judgement.id, gradingOf(verdict)))).toEqual([
    true,
    false,
  ]);
  expect(contest.store.saveResult(twice.judgement.id, gradingOf("AC"), 0)).toBeUndefined();

  const original = late.judgement;
  const rejudge = contest.openRejudge([late], "test");
  contest.recordResult(contest.candidatesOf(rejudge)[0].id, gradingOf("TLE"));
  contest.closeRejudge(rejudge, "applied", contest.candidatesOf(rejudge));
  expect(contest.recordResult(original.id, gradingOf("AC"))).toBe(false);

  using reopened = Contest.open(folder, { readOnly: true });
  expect(reopened.log().map(({ outcome }) => outcome.verdict)).toEqual(["WA", "TLE"]);
  expect(reopened.awaited.size).toBe(0);
});

test("a backup of a running contest serves, and finishes what was in the queue", async () => {
  const { contest, folder } = await serve();
  plant(contest, "ada", "sum", 1, "WA");
  contest.openRejudge([plant(contest, "bob", "sum", 2)], "test");
  const restored = join(folderWith(), "finals");
  cpSync(folder, restored, { recursive: true, filter: (path) => !/contest\.db|\.lock/.test(path) });
  contest.store.backup(join(restored, "contest.db"));

  const copy = await serve(restored);
  await judged(copy.contest);
  expect(copy.contest.log().map(({ outcome }) => outcome.verdict)).toEqual(["WA", "AC"]);
  expect((await copy.as("jury").post("/jury/rejudges/1/apply")).status).toBe(303);
});

test("a newer or a damaged database is refused by name", () => {
  const folder = contestFolder();
  const path = join(folder, "contest.db");
  const database = new Database(path, false);
  database.script("PRAGMA user_version = 2");
  database.close();
  expect(() => Contest.open(folder)).toThrow("has version 2; this dicast reads up to 1");
  writeFileSync(path, "not a database at all, ".repeat(100));
  expect(() => Contest.open(folder)).toThrow("contest.db is damaged");
});
