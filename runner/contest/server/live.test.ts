import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { feedResults } from "../export/feed-file.ts";
import { contestFolder, judged, plant, read, serve, until } from "../fixtures/live.ts";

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

test("a test that is edited decides nothing until the problem is reloaded, and a touched one goes on", async () => {
  const { folder, contest, as } = await serve();
  const answer = join(folder, "add/data/sample/1.ans");
  async function verdict() {
    const { id } = plant(contest, "ada", "add", 1);
    await judged(contest);
    return contest.submissions.get(id).judgement.result.verdict;
  }
  writeFileSync(answer, "3\n");
  expect(await verdict()).toBe("AC");
  writeFileSync(answer, "4\n");
  expect(await verdict()).toBe("JE");
  await as("jury").post("/jury/problems/add/reload");
  expect(await verdict()).toBe("WA");
  rmSync(answer);
  mkdirSync(answer);
  expect(await verdict()).toBe("JE");
});

test("so does an edit of a checker that is a folder", async () => {
  const checker = "add/output_validator/check.js";
  const { folder, contest } = await serve(contestFolder({ files: { [checker]: "process.exit(42)" } }));
  writeFileSync(join(folder, checker), "process.exit(43)");
  const { id } = plant(contest, "ada", "add", 1);
  await judged(contest);
  expect(contest.submissions.get(id).judgement.result.verdict).toBe("JE");
});

test("reloading takes up a new label and colour", async () => {
  const { folder, as } = await serve();
  writeFileSync(
    join(folder, "contest.yaml"),
    read(folder, "contest.yaml").replace("label: B", "label: X\n    color: '#000000'"),
  );
  await as("jury").post("/jury/problems/add/reload");
  expect(await as("jury").api("problems/add")).toMatchObject({ label: "X", rgb: "#000000" });
});

test("the feed that the jury downloads ranks as the contest does", async () => {
  const { folder, contest, as } = await serve(contestFolder({ rules: "oi" }));
  plant(contest, "ada", "sum", 1, "AC");
  plant(contest, "ada", "sum", 2, "WA");
  plant(contest, "bob", "sum", 3, "AC");
  const feed = join(folder, "../feed.ndjson");
  writeFileSync(feed, await as("jury").text("/jury/export/event-feed.ndjson"));
  const { kind, rows } = await feedResults(feed);
  expect(kind).toBe("oi");
  expect(Object.fromEntries(rows.map(({ id, score }) => [id, score]))).toMatchObject({ ada: 0, bob: 100 });
});
