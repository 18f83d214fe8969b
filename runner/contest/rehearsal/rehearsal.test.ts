import { existsSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dicast, folderWith } from "../../testing/fixtures.ts";
import { stageContest } from "./served.ts";

const PACKAGE = {
  "p/problem.yaml": "name: Twice\n",
  "p/.timelimit": "3\n",
  "p/data/secret/1.in": "21\n",
  "p/data/secret/1.ans": "42\n",
  "p/submissions/accepted/right.py": "print(2 * int(input()))",
  "p/submissions/wrong_answer/wrong.py": "print(0)",
};

async function check(files, ...args) {
  const folder = folderWith(files);
  stageContest(folder, 2, { languages: ["python", "javascript"], problems: [{ label: "A", id: "p", path: "p" }] });
  if (args[0] instanceof Date) utimesSync(join(folder, "contest.yaml"), args[0], args.shift());
  const { stdout, stderr, exitCode } = await dicast(["contest", "check", folder, "--json", ...args]);
  expect(stdout, stderr).not.toBe("");
  return { ...JSON.parse(stdout), exitCode, folder };
}

test("a rehearsal plays a scratch copy, and times every verdict", { timeout: 180_000 }, async () => {
  const { ok, exitCode, findings, rehearsal, folder } = await check(PACKAGE, "--rehearse", "8", "--duration", "1s");
  expect({ ok, exitCode, rehearsal }).toMatchObject({
    ok: true,
    exitCode: 0,
    rehearsal: { spectators: 40, submissions: 10, faults: [] },
  });
  expect(Math.min(rehearsal.verdictMs.median, rehearsal.pageMs.median, rehearsal.slotsNeeded)).toBeGreaterThan(0);
  expect(findings).toContainEqual({ subject: "python", level: "ok", message: expect.stringMatching("Python 3") });
  expect(existsSync(join(folder, "contest.db"))).toBe(false);
});

test("a wrong answer file and a clock that is behind are both errors", { timeout: 180_000 }, async () => {
  const tomorrow = new Date(Date.now() + 86_400_000);
  const { exitCode, findings, rehearsal } = await check(
    { ...PACKAGE, "p/data/secret/1.ans": "43\n" },
    tomorrow,
    "--rehearse",
    "8",
  );
  expect([exitCode, rehearsal]).toEqual([2, undefined]);
  expect(findings.filter(({ level }) => level === "error")).toMatchObject([
    { subject: "clock", message: expect.stringMatching("the clock is behind") },
    { subject: "A p", message: expect.stringMatching("right.py") },
  ]);
});
