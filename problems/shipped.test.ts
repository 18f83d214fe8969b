import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Random } from "dicast/kit";
import { expect, test } from "vitest";
import { dicast, folderWith, lacks } from "../runner/testing/fixtures.ts";
import { ring } from "./puzzle/generators.ts";
import { solve } from "./puzzle/solutions/reference.ts";

const root = import.meta.dirname;
const ids = readdirSync(root).filter((id) => existsSync(join(root, id, "problem.yaml")));

test.skipIf(lacks("g++", "python3")).each(ids)("%s is verified, and its data is as pinned", async (id) => {
  const { stdout, exitCode } = await dicast(["verify", join(root, id), "--json"]);
  const { ok, findings } = JSON.parse(stdout);
  // Margins of time depend on the machine. A solution that crosses the limit is an error, and still counts.
  const faults = findings.filter(({ level, topic }) => level === "error" || (level === "warning" && topic !== "time"));
  expect({ ok, faults, exitCode }).toEqual({ ok: true, faults: [], exitCode: 0 });
});

test.each(ids)("%s has its statements, and a contest problem has the rest", (id) => {
  const rest = ["editorial.md", "solutions/reference.ts", "solutions/brute.ts", "solutions/wrong/control.cpp"];
  const wanted = ["statement.md", "statement.zh.md", `../../testdata/${id}/lock.json`];
  if (!id.startsWith("example-")) wanted.push(...rest);
  expect(wanted.filter((file) => !existsSync(join(root, id, file)))).toEqual([]);
});

test.each(ids.filter((id) => !id.startsWith("example-")))("%s's reference can be submitted on its own", async (id) => {
  const cwd = folderWith({ "copy.ts": readFileSync(join(root, id, "solutions/reference.ts")) });
  const { stdout } = await dicast(["grade", id, "copy.ts", "--json", "--time-limit", "30s"], { cwd });
  expect(JSON.parse(stdout).verdict).toBe("AC");
});

test("a problem's reference can be graded on loose tests, such as a contest's official data", async () => {
  const tests = folderWith({ "1.in": "1 3 1\r\n1 1 1\r\n1 2 1 1 1 2\r\n", "1.ans": "1\r\n" });
  const reference = join(root, "puzzle/solutions/reference.ts");
  for (const io of [[], ["--io", "puzzle"]]) {
    expect((await dicast(["grade", tests, reference, ...io])).stdout).toContain("AC Accepted");
  }
});

test("on a ring of L cells, each step of puzzle's piece after the first costs L - 1 moves", () => {
  const input = ring.generate(new Random("ring"), { q: 1 });
  const length = input.board.flat().filter(Boolean).length;
  const [moves] = solve(input);
  expect(Math.ceil(moves / (length - 1))).toBe(length / 2);
  expect(moves).toBeGreaterThan(120_000);
});
