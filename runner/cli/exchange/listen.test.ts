import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { dicast, folderWith } from "../../testing/fixtures.ts";

const cwd = folderWith();
const listener = dicast(["listen", "--port", "0"], { cwd });
const port = /port (\d+)/.exec(String(await once(listener.stderr, "data")))[1];
afterAll(async () => {
  listener.kill();
  await listener;
});

const MESSAGE = {
  name: "A. Double it!",
  group: "Mock - Round 1",
  url: "https://judge.example/1/A",
  interactive: false,
  memoryLimit: 64,
  timeLimit: 1500,
  tests: [
    { input: "1\n", output: "2\n" },
    { input: "20\n", output: "40\n" },
  ],
  input: { type: "stdin" },
  output: { type: "stdout" },
};

async function post(body, headers = {}) {
  const sent = request({
    host: "127.0.0.1",
    port,
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
  });
  sent.end(typeof body === "string" ? body : JSON.stringify({ ...MESSAGE, ...body }));
  const [response] = await once(sent, "response");
  return response.resume().statusCode;
}

test("a click makes a folder in which grade just works, under the page's limits", async () => {
  expect(await post({}, { origin: "chrome-extension://abc" })).toBe(204);
  const folder = join(cwd, "a-double-it");
  writeFileSync(join(folder, "a.py"), "print(2 * int(input()))\n");
  const { exitCode, stdout } = await dicast(["grade", "a.py"], { cwd: folder });
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/2 tests · 1\.5 s · 64 MB/)]);
});

test("a second click keeps the user's changes, and another problem of the same name gets its own folder", async () => {
  const same = { name: "Same", url: "https://judge.example/2/A" };
  await post(same);
  writeFileSync(join(cwd, "same/sample-1.out"), "mine\n");
  await post(same);
  await post({ ...same, url: "https://judge.example/3/A" });
  expect(readFileSync(join(cwd, "same/sample-1.out"), "utf8")).toBe("mine\n");
  expect(readFileSync(join(cwd, "same-2/sample-1.out"), "utf8")).toBe("2\n");
});

test("a name stays a name, and files for input and output are kept", async () => {
  await post({
    name: "../../两倍 $(x)",
    input: { type: "file", fileName: "x.in" },
    output: { type: "file", fileName: "x.out" },
    memoryLimit: null,
  });
  expect(readFileSync(join(cwd, "两倍-x/tests.yaml"), "utf8")).toMatch(/1500ms\ninput: x.in\noutput: x.out\n$/);
});

test.each([
  [{ name: "x" }, { origin: "https://page.example" }, 403],
  [{ name: "x" }, { origin: "null" }, 403],
  [{ name: "x" }, { host: "page.example" }, 403],
  [{ name: "x" }, { "content-type": "text/plain" }, 415],
  [{ name: "x" }, { "content-length": String(2 ** 30) }, 413],
  [{ name: "x", interactive: true }, {}, 400],
  [{ name: "x", tests: [{ input: 1 }] }, {}, 400],
  [{ name: "x", input: { type: "file", fileName: "../x" } }, {}, 400],
  ["{", {}, 400],
])("%j with %j is turned away", async (body, headers, status) => {
  expect(await post(body, headers)).toBe(status);
  expect(readdirSync(cwd)).not.toContain("x");
});

test("a port that is taken is reported", async () => {
  expect(await dicast(["listen", "--port", port], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("Another program"),
  });
});
