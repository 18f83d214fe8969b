import { expect, test } from "vitest";
import { contestFolder, judged, plant, RIGHT, serve, until } from "../fixtures/live.ts";
import { COLLECTIONS } from "./collections.ts";
import { relativeTime } from "./objects.ts";
import { zipOf } from "./uploads.ts";

const eventsOf = ({ text }) =>
  text
    .split("\n")
    .slice(0, -1)
    .filter(Boolean)
    .map((line) => JSON.parse(line));

function postJson(client, path, body) {
  const headers = { "Content-Type": "application/json" };
  return client.request(`/api/contests/finals/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
}

test("times are written as the standard has them", () => {
  expect([0, -1500, 100 * 3_600_000 + 61_001].map(relativeTime)).toEqual([
    "0:00:00.000",
    "-0:00:01.500",
    "100:01:01.001",
  ]);
});

test("a team submits as DOMjudge's client does, and as the standard says", async () => {
  const { as, contest } = await serve();
  expect((await (await as("ada").request("/api/contests")).json())[0]).toMatchObject({
    id: "finals",
    shortname: "finals",
  });
  const reply = await as("ada").submit("sum", "process.exit(1)");
  expect([reply.status, reply.headers.get("Location")]).toEqual([201, "/api/contests/finals/submissions/1"]);

  const zipped = async (source) => [
    { data: (await zipOf("a.js", Buffer.from(source), Date.now())).toString("base64") },
  ];
  const fields = { problem_id: "add", language_id: "javascript", files: await zipped(RIGHT) };
  expect((await postJson(as("ada"), "submissions", fields)).status).toBe(201);
  for (const [change, status] of [
    [{ team_id: "bob" }, 403],
    [{ time: "2020-01-01T00:00:00Z" }, 400],
    [{ language_id: "cobol" }, 400],
    [{ files: [{ data: "AAAA" }] }, 400],
    [{ files: await zipped(" ".repeat(20_000_000)) }, 413],
  ]) {
    expect((await postJson(as("ada"), "submissions", { ...fields, ...change })).status).toBe(status);
  }
  await judged(contest);
  expect((await as("bob").api("judgements")).map(({ judgement_type_id }) => judgement_type_id)).toEqual(["RTE", "AC"]);
  expect(await as("bob").api("submissions?problem_id=add")).toMatchObject([{ id: "2", files: [] }]);
  const { files } = await as("ada").api("submissions/2");
  expect((await as("ada").request(`/api/${files[0].href}`)).headers.get("Content-Type")).toBe("application/zip");
});

test("a refusal is JSON, and asks for a password when that would help", async () => {
  const { as } = await serve();
  const response = await as(undefined).submit("sum", RIGHT);
  expect([response.headers.get("WWW-Authenticate"), await response.json()]).toMatchObject([/^Basic/, { code: 401 }]);
  expect(await as("ada").api("event-feed?since_token=1")).toMatchObject({ code: 400 });
  expect(await as("ada").api("constructor")).toMatchObject({ code: 404 });
});

test.each(["jury", "ada", undefined])(
  "the feed of %s always adds up to the endpoints, in an order that can be followed",
  async (viewer) => {
    const { as, contest } = await serve(contestFolder({ elapsed: 250 }));
    plant(contest, "ada", "sum", 5, "WA");
    const feed = await as(viewer).follow("/api/contests/finals/event-feed");
    const fold = () => {
      const held = Object.fromEntries([...COLLECTIONS.keys()].map((type) => [type, {}]));
      for (const { type, id, data } of eventsOf(feed).filter((event) => event.id !== null)) {
        if (data === null) delete held[type][id];
        else held[type][id] = data;
        for (const name of ["team", "problem", "language", "submission"]) {
          if (data?.[`${name}_id`] && !held[`${name}s`][data[`${name}_id`]])
            return `${type} ${id} came before its ${name}`;
        }
      }
      return held;
    };
    const check = async () => {
      const expected = {};
      for (const type of COLLECTIONS.keys())
        expected[type] = Object.fromEntries((await as(viewer).api(type)).map((each) => [each.id, each]));
      await until(fold).toEqual(expected);
    };

    plant(contest, "bob", "sum", 6, "AC");
    plant(contest, "cyd", "add", 245, "AC");
    await postJson(as("ada"), "clarifications", { text: "Why?", problem_id: "sum" });
    await postJson(as("jury"), "clarifications", { text: "Because.", reply_to_id: "1" });
    await check();
    await as("jury").post("/jury/rejudges", { submission: "1" });
    await judged(contest);
    await as("jury").post("/jury/rejudges/1/apply");
    await check();
    for (const path of ["teams/bob/disqualify", "clock/end", "clock/thaw"]) await as("jury").post(`/jury/${path}`);
    await check();
    expect(Object.values(fold().judgements).map(({ judgement_type_id }) => judgement_type_id)).toEqual(["AC", "AC"]);
    await until(() => eventsOf(feed).findLast(({ type }) => type === "state").data.finalized).not.toBeNull();
    feed.close();
  },
);

test("a live board is sent the rows that changed, and those that it missed", async () => {
  const { as, contest } = await serve();
  const since = /data-stamp="(.*?)"/.exec(await as(undefined).text("/scoreboard"))[1];
  plant(contest, "ada", "sum", 1, "AC");
  const stream = await as(undefined).follow(`/live?board=public&since=${since}`);
  const teams = () => [...stream.text.matchAll(/data-id=\\"(\w+)/g)].map(([, id]) => id);
  await until(teams).toContain("ada");
  plant(contest, "bob", "add", 2, "WA");
  await until(teams).toContain("bob");
  expect(teams()).not.toContain("cyd");
  stream.close();
});
