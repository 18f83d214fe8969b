import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { dicast, folderWith } from "../testing/fixtures.ts";

test("grade --watch grades again after each kind of save, and drops a run that a save made stale", async () => {
  const cwd = folderWith({ "a.py": "print(0)\n", "1.in": "1\n", "1.out": "2\n" });
  const watcher = dicast(["grade", "a.py", "--watch", "--json", "--time-limit", "200s"], { cwd });
  onTestFinished(async () => {
    watcher.kill();
    await watcher;
  });
  const [results, notices] = [watcher.stdout, watcher.stderr].map((input) =>
    createInterface({ input })[Symbol.asyncIterator](),
  );
  const nextResult = async () => JSON.parse((await results.next()).value);
  const notice = async (text) => {
    while (!(await notices.next()).value.includes(text));
  };
  const replace = (name, text) => {
    writeFileSync(join(cwd, ".draft"), text);
    renameSync(join(cwd, ".draft"), join(cwd, name));
  };
  expect((await nextResult()).verdict).toBe("WA");

  writeFileSync(join(cwd, "a.py"), "print(2)\n");
  expect((await nextResult()).verdict).toBe("AC");

  replace("2.in", "5\n");
  await notice("has no answer");
  replace("2.out", "10\n");
  expect((await nextResult()).tests.map(({ verdict }) => verdict)).toEqual(["AC", "WA"]);

  rmSync(join(cwd, "a.py"));
  await notice("a.py");
  replace("a.py", "while True: pass\n");
  await notice("Changed");
  replace("a.py", "print(2 * int(input()))\n");
  expect((await nextResult()).verdict).toBe("AC");
});
