import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { launchChromium } from "../../testing/browser.ts";
import { dicast, lacks } from "../../testing/fixtures.ts";
import {
  contestFolder,
  HOSTILE_NAME,
  passwordOf,
  RIGHT,
  SECRETS,
  spawnServer,
  until,
  WRONG,
} from "../fixtures/live.ts";

let browser: Browser | undefined;
afterAll(() => browser?.close());

async function visitor(url, faults, username, options = {}) {
  browser ??= await launchChromium();
  const page = await (await browser.newContext(options)).newPage();
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security/i.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => !/^(data:|http:\/\/127\.0\.0\.1)/.test(request.url()) && faults.push(request.url()));
  page.on("dialog", (dialog) => (dialog.type() === "confirm" ? dialog.accept() : faults.push(dialog.message())));
  await page.goto(`${url}/${username ? "problems" : "scoreboard"}`);
  if (username) {
    await page.locator("[name=username]").fill(username);
    await page.locator("[name=password]").fill(passwordOf(username));
    await page.keyboard.press("Enter");
    await page.waitForURL("**/problems");
  }
  return page;
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const follow = (page, name) => page.getByRole("link", { name }).first().click();

/** Each row as rank, team, total and the look of each cell. */
const board = (page) =>
  page.$$eval("table.board tbody tr", (rows) =>
    rows.map(({ cells, dataset }) => {
      const looks = [...cells]
        .slice(4)
        .map(({ classList }) => [...classList].filter((name) => name !== "next").at(-1) ?? "-");
      return [cells[0].textContent, dataset.id, cells[2].textContent, ...looks].join(" ");
    }),
  );

async function submit(page, url, problem, source) {
  await page.goto(`${url}/problems/${problem}`);
  await page.locator(".cm-content").fill(source);
  await press(page, "Submit");
}

test.skipIf(lacks("chromium"))("a whole contest is played in a browser", async () => {
  // B's secret answer is wrong at first.
  const answerOfB = `add/data/secret/${SECRETS.testName}.ans`;
  const folder = contestFolder({ elapsed: -60, files: { [answerOfB]: "0\n" } });
  const { url } = await spawnServer(folder);
  const faults = [];
  const [ada, bob, jury, hall] = await Promise.all(
    ["ada", "bob", "jury", undefined].map((name) => visitor(url, faults, name)),
  );
  await hall.evaluate(() => Object.assign(window, { neverReloaded: true }));

  // The problems appear by themselves at the start.
  await ada.getByText("The contest starts in").waitFor();
  await follow(jury, "Jury");
  await press(jury, "Start now");
  await follow(ada, SECRETS.title);
  await until(() => ada.locator(".katex").count()).toBe(2);
  await until(() =>
    ada
      .locator(".katex [data-style]")
      .first()
      .evaluate(({ style }) => style.height),
  ).toMatch(/em$/);
  await ada.context().grantPermissions(["clipboard-read"]);
  await ada.getByRole("button", { name: "Copy" }).first().click();
  expect(await ada.evaluate(() => navigator.clipboard.readText())).toBe("1 2\n");

  // Runs are free, and a draft outlives a reload.
  await ada.locator(".cm-content").fill(WRONG);
  await press(ada, "Run on samples");
  await ada.locator("#trial").getByText("Accepted").waitFor();
  await ada.reload();
  await ada.locator(".cm-content").waitFor();
  await ada.getByText("Run on your own input").click();
  await ada.getByLabel("Input", { exact: true }).fill("4 77");
  await press(ada, "Run on this input");
  await ada.locator("#trial code").getByText("81").waitFor();

  await press(ada, "Submit");
  await ada.locator("#own").getByText("Wrong answer").waitFor();
  await ada.setInputFiles("[name=file]", { name: "mine.js", mimeType: "text/plain", buffer: Buffer.from(RIGHT) });
  await press(ada, "Submit");
  await ada.locator(".toast").getByText("Accepted").waitFor();
  await until(() => board(hall)).toEqual(["1 ada 1 first -", "2 bob 0 - -", "2 cyd 0 - -"]);
  expect(await hall.locator('[data-id="bob"] th').textContent()).toBe(HOSTILE_NAME);
  expect(await hall.locator('[data-id="ada"] .penalty').textContent()).toMatch(/^2\d$/);

  // A half-written answer survives the arrival of another question.
  await submit(bob, url, "add", RIGHT);
  await bob.locator("#own").getByText("Wrong answer").waitFor();
  await follow(jury, "Clarifications");
  await follow(bob, "Clarifications");
  await bob.getByLabel("Message").fill("Is <b>B</b> right?");
  await press(bob, "Send");
  await jury.getByLabel("Answer").fill("We are looking into it.");
  await follow(ada, "Clarifications");
  await ada.getByLabel("Message").fill("When is lunch?");
  await press(ada, "Send");
  await jury.locator("#threads").getByText("When is lunch?").waitFor();
  await jury
    .locator(".card", { hasText: "Is <b>B</b> right?" })
    .getByRole("button", { name: "Answer the team" })
    .click();
  await bob.locator("#threads").getByText("We are looking into it.").waitFor();
  expect(await ada.content()).not.toContain("looking into it");

  // The jury mends the test. Nothing changes until the rejudge is applied.
  writeFileSync(join(folder, answerOfB), `${SECRETS.answer}\n`);
  await jury.goto(`${url}/jury`);
  await jury.getByRole("row", { name: "Addition" }).getByRole("button", { name: "Reload" }).click();
  await press(jury, "Rejudge it…");
  await jury.getByText("Ranks that change: 3").waitFor();
  expect(await jury.getByRole("row", { name: "#3" }).innerText()).toMatch(/Wrong answer\s+Accepted/);
  expect(await board(hall)).toContain("2 bob 0 - failed");
  await press(jury, "Apply");
  await until(() => board(hall)).toEqual(["1 bob 1 - first", "2 ada 1 first -", "3 cyd 0 - -"]);
  await follow(jury, "Balloons");
  await jury.getByRole("button", { name: "Delivered" }).first().click();
  await jury.getByText("To deliver: 1").waitFor();

  // In the freeze, a team sees its own verdicts and the hall sees none.
  await follow(jury, "Overview");
  await press(jury, "Freeze now");
  await hall.getByText("Frozen at").waitFor();
  await submit(bob, url, "sum", WRONG);
  await submit(ada, url, "add", RIGHT);
  await ada.locator("#own").getByText("Accepted").waitFor();
  await bob.locator("#own").getByText("Wrong answer").waitFor();
  const frozen = ["1 bob 1 pending first", "2 ada 1 first pending", "3 cyd 0 - -"];
  await until(() => board(hall)).toEqual(frozen);

  await press(jury, "End now");
  await hall.getByText("Contest over").waitFor();
  await follow(jury, "Reveal");
  await jury.getByText("0 / 2").waitFor();
  expect(await board(jury)).toEqual(frozen);
  await jury.keyboard.press("ArrowRight");
  expect(await board(jury)).toEqual(["1 ada 2 first solved", "2 bob 1 pending first", "3 cyd 0 - -"]);
  await jury.keyboard.press("End");
  const final = ["1 ada 2 first solved", "2 bob 1 failed first", "3 cyd 0 - -"];
  expect(await board(jury)).toEqual(final);
  for (const _ of [1, 2]) await jury.keyboard.press("ArrowLeft");
  expect(await board(jury)).toEqual(frozen);
  await jury.keyboard.press("End");
  expect(await board(hall)).toEqual(frozen);
  await press(jury, "Publish the final results");
  await hall.getByText("These are the final standings.").waitFor();
  expect(await board(hall)).toEqual(final);
  expect(await hall.evaluate(() => window.neverReloaded)).toBe(true);

  await jury.goto(`${url}/jury`);
  const [download] = await Promise.all([jury.waitForEvent("download"), follow(jury, "standings.csv")]);
  const standings = readFileSync(await download.path(), "utf8");
  expect(standings.split("\n")[1]).toMatch(/^1,.*Ada/);
  expect((await dicast(["contest", "export", folder])).exitCode).toBe(0);
  expect(readFileSync(join(folder, "export/standings.csv"), "utf8")).toBe(standings);

  // Language and theme, on a phone.
  const phone = await visitor(url, faults, "cyd", { viewport: { width: 375, height: 700 }, locale: "zh-CN" });
  for (const path of ["scoreboard", "problems", "clarifications", "problems/sum"]) {
    await phone.goto(`${url}/${path}`);
    expect(await phone.evaluate(() => document.documentElement.scrollWidth), path).toBe(375);
  }
  expect(await phone.locator("#statement [lang=zh]").innerText()).toContain("输出");
  await press(phone, "切换明暗主题");
  await press(phone, "EN");
  await phone.getByText(SECRETS.statement).waitFor();
  expect(await phone.evaluate(() => getComputedStyle(document.documentElement).backgroundColor)).toBe(
    "rgb(14, 16, 22)",
  );
  await jury.setViewportSize({ width: 375, height: 700 });
  for (const path of ["jury", "jury/teams", "jury/balloons", "jury/charts"]) {
    await jury.goto(`${url}/${path}`);
    const cutOff = await jury.$$eval(".scroll", (all) => all.map((each) => each.scrollWidth - each.clientWidth));
    expect(Math.max(...cutOff), path).toBe(0);
  }
  expect(faults).toEqual([]);
});
