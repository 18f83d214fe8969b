import { existsSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { DicastError } from "../../base/errors.ts";
import { isInside } from "../../base/paths.ts";
import { folderWith } from "../../testing/fixtures.ts";
import { zipOf } from "./fixtures/zip-of.ts";
import { unpackZip } from "./zip.ts";

const cache = folderWith();
const work = folderWith();
const outside = folderWith({ "kept.txt": "kept" });
beforeAll(() => vi.stubEnv("XDG_CACHE_HOME", cache));
afterAll(() => vi.unstubAllEnvs());

let count = 0;
function unpack(members, name = `p${count++}.zip`) {
  writeFileSync(join(work, name), Buffer.isBuffer(members) ? members : zipOf(members));
  return unpackZip(join(work, name));
}

const listing = (folder) => readdirSync(folder, { recursive: true }).sort();

test("a zip from Windows opens: backslashes and a wrapping folder", async () => {
  const folder = await unpack([
    { name: "Double\\", mode: 0 },
    { name: "Double\\data\\secret\\1.in", data: "1\r\n", mode: 0 },
    { name: "Double\\Thumbs.db", mode: 0 },
  ]);
  expect([basename(folder), ...listing(folder)]).toEqual(["Double", "data", "data/secret", "data/secret/1.in"]);
});

test("a zip from macOS opens: its litter is dropped, and unmarked UTF-8 names are read", async () => {
  const folder = await unpack([{ name: "题目/1.in" }, { name: "题目/.DS_Store" }, { name: "__MACOSX/题目/._1.in" }]);
  expect([basename(folder), ...listing(folder)]).toEqual(["题目", "1.in"]);
});

test("a flat zip is called after itself, and keeps scripts executable and links inside", async () => {
  const members = [
    { name: "run", mode: 0o100755 },
    { name: "a/1.in", data: "5" },
    { name: "b/1.in", data: "../a/1.in", link: true },
  ];
  const folder = await unpack(members, "hello.zip");
  expect(basename(folder)).toBe("hello");
  expect(statSync(join(folder, "run")).mode & 0o100).toBe(0o100);
  expect(readFileSync(join(folder, "b/1.in"), "utf8")).toBe("5");
});

test("a zip is unpacked once, and again when its content changes", async () => {
  const [first, again] = [
    await unpack([{ name: "1.in", data: "1" }], "z.zip"),
    await unpack([{ name: "1.in", data: "1" }], "z.zip"),
  ];
  const changed = await unpack([{ name: "1.in", data: "22" }], "z.zip");
  expect(again).toBe(first);
  expect(readFileSync(join(changed, "1.in"), "utf8")).toBe("22");
});

const huge = Array.from({ length: 3 }, (_, index) => ({ name: `${index}.in`, size: 0xf000_0000 }));

test.each([
  ["climbs out", [{ name: "a/../../x" }], "outside its folder"],
  ["climbs out with backslashes", [{ name: "..\\x" }], "outside its folder"],
  ["has an absolute name", [{ name: join(outside, "x") }], "outside its folder"],
  ["has a drive letter", [{ name: "C:\\x" }], "outside its folder"],
  ["links to an absolute path", [{ name: "1.in", data: join(outside, "kept.txt"), link: true }], "leads outside"],
  ["links upwards", [{ name: "a/1.in", data: "../../x", link: true }], "leads outside"],
  [
    "climbs out by a chain of links",
    [
      { name: "b", data: "a/deep/up/../..", link: true },
      { name: "a/deep/up", data: "../../c", link: true },
      { name: "c/" },
    ],
    "leads outside",
  ],
  ["writes through a link", [{ name: "a", data: "b", link: true }, { name: "b/" }, { name: "a/x" }], "same name twice"],
  ["links in a circle", [{ name: "a/loop", data: "..", link: true }], "circle"],
  ["links to nothing", [{ name: "1.in", data: "gone", link: true }], "leads to nothing"],
  ["holds a name twice", [{ name: "1.in" }, { name: "1.in" }], "same name twice"],
  ["declares too much", huge, "more than 8 GB"],
  ["holds more than it declares", [{ name: "1.in", data: Buffer.alloc(1 << 24), size: 10 }], "too many bytes"],
  ["is nested too deeply", [{ name: `${"a/".repeat(40)}x` }], "folders deep"],
  ["is damaged", [{ name: "1.ans", data: "42", crc: 1 }], '"1.ans" is damaged'],
  ["is encrypted", [{ name: "1.in", flags: 1 }], "password"],
  ["is no zip", Buffer.from("<html>Log in first</html>"), "cannot be unpacked"],
])("a zip that %s is refused, and leaves nothing", async (_, members, message) => {
  const zips = join(cache, "dicast/zips");
  const entries = () => (existsSync(zips) ? readdirSync(zips) : []);
  const before = entries();
  const error = await unpack(members).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(DicastError);
  expect(error.message).toContain(message);
  expect(entries()).toEqual(before);
  expect(listing(outside)).toEqual(["kept.txt"]);
});

const RUNS = Number(process.env.DICAST_FUZZ ?? 300);

async function opensInsideOrIsRefused(members) {
  const folder = await unpack(members, "fuzz.zip").catch((error) => expect(error).toBeInstanceOf(DicastError));
  if (typeof folder !== "string") return;
  const root = /.*\/zips\/\w+\/fuzz/.exec(folder)[0];
  const walk = (path) =>
    readdirSync(path, { withFileTypes: true }).flatMap((entry) => [
      join(path, entry.name),
      ...(entry.isDirectory() ? walk(join(path, entry.name)) : []),
    ]);
  expect(walk(root).filter((path) => !isInside(realpathSync.native(path), root))).toEqual([]);
  expect(readdirSync(join(root, ".."))).toEqual(["fuzz"]);
}

test("any mix of names and links stays inside or is refused", async () => {
  const path = fc
    .array(fc.constantFrom("a", "b", "c", "a", "b", "..", ".", ""), { minLength: 1, maxLength: 4 })
    .map((parts) => parts.join("/"));
  const members = fc.array(fc.record({ name: path, data: path, link: fc.boolean() }), { maxLength: 4 });
  await fc.assert(fc.asyncProperty(members, opensInsideOrIsRefused), { seed: 1, numRuns: RUNS });
});

test("a zip with any bytes changed opens or is refused", async () => {
  const sound = zipOf([
    { name: "a/1.in", data: "1 2 3\n".repeat(9) },
    { name: "b", data: "a/1.in", link: true },
    { name: "c/" },
  ]);
  const edits = fc.array(fc.tuple(fc.nat(sound.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const damaged = edits.map((changes) => {
    const bytes = Buffer.from(sound);
    for (const [at, value] of changes) bytes[at] = value;
    return bytes;
  });
  await fc.assert(fc.asyncProperty(damaged, opensInsideOrIsRefused), { seed: 1, numRuns: RUNS });
});
