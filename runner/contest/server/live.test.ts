import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { plant, serve, until } from "../fixtures/live.ts";

const REFETCH = '"everything":true';

test("reloading a problem makes boards fetch themselves again only if what they show has changed", async () => {
  const { folder, contest, as } = await serve();
  const [page, board] = await Promise.all(["/live", "/live?board=own"].map((path) => as("ada").follow(path)));
  const reload = async () => expect((await as("jury").post("/jury/problems/add/reload")).status).toBe(200);

  appendFileSync(join(folder, "add/statement/problem.en.md"), "A new line.\n");
  await reload();
  await until(() => page.text).toContain(REFETCH);
  plant(contest, "bob", "sum", 1, "AC");
  await until(() => board.text).toContain('data-id=\\"bob\\"');
  expect(board.text).not.toContain(REFETCH);

  writeFileSync(join(folder, "add/data/secret/more.in"), "5 5\n");
  writeFileSync(join(folder, "add/data/secret/more.ans"), "10\n");
  await reload();
  await until(() => board.text).toContain(REFETCH);
  page.close();
  board.close();
});
