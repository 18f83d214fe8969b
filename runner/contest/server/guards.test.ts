import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { client, contestFolder, judged, passwordOf, plant, RIGHT, read, serve, until } from "../fixtures/live.ts";

const logIn = (url, username, password = passwordOf(username), query = "") =>
  client(url).post(`/login${query}`, { username, password });
const cookieOf = (response) => ({ Cookie: response.headers.get("Set-Cookie").split(";")[0] });

test("a session's cookie is out of scripts' reach, and ends with the logout", async () => {
  const { url, folder } = await serve();
  const response = await logIn(url, " ADA ", passwordOf("ada"));
  expect(response.headers.get("Set-Cookie")).toMatch(/HttpOnly; SameSite=Lax/);
  const headers = cookieOf(response);
  const page = await client(url).request("/problems", { headers });
  expect(page.status).toBe(200);
  expect(page.headers.get("Content-Security-Policy")).toMatch(/^default-src 'none'/);
  expect(page.headers.get("Content-Security-Policy")).not.toContain("unsafe");
  for (const name of ["contest.db", "contest.db-wal"]) {
    expect(statSync(join(folder, name)).mode & 0o077).toBe(0);
    const stored = readFileSync(join(folder, name), "latin1");
    for (const secret of [passwordOf("ada"), headers.Cookie.split("=")[1]]) expect(stored).not.toContain(secret);
  }
  await client(url).post("/logout", {}, headers);
  expect((await client(url).request("/problems", { headers })).status).toBe(302);
});

test("a login leads only to this server", async () => {
  const { url } = await serve();
  const target = async (next) =>
    (await logIn(url, "ada", undefined, `?next=${encodeURIComponent(next)}`)).headers.get("Location");
  expect(await target("/problems/sum")).toBe("/problems/sum");
  for (const next of ["//elsewhere.invalid", "/\\elsewhere.invalid", "http://elsewhere.invalid"])
    expect(await target(next)).toBe("/");
});

test("a post from another site is refused, whatever its type", async () => {
  const { url, contest } = await serve();
  const cookie = cookieOf(await logIn(url, "ada"));
  const ask = (headers) => client(url).post("/clarifications", { text: "Hello" }, { ...cookie, ...headers });
  for (const headers of [{ Origin: "http://127.0.0.1:1" }, { Origin: "null" }, { "Sec-Fetch-Site": "same-site" }]) {
    expect((await ask(headers)).status).toBe(403);
    expect((await ask({ ...headers, "Content-Type": "application/json" })).status).toBe(403);
  }
  expect(contest.clarifications.size).toBe(0);
  expect((await ask({ Origin: url })).status).toBe(303);
});

test("a rival's wrong passwords cannot lock out a generated one", async () => {
  const { url, as } = await serve();
  const guesses = await Promise.all(Array.from({ length: 15 }, (_, index) => logIn(url, "ada", `guess ${index}`)));
  expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), ...Array(5).fill(429)]);
  expect((await logIn(url, "ada")).status).toBe(303);
  expect((await as("ada").request("/api/contests")).status).toBe(200);
  expect((await logIn(url, "ada", passwordOf("bob"))).status).toBe(429);
});

test("guesses at a chosen password lock that account's logins, and not the lab or its open session", async () => {
  const folder = contestFolder();
  writeFileSync(join(folder, "accounts.csv"), read(folder, "accounts.csv").replace(passwordOf("ada"), "lovelace"));
  const { url } = await serve(folder);
  const headers = cookieOf(await logIn(url, "ada", "lovelace"));
  const guesses = await Promise.all(Array.from({ length: 15 }, (_, index) => logIn(url, "ada", `guess ${index}`)));
  expect(guesses.filter(({ status }) => status === 401)).toHaveLength(10);
  expect((await client(url, "ada", "lovelace").request("/api/contests")).status).toBe(429);
  expect((await client(url).request("/problems", { headers })).status).toBe(200);
  const logins = await Promise.all(Array.from({ length: 30 }, () => logIn(url, "bob")));
  expect(new Set(logins.map(({ status }) => status))).toEqual(new Set([303]));
});

test("sources are limited in size and rate, for each team", async () => {
  const { as, contest } = await serve(contestFolder({ limits: { sourceSize: "1KB", submissionsPerMinute: 2 } }));
  const status = async (team, source) => (await as(team).submit("sum", source)).status;
  expect(await status("ada", "")).toBe(400);
  expect(await status("ada", "/".repeat(1025))).toBe(413);
  expect(await status("ada", "/".repeat(2_300_000))).toBe(413);
  expect([await status("ada", RIGHT), await status("ada", RIGHT), await status("ada", RIGHT)]).toEqual([201, 201, 429]);
  expect(await status("bob", "/".repeat(1024))).toBe(201);
  expect(contest.submissions.size).toBe(3);
});

test("a problem can be named by its label", async () => {
  const { as } = await serve();
  expect(await (await as("ada").submit("b", RIGHT)).json()).toMatchObject({ problem_id: "add" });
  expect((await as("ada").submit("C", RIGHT)).status).toBe(400);
});

test("attachments are for accounts, from the start", async () => {
  const files = { "sum/attachments/tool.py": "print(1)" };
  const { as } = await serve(contestFolder({ elapsed: -5, files }));
  const [, href] = /href="([^"]+)" download="tool.py"/.exec(await as("jury").text("/problems/sum"));
  expect((await as("ada").request(href)).status).toBe(404);
  await as("jury").post("/jury/clock/start");
  expect(await as("ada").text(href)).toBe("print(1)");
  expect((await as(undefined).request(href)).status).toBe(302);
});

test("an interactor's input is not passed off as the program's", async () => {
  const { as } = await serve(contestFolder({ problems: [{ label: "A", id: "compass" }] }));
  const page = await as("ada").text("/problems/compass");
  expect([page.includes("input in sample 1"), page.includes("Sample input")]).toEqual([true, false]);
});

test("a body that makes no sense gets a reason, never a failure", async () => {
  const { as } = await serve();
  const paths = [
    "/login",
    "/clarifications",
    "/problems/sum/submit",
    "/problems/sum/run",
    "/jury/teams",
    "/jury/balloons",
    "/jury/clock/extend",
    "/api/contests/finals/submissions",
  ];
  const bodies = [
    ["application/json", "{"],
    ["application/json", "null"],
    ["application/json", '{"text":1,"name":[],"source":{}}'],
    ["multipart/form-data; boundary=x", "--x\r\n"],
    ["text/plain", "\0"],
  ];
  for (const path of paths) {
    for (const [type, body] of bodies) {
      expect(
        (await as("jury").request(path, { method: "POST", body, headers: { "Content-Type": type } })).status,
        `${path} ${body}`,
      ).toBe(400);
    }
  }
});

test("a source keeps its bytes, and its name stays a plain name", async () => {
  const { as, contest } = await serve();
  const bytes = Buffer.concat([Buffer.from(`${RIGHT}\r\n// `), Buffer.from([0xc4, 0xe3, 0xba, 0xff, 0])]);
  await as("ada").submit("sum", bytes, "../../题 <1>.js");
  await judged(contest);
  expect(contest.submissions.get(1)).toMatchObject({ fileName: "题 _1_.js", judgement: { result: { verdict: "AC" } } });
  expect(Buffer.from(await (await as("ada").request("/submissions/1/source")).arrayBuffer())).toEqual(bytes);
  expect(await as("ada").text("/submissions/1")).toContain("\ufffd");
});

test("a submission cannot read the contest's folder", async () => {
  const { as, folder } = await serve();
  const source = `try { require("fs").readFileSync(${JSON.stringify(join(folder, "accounts.csv"))}) } catch (error) { console.log(error.code) }`;
  expect(
    await (await as("ada").post("/problems/sum/run?on=input", { language: "javascript", source })).text(),
  ).toContain("EACCES\n");
});

test("teams submit only while the contest runs, or for practice", async () => {
  const early = await serve(contestFolder({ elapsed: -5 }));
  expect((await early.as("ada").submit("sum", RIGHT)).status).toBe(403);
  const closed = await serve(contestFolder({ elapsed: 301, practice: false }));
  expect((await closed.as("ada").submit("sum", RIGHT)).status).toBe(403);

  const { as, contest } = await serve(contestFolder({ elapsed: 301, freeze: "0m" }));
  plant(contest, "bob", "sum", 300 - 1 / 60);
  expect(contest.settled).toBe(false);
  expect((await as("ada").submit("sum", RIGHT)).status).toBe(201);
  await judged(contest);
  const { rows, state } = await as("ada").api("scoreboard");
  expect(rows.map(({ team_id, score }) => [team_id, score.total_time])).toEqual([
    ["bob", 299],
    ["cyd", 0],
    ["ada", 0],
  ]);
  expect(state.finalized).not.toBeNull();
  expect(await as("ada").text("/submissions/2")).toContain("Accepted");
});

test("the jury adds, disqualifies and resets teams, and it all outlives a restart", async () => {
  const first = await serve();
  const jury = first.as("jury");
  const shownLogin = async (reply) =>
    [...(await (await reply).text()).matchAll(/<code>(.*?)<\/code>/g)].map(([, text]) => text);
  const added = await shownLogin(jury.post("/jury/teams", { name: "=迟到\n队" }));
  const [session, stream] = [cookieOf(await logIn(first.url, "ada")), await first.as("ada").follow("/live")];
  const reset = await shownLogin(jury.post("/jury/teams/ada/password"));
  await until(() => stream.ended).toBe(true);
  expect((await client(first.url).request("/problems", { headers: session })).status).toBe(302);
  expect((await first.as("ada").request("/api/contests")).status).toBe(401);
  await jury.post("/jury/teams/bob/disqualify");
  expect((await first.as("bob").submit("sum", RIGHT)).status).toBe(403);
  await first.stop();

  expect(read(first.folder, "accounts.csv")).toContain(reset[1]);
  writeFileSync(
    join(first.folder, "accounts.csv"),
    `${read(first.folder, "accounts.csv")}dee,chosen by hand,team,Dee\n`,
  );
  await (await serve(first.folder)).stop();
  rmSync(join(first.folder, "accounts.csv"));
  const { url, as } = await serve(first.folder);
  for (const [username, password] of [added, reset, ["dee", "chosen by hand"]])
    expect((await logIn(url, username, password)).status).toBe(303);
  expect((await as(undefined).api("teams")).map(({ name }) => name)).toEqual(["Ada", "=1+1", "=迟到 队", "Dee"]);
});

test("a team that has submitted cannot be dropped from accounts.csv", async () => {
  const { contest, folder, stop } = await serve();
  plant(contest, "ada", "sum", 1, "AC");
  await stop();
  writeFileSync(join(folder, "accounts.csv"), read(folder, "accounts.csv").replace(/^ada.*\n/m, ""));
  await expect(serve(folder)).rejects.toThrow("no longer lists ada");
});
