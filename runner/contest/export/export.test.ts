import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { DicastError } from "../../base/errors.ts";
import { dicast, folderWith } from "../../testing/fixtures.ts";
import { ServedContest, stageContest } from "../rehearsal/served.ts";
import { Visitor } from "../rehearsal/visitor.ts";
import { feedResults } from "./feed-file.ts";

const standings = async (...args) => {
  const { stdout, stderr, exitCode } = await dicast(["contest", "standings", ...args, "--json"]);
  expect(exitCode, stderr).toBe(0);
  return stdout.split("\n").map((line) => JSON.parse(line));
};

describe("an export of a running contest", { timeout: 120_000 }, () => {
  const GBK = Buffer.from("// \xd5\xc5\xc8\xfd\r\nconsole.log(42)", "latin1");
  const settled = (served) => vi.waitUntil(() => served.read(({ awaited }) => awaited.size === 0), { timeout: 60_000 });
  const submit = async (served, login, bytes) => {
    const visitor = new Visitor(served, login);
    expect((await visitor.submit("p", { name: "a.js", bytes })).status).toBe(201);
    visitor.leave();
    await settled(served);
  };

  test.each([
    ["icpc", { freeze: "24h" }, [1, 0]],
    ["oi", {}, [100, 50]],
  ])("under %s rules hides what they hide, and its backup serves", async (rules, more, scores) => {
    const tests = { "1.in": "1", "1.ans": "42", "2.in": "2", "2.ans": "42" };
    const folder = join(
      folderWith(Object.fromEntries(Object.entries(tests).map(([name, text]) => [`finals/p/${name}`, text]))),
      "finals",
    );
    const logins = stageContest(folder, 2, { rules, ...more, problems: [{ label: "A", id: "p", path: "p" }] });
    const half = Buffer.from('console.log(41 + Number(require("fs").readFileSync(0, "utf8")))');
    await using served = await ServedContest.start(folder);
    await submit(served, logins[1], GBK);
    await submit(served, logins[0], half);

    for (const _ of ["first", "again"])
      expect(await dicast(["contest", "export", folder])).toMatchObject({ exitCode: 0, stderr: "" });
    const out = join(folder, "export");
    expect(await standings(folder)).toMatchObject(
      [1, 2].map(() => ({ rank: 1, score: 0, problems: [{ verdict: null, pending: 1 }] })),
    );
    expect(readFileSync(join(out, "standings.csv"), "utf8")).toMatch(
      /\n1,team1,Team 1,0,.*\?\r\n1,team2,Team 2,0,.*\?\r\n$/,
    );
    expect(readFileSync(join(out, "standings.html"), "utf8")).not.toMatch(/class="mark (first|full|some|none)/);
    expect(readFileSync(join(out, "jury/sources/team2/p/1-a.js"))).toEqual(GBK);

    const whole = await standings(folder, "--unfrozen");
    expect(whole.map(({ score }) => score)).toEqual(scores);
    expect(await standings(join(out, "jury/event-feed.ndjson"))).toEqual(whole);

    const restored = join(folderWith(), "finals");
    cpSync(join(out, "jury/backup/finals"), restored, { recursive: true });
    expect(existsSync(join(restored, "export"))).toBe(false);
    await using again = await ServedContest.start(restored);
    expect(await standings(restored, "--unfrozen")).toEqual(whole);
    await submit(again, logins[0], GBK);
    expect((await standings(restored, "--unfrozen")).map(({ score }) => score)).toEqual([scores[0], scores[0]]);

    const taken = folderWith({ "jury/notes.txt": "mine" });
    expect(await dicast(["contest", "export", folder, "--out", taken])).toMatchObject({ exitCode: 2 });
    expect(readFileSync(join(taken, "jury/notes.txt"), "utf8")).toBe("mine");
  });
});

describe("another system's event feed", () => {
  const submission = (id, team_id, contest_time) => ["submissions", { id, team_id, problem_id: "p", contest_time }];
  const judgement = (id, submission_id, judgement_type_id, more) => [
    "judgements",
    { id, submission_id, judgement_type_id, ...more },
  ];
  const EVENTS = [
    [
      "contest",
      { id: "c", name: "Regional", duration: "5:00:00", scoreboard_freeze_duration: "1:00:00.000", penalty_time: 10 },
    ],
    ...[
      ["AC", false, true],
      ["PE", true, false],
      ["CE", false, false],
    ].map(([id, penalty, solved]) => ["judgement-types", { id, penalty, solved }]),
    ["problems", { id: "p", label: "A", name: "Apples", ordinal: 0 }],
    ["groups", { id: "staff", hidden: true }],
    ...["1", "2", "gone"].map((id) => ["teams", { id, name: `Team ${id}` }]),
    ["teams", { id: "jury", name: "Jury", group_ids: ["staff"] }],
    ...[submission("a", "1", "0:05:00.000"), submission("b", "1", "0:06:00.000"), submission("c", "1", "1:07:59.999")],
    ...[
      submission("d", "2", "4:00:00.000"),
      submission("e", "jury", "0:00:01.000"),
      submission("f", "2", "-0:10:00.000"),
    ],
    ...[judgement("1", "a", "CE"), judgement("2", "b", "PE"), judgement("3", "c", null), judgement("3", "c", "AC")],
    ...[judgement("4", "d", "PE"), judgement("5", "d", "AC"), judgement("6", "d", "PE", { valid: false })],
    ...[judgement("7", "e", "AC"), judgement("8", "f", "AC")],
    ["runs", { id: "1" }],
    ["state", { ended: "2020-01-01T05:00:00Z" }],
  ];
  const FORMS = {
    2023: [
      ...EVENTS.map(([type, data]) => ({ type, id: data.id ?? null, data })),
      { type: "teams", id: "gone", data: null },
    ],
    2020: [...EVENTS, ["teams", { id: "gone" }, "delete"]].map(([type, data, op = "create"], id) => ({
      type: type.replace("contest", "contests"),
      id,
      op,
      data,
    })),
  };
  const path = join(folderWith(), "feed.ndjson");
  const read = (events, frozen) => {
    writeFileSync(
      path,
      `\ufeff${events.map((event) => (typeof event === "string" ? event : JSON.stringify(event))).join("\r\n\r\n")}`,
    );
    return feedResults(path, frozen);
  };

  test.each(["2020", "2023"])("in the form of %s gives the standings", async (year) => {
    expect(await read(FORMS[year])).toMatchObject({
      title: "Regional",
      status: "Final",
      rows: [
        { id: "1", penalty: 77, cells: [{ tries: 2, first: true }] },
        { id: "2", penalty: 240 },
      ],
    });
    expect((await read(FORMS[year], true)).rows[1]).toMatchObject({ score: 0, cells: [{ pending: 1 }] });
  });

  test("a damaged line is named", async () => {
    await expect(read([FORMS[2023][0], '{"type":"tea'])).rejects.toThrow(/feed.ndjson:3: this line is not JSON/);
    await expect(read([{ type: "contest", data: { duration: "5h" } }])).rejects.toThrow(
      /:1: duration: expected a time/,
    );
    await expect(read([])).rejects.toThrow("is not an event feed");
  });

  test("any events give standings or a message", async () => {
    const odd = fc.record({
      type: fc.constantFrom("teams", "contest", "judgements", "state", "constructor"),
      id: fc.jsonValue(),
      data: fc.jsonValue(),
    });
    const property = fc.asyncProperty(
      fc.subarray(FORMS[2023]),
      fc.array(odd, { maxLength: 1 }),
      async (events, odds) => {
        const result = await read([...events, ...odds]).catch((error) => error);
        expect(result instanceof DicastError || Array.isArray(result.rows)).toBe(true);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
