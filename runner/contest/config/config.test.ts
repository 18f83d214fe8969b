import { existsSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDuration } from "../../base/units.ts";
import { dicast, folderWith } from "../../testing/fixtures.ts";
import { readLogins } from "../accounts/file.ts";
import { contestFolder, read } from "../fixtures/live.ts";
import { readContestConfig, writeSchedule } from "./read.ts";
import { durationText, instantText, parseStart, zonedText } from "./time.ts";

test("init writes the settings, private passwords and slips, and never overwrites them", async () => {
  const cwd = folderWith({ "teams.csv": "Name;School\r\n=1+1;\r\n<script>;东山\r\n007;\r\n" });
  const args = [
    "contest",
    "init",
    "finals",
    "--problems",
    "puzzle,robot",
    "--teams",
    "teams.csv",
    "--start",
    "2030-07-01 09:30",
  ];
  const { stdout } = await dicast(args, { cwd, env: { TZ: "Europe/Berlin" } });
  expect(stdout).toContain("2030-07-01 09:30 (Europe/Berlin, UTC+02:00)");
  const folder = join(cwd, "finals");
  expect(readContestConfig(folder)).toMatchObject({
    start: Date.parse("2030-07-01T07:30Z"),
    freeze: 3_600_000,
    problems: [
      { label: "A", id: "puzzle" },
      { label: "B", id: "robot" },
    ],
  });
  const logins = await readLogins(join(folder, "accounts.csv"));
  expect(logins.map(({ username, name }) => `${username} ${name}`)).toEqual([
    "jury Jury",
    "team1 =1+1",
    "team2 <script>",
    "team3 007",
  ]);
  expect(new Set(logins.map(({ password }) => password)).size).toBe(4);
  expect(read(folder, "accounts.csv")).not.toContain(",=1");
  for (const name of ["accounts.csv", "slips.html"]) expect(statSync(join(folder, name)).mode & 0o777).toBe(0o600);
  expect(read(folder, "slips.html")).toContain(logins[2].password);
  for (const text of ["<script>", logins[0].password]) expect(read(folder, "slips.html")).not.toContain(text);

  const again = await dicast(args, { cwd });
  expect([again.exitCode, again.stderr]).toEqual([2, expect.stringContaining("already exists")]);
  expect(await readLogins(join(folder, "accounts.csv"))).toEqual(logins);
});

test("init --json describes the contest, and keeps the passwords to their file", async () => {
  const cwd = folderWith({});
  const { stdout } = await dicast(["contest", "init", "my finals", "--problems", "robot", "--json"], { cwd });
  const made = JSON.parse(stdout);
  expect(made).toMatchObject({ contest: "my-finals", durationMs: 18_000_000, problems: [{ label: "A", id: "robot" }] });
  const logins = await readLogins(resolve(cwd, made.files.accounts));
  expect(made.accounts).toEqual(logins.map(({ username, role, name }) => ({ username, role, name })));
});

test.each([
  [["--problems", "puzle"], 'Did you mean "puzzle"?'],
  [["--problems", "robot,robot"], 'two problems called "robot"'],
  [["--problems", "teams.csv"], "teams.csv is a file, not a problem"],
  [["--rules", "acm"], "one of icpc, ioi, oi"],
  [["--duration", "5"], "not a duration"],
  [["--duration", "1h", "--freeze", "2h"], "longer than the contest"],
  [["--start", "2030-02-30 09:00"], "not a time"],
  [["--teams", "teams.csv"], "row 2: a username is"],
])("init %j is refused and leaves nothing", async (options, message) => {
  const cwd = folderWith({ "teams.csv": "name,username\nAda,a/b\n" });
  const { exitCode, stderr } = await dicast(["contest", "init", "finals", ...options], { cwd });
  expect([exitCode, stderr, existsSync(join(cwd, "finals"))]).toEqual([2, expect.stringContaining(message), false]);
});

test.each([
  [{ version: 2, novelty: true }, "has version 2"],
  [{ start: "2030-03-02 09:30" }, /contest.yaml:3:1: start: expected a time with its offset/],
  [{ frezee: "1h" }, 'Did you mean "freeze"?'],
  [{ freeze: "6h" }, "longer than the contest"],
  [{ timeZone: "Mars/Olympus" }, "expected a zone"],
  [
    {
      problems: [
        { label: "A", id: "x" },
        { label: "a", id: "y" },
      ],
    },
    "used twice",
  ],
])("contest.yaml with %j is refused", (settings, message) => {
  expect(() => readContestConfig(contestFolder(settings))).toThrow(message);
});

test("a change of schedule keeps the rest of the file", () => {
  const folder = contestFolder();
  writeFileSync(join(folder, "contest.yaml"), read(folder, "contest.yaml").replace("freeze: 1h", "freeze: 1h # mine"));
  const schedule = { start: Date.parse("2030-01-01T00:00:00.001Z"), duration: 5_400_123, freeze: 0 };
  writeSchedule(folder, schedule);
  expect(readContestConfig(folder)).toMatchObject(schedule);
  expect(read(folder, "contest.yaml")).toContain("freeze: 0m # mine");
});

test("a local time that the clocks skip or repeat is refused, and a change of clocks does not move the end", () => {
  expect(() => parseStart("2030-03-31 02:30", "Europe/Berlin", 0)).toThrow("does not exist");
  expect(() => parseStart("2030-10-27 02:30", "Europe/Berlin", 0)).toThrow("happens twice");
  const start = parseStart("2030-03-31 00:30", "Europe/Berlin", 0);
  expect(zonedText(start + 5 * 3_600_000, "Europe/Berlin")).toBe("2030-03-31 06:30 (Europe/Berlin, UTC+02:00)");
  expect(parseStart("9:30", "Asia/Shanghai", Date.parse("2030-01-01T20:00Z"))).toBe(Date.parse("2030-01-02T01:30Z"));
});

test("instants and durations read back as they were written", () => {
  const zones = fc.constantFrom("UTC", "Asia/Kathmandu", "America/St_Johns", "Australia/Lord_Howe");
  fc.assert(
    fc.property(fc.integer({ min: 1e12, max: 3e12 }), zones, fc.nat(), (instant, zone, ms) => {
      expect(Date.parse(instantText(instant, zone))).toBe(instant);
      expect(parseDuration(durationText(ms))).toBe(ms);
    }),
    { seed: 1 },
  );
});

test.each(["2030-03-02 09:30+08:00", "2030-03-02T09:30:00+0800", "2030-03-02 09:30:00 +08", "2030-03-02T01:30Z"])(
  "the start may be written %s",
  (start) => {
    expect(readContestConfig(contestFolder({ start })).start).toBe(Date.parse("2030-03-02T01:30:00Z"));
  },
);
