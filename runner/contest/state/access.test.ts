import { describe, expect, test } from "vitest";
import { COLLECTIONS } from "../api/collections.ts";
import { writeSchedule } from "../config/read.ts";
import {
  contestFolder,
  gradingOf,
  HOSTILE_NAME,
  judged,
  MINUTE,
  plant,
  RIGHT,
  SECRETS,
  serve,
  until,
  WRONG,
} from "../fixtures/live.ts";
import { createApp } from "../server/app.ts";
import { EXPORTS } from "../server/downloads.ts";
import { CLOCK_ACTIONS } from "./schedule.ts";

const VALUES = {
  contest: ["finals"],
  id: ["sum", "1", "2", "3", "4", "5", "bob", "winner", "first-to-solve-add"],
  type: [...COLLECTIONS.keys()],
  name: ["sample1.in", "sample2.in", `..%2Fdata%2Fsecret%2F${SECRETS.testName}.in`, ...EXPORTS.keys()],
  username: ["bob"],
  action: [...CLOCK_ACTIONS, "apply", "disqualify"],
};
const QUERIES = {
  "/scoreboard": ["?view=public", "?view=projector", "?view=jury"],
  "/submissions": ["?team=bob", "?verdict=AC"],
  "/submissions/:id": ["?judgement=1", "?judgement=2", "?judgement=3"],
};

/** Every route that the server has, with every value of its parameters, so that a new route is walked too. */
function addresses(site, method) {
  const patterns = new Set(
    createApp(site).routes.flatMap((route) => (route.method === method && !route.path.includes("*") ? route.path : [])),
  );
  const fill = (pattern) => {
    const [, name] = /:(\w+)/.exec(pattern) ?? [];
    return name ? VALUES[name].flatMap((value) => fill(pattern.replace(`:${name}`, value))) : [pattern];
  };
  return [...patterns].flatMap((pattern) => {
    if (pattern === "/live") return [];
    const queries = pattern.endsWith("event-feed") ? ["?stream=false"] : ["", ...(QUERIES[pattern] ?? [])];
    return fill(pattern).flatMap((path) => queries.map((query) => path + query));
  });
}

/** All that a viewer can fetch, by address, less what tells the time. */
async function walk(served, username) {
  const pages = {};
  for (const path of addresses(served.site, "GET")) {
    const response = await served.as(username).request(path);
    pages[path] = `${response.status} ${await response.text()}`
      .replace(/data-(stamp|now)="[\d.]+"|<time data-until.*?<\/time>|<progress.*?>/g, "")
      .replace(/^200 \{"time":.*?"state"/, "");
  }
  return pages;
}

function pathsWith(pages, text) {
  return Object.keys(pages).filter((path) => pages[path].includes(text));
}

function watch(served, username) {
  const paths = ["/live?board=own", "/live?board=jury", "/api/contests/finals/event-feed"];
  return Promise.all(paths.map((path) => served.as(username).follow(path)));
}

/** Whatever was sent before a change that everyone is told of has arrived once that has. */
async function flush({ contest }, streams) {
  const name = `Marker ${Math.random()}`;
  const counts = streams.map(({ text }) => text.split('"everything":true').length);
  await new Promise((resolve) => setTimeout(resolve, 300));
  const before = streams.map(({ text }) => text);
  contest.saveAccount({ ...contest.accounts.get("cyd"), name });
  for (const [index, stream] of streams.entries()) {
    await until(() => stream.text.includes(name) || stream.text.split('"everything":true').length > counts[index]).toBe(
      true,
    );
  }
  return before;
}

function overrule(contest, verdicts) {
  const rejudge = contest.openRejudge([...verdicts.keys()], "test");
  const candidates = contest.candidatesOf(rejudge);
  for (const each of candidates) contest.recordResult(each.id, gradingOf(verdicts.get(contest.submissionFor(each))));
  contest.closeRejudge(rejudge, "applied", candidates);
}

const PRIVATE = { bob: "// bob's idea", jury: "// the jury's own", question: "Bob wonders", answer: "Only for Bob" };

describe.each([
  ["icpc", "before the start", -30],
  ["icpc", "in the freeze", 250],
  ["ioi", "in the freeze", 250],
  ["oi", "while it runs", 100],
  ["icpc", "after the end", 310],
  ["ioi", "after the thaw", 310],
])("under %s rules, %s", (rules, phase, elapsed) => {
  test("no route or stream gives a role what it may not see", async () => {
    const served = await serve(contestFolder({ rules, elapsed }));
    const { contest } = served;
    const streams = [...(await watch(served, "ada")), ...(await watch(served, undefined))];
    const minute = Math.min(elapsed, 300) - 1;
    plant(contest, "jury", "sum", minute, undefined, WRONG + PRIVATE.jury);
    if (elapsed > 0) {
      plant(contest, "ada", "sum", minute, undefined, WRONG);
      plant(contest, "bob", "sum", minute, undefined, WRONG + PRIVATE.bob);
    }
    await served.as("bob").post("/clarifications", { text: PRIVATE.question });
    await served.as("jury").post("/clarifications", { text: PRIVATE.answer, to: "bob", replyTo: "1" });
    await served.as("jury").post("/clarifications", { text: "Mind the sample", problem: "sum" });
    await judged(contest);
    if (phase === "after the thaw") contest.thaw();

    const [jury, team, outsider] = [
      await walk(served, "jury"),
      await walk(served, "ada"),
      await walk(served, undefined),
    ];
    await flush(served, streams);
    for (const [index, { text }] of streams.entries()) (index < 3 ? team : outsider)[`stream ${index}`] = text;
    const ofTheStatement = [SECRETS.statement, "Mind the sample"];
    const secrets = [SECRETS.input, SECRETS.answer, SECRETS.testName, "own</code>", PRIVATE.question, PRIVATE.answer];
    secrets.push(...(elapsed > 0 ? ["s idea"] : [SECRETS.title, ...ofTheStatement]));
    for (const secret of secrets) {
      expect(pathsWith(jury, secret), `the jury sees ${secret}`).not.toEqual([]);
      expect(pathsWith(team, secret), secret).toEqual([]);
      expect(pathsWith(outsider, secret), secret).toEqual([]);
    }
    for (const secret of [...ofTheStatement, "readFileSync"]) expect(pathsWith(outsider, secret), secret).toEqual([]);
    expect(pathsWith(team, SECRETS.statement)).toEqual(elapsed > 0 ? ["/problems/sum"] : []);
    expect(team["/api/contests/finals/submissions/3/files"]).toMatch(/^404/);
    for (const pages of [jury, team, outsider]) {
      expect(Object.keys(pages).filter((path) => pages[path].startsWith("5"))).toEqual([]);
      expect(pathsWith(pages, "scrypt")).toEqual([]);
      expect(
        pathsWith(pages, HOSTILE_NAME.slice(0, 13)).filter((path) => !/^(\/api|\/jury\/export|stream)/.test(path)),
      ).toEqual([]);
    }

    for (const path of addresses(served.site, "POST").filter((each) => !each.startsWith("/log"))) {
      expect((await served.as(undefined).post(path)).status, path).toBe(401);
      if (path.startsWith("/jury")) expect((await served.as("ada").post(path)).status, path).toBe(403);
    }
    for (const stream of streams) stream.close();
  });
});

test.each([
  ["icpc", 250, ["ada", undefined]],
  ["ioi", 250, ["ada", undefined]],
  ["icpc", 310, ["ada", undefined]],
  ["oi", 250, ["ada", "bob", undefined]],
])(
  "under %s rules at minute %i, nothing that is shown depends on a hidden verdict",
  async (rules, elapsed, viewers) => {
    const served = await serve(contestFolder({ rules, elapsed }));
    const { contest } = served;
    plant(contest, "ada", "sum", 20, "AC");
    const [first, second] = [plant(contest, "bob", "add", 245, "CE"), plant(contest, "bob", "add", 246, "AC")];
    const third = plant(contest, "bob", "sum", 247, "JE");
    const look = async () => {
      const all = [];
      for (const viewer of viewers) all.push(await walk(served, viewer));
      return all;
    };
    const streams = (await Promise.all(viewers.map((viewer) => watch(served, viewer)))).flat();
    await flush(served, streams);
    const [before, juryBefore] = [await look(), await served.as("jury").api("scoreboard")];
    if (rules === "icpc") {
      const { rows } = await served.as(undefined).api("scoreboard");
      expect(rows[1].problems[1]).toEqual({ problem_id: "add", num_judged: 0, num_pending: 2, solved: false });
    }

    const sent = streams.map(({ text }) => text);
    overrule(
      contest,
      new Map([
        [first, "AC"],
        [second, "WA"],
        [third, "AC"],
      ]),
    );
    expect(await look()).toEqual(before);
    const withoutHeartbeats = (text) => text.replace(/^:?\n/gm, "");
    expect((await flush(served, streams)).map(withoutHeartbeats)).toEqual(sent.map(withoutHeartbeats));
    expect((await served.as("jury").api("scoreboard")).rows).not.toEqual(juryBefore.rows);
    for (const stream of streams) stream.close();
  },
);

test("a private scoreboard needs a login", async () => {
  const served = await serve(contestFolder({ publicScoreboard: false }));
  const streams = await watch(served, undefined);
  plant(served.contest, "ada", "sum", 5, "AC");
  const pages = await walk(served, undefined);
  expect(Object.keys(pages).filter((path) => pages[path].startsWith("200"))).toEqual(["/api", "/login"]);
  expect(streams.map(({ text }) => text).join()).not.toContain("Ada");
  for (const stream of streams) stream.close();
});

test("a judge error is pending to the team, costs nothing, and alerts the jury", async () => {
  const { contest, as } = await serve();
  const alerts = await as("jury").follow("/live");
  plant(contest, "ada", "sum", 1, "JE");
  plant(contest, "ada", "sum", 2, "AC");
  expect(await as("ada").text("/submissions/1")).toContain("Pending");
  expect((await as("ada").api("judgements")).map(({ judgement_type_id }) => judgement_type_id)).toEqual(["AC"]);
  expect((await as("ada").api("scoreboard")).rows[0].score).toEqual({ num_solved: 1, total_time: 2 });
  await until(() => alerts.text).toContain('"title":"Judge error"');
  expect(await as("jury").text("/jury")).toContain("Rejudge all 1");
  alerts.close();
});

test("under OI rules the results come out by themselves at the end", async () => {
  const { contest, as } = await serve(contestFolder({ rules: "oi", freeze: "0m" }));
  plant(contest, "ada", "sum", 1, "AC");
  const feed = await as(undefined).follow("/api/contests/finals/event-feed");
  await until(() => feed.text).toContain('"type":"state"');
  expect(await as("ada").text("/submissions/1")).toContain("Received");
  expect(feed.text).not.toContain('"type":"judgements"');
  contest.reschedule({ ...contest.config, duration: Date.now() + 200 - contest.config.start });
  await until(() => feed.text).toMatch(/"type":"judgements".*"score":100/);
  feed.close();
});

test("an extension in the freeze keeps hidden what was hidden", async () => {
  const { contest, as } = await serve(contestFolder({ elapsed: 250 }));
  plant(contest, "ada", "sum", 245, "AC", RIGHT);
  await as("jury").post("/jury/clock/extend", { minutes: "30" });
  expect([contest.end, contest.freezeTime].map((time) => (time - contest.config.start) / MINUTE)).toEqual([330, 240]);
  expect(await as(undefined).api("judgements")).toEqual([]);
  expect((await as("jury").post("/jury/clock/thaw")).status).toBe(409);
});

test("a contest that has just ended can be reopened, and stays frozen", async () => {
  const { contest, as } = await serve(contestFolder({ elapsed: 320 }));
  const late = plant(contest, "ada", "sum", 301, "AC", RIGHT);
  await as("jury").post("/jury/clock/extend", { minutes: "10" });
  const minutes = [contest.end, contest.freezeTime].map((time) => Math.floor((time - contest.config.start) / MINUTE));
  expect([contest.phase, contest.counts(late), minutes[1]]).toEqual(["running", true, 240]);
  expect(minutes[0]).toBeGreaterThanOrEqual(330);
  expect(await as(undefined).api("judgements")).toEqual([]);
});

test.each([
  ["after an hour", { elapsed: 361 }, false],
  ["after the thaw", { elapsed: 301 }, true],
  ["once OI results are out", { elapsed: 301, rules: "oi", freeze: "0m" }, false],
])("a contest cannot be reopened %s", async (_, settings, thawed) => {
  const { contest, as } = await serve(contestFolder(settings));
  if (thawed) contest.thaw();
  expect((await as("jury").post("/jury/clock/extend", { minutes: "10" })).status).toBe(409);
});

test("a thaw is forgotten when contest.yaml is given a later end", async () => {
  const first = await serve(contestFolder({ elapsed: 301 }));
  await first.as("jury").post("/jury/clock/thaw");
  await first.stop();
  writeSchedule(first.folder, { start: first.contest.config.start, duration: 330 * MINUTE, freeze: 60 * MINUTE });
  const { contest, as } = await serve(first.folder);
  plant(contest, "ada", "sum", 300, "AC", RIGHT);
  expect(await as(undefined).api("judgements")).toEqual([]);
});

test("under OI rules the list of problems does not claim that no one has solved them", async () => {
  const { as } = await serve(contestFolder({ rules: "oi" }));
  expect((await as("ada").text("/problems")).match(/>\?</g)).toHaveLength(2);
});
