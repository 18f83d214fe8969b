import { existsSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { folderWith } from "../testing/fixtures.ts";
import { cachedFolder, cacheKey, cacheRoot, findCached } from "./cache.ts";
import { DicastError } from "./errors.ts";
import { trimCache } from "./eviction.ts";
import { parseDuration, parseSize } from "./units.ts";
import { choiceField, durationField, parseYaml, textField } from "./yaml-file.ts";

test("durations and sizes need a unit", () => {
  expect(["500ms", "1.5s", "1h30m", "2 S"].map(parseDuration)).toEqual([500, 1500, 5_400_000, 2000]);
  expect(["64KB", "256MB", "256m", "1 GiB"].map(parseSize)).toEqual([2 ** 16, 2 ** 28, 2 ** 28, 2 ** 30]);
  for (const text of ["2", "", "1s!", "-1s", "1,5s"]) expect(() => parseDuration(text)).toThrow("not a duration");
  for (const text of ["256", "MB", "1TB"]) expect(() => parseSize(text)).toThrow("not a size");
});

describe("YAML", () => {
  const schema = z.strictObject({
    name: textField,
    timeLimit: durationField,
    tests: z.array(z.strictObject({ count: z.int() })).optional(),
  });
  const parse = (text) => parseYaml(text, "p.yaml", schema);

  test.each(["\n", "\r\n", "\r"])("keeps leading zeros, with %j for line ends", (lineEnd) => {
    expect(parse(`name: 007${lineEnd}timeLimit: 1s`)).toEqual({ name: "007", timeLimit: 1000 });
  });

  test.each([
    ["name: a\ntimelimit: 1s", 'p.yaml:2:1: unknown key "timelimit". Did you mean "timeLimit"?'],
    ["name: a\ntimeLimit: 1", /p.yaml:2:1: timeLimit: "1" is not a duration/],
    ["name: a", /timeLimit: this key is required/],
    [
      "name: a\ntimeLimit: 1s\ntests:\n  - count: 1\n  - cuont: 2",
      /p.yaml:5:5: tests.1: unknown key "cuont". Did you mean "count"/,
    ],
    ["name: a\n\ttimeLimit: 1s", /p.yaml:\d:/],
  ])("%j is refused with its place", (text, message) => {
    expect(() => parse(text)).toThrow(message);
  });

  test.each([
    ["name:\u00a0a\ntimeLimit: 1s", /no-break/],
    ["name: a\ntimeLimit: 1s\n\u3000tests: []", /full-width space/],
    ["name\uff1aa\ntimeLimit: 1s", /full-width colon/],
  ])("%j is refused with the character that only looks right", (text, hint) => {
    expect(() => parse(text)).toThrow(expect.objectContaining({ hint: expect.stringMatching(hint) }));
  });

  test("a choice is read in any case", () => {
    const choices = z.array(choiceField(["icpc", "WA"]));
    expect(parseYaml("[ICPC, wa, icpc]", "p.yaml", choices)).toEqual(["icpc", "WA", "icpc"]);
    expect(() => parseYaml("[Acm]", "p.yaml", choices)).toThrow('expected one of icpc, WA, not "Acm"');
  });

  test("any text gives a value or a clear error", () => {
    const piece = fc.constantFrom(
      "name",
      "timeLimit",
      ": ",
      "\n",
      "  ",
      "- ",
      "[",
      "]",
      "{",
      "}",
      "&a ",
      "*a",
      "<<",
      "1s",
      "!!set ",
      "? ",
      "'",
      "\0",
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
        try {
          parse(pieces.join(""));
        } catch (error) {
          expect(error).toBeInstanceOf(DicastError);
        }
      }),
      { seed: 3, numRuns: 2000 },
    );
  });
});

describe("the cache", () => {
  afterEach(() => vi.unstubAllEnvs());
  const fillWith = (bytes) => async (folder) => writeFileSync(join(folder, "data"), Buffer.alloc(bytes));

  test("keys tell parts apart", () => {
    expect(cacheKey("ab", "c")).not.toBe(cacheKey("a", "bc"));
  });

  test("an entry that fails to be made leaves nothing, and one that is made is made once", async () => {
    vi.stubEnv("XDG_CACHE_HOME", folderWith());
    await expect(cachedFolder("things", "a", () => Promise.reject(new Error("no")))).rejects.toThrow("no");
    expect(findCached("things", "a")).toBeUndefined();
    const fill = vi.fn(fillWith(1));
    await Promise.all([cachedFolder("things", "a", fill), cachedFolder("things", "a", fill)]);
    expect(fill).toHaveBeenCalledTimes(1);
  });

  test("past its cap the oldest entries go, but none that may be in use", async () => {
    vi.stubEnv("XDG_CACHE_HOME", folderWith());
    const entries = [];
    for (const hoursAgo of [3, 2, 0]) {
      entries.push(await cachedFolder("things", `${hoursAgo}`, fillWith(1000)));
      utimesSync(entries.at(-1), new Date(), new Date(Date.now() - hoursAgo * 3_600_000));
    }
    trimCache(cacheRoot(), 2500);
    expect(entries.map(existsSync)).toEqual([false, true, true]);
    trimCache(cacheRoot(), 0);
    expect(entries.map(existsSync)).toEqual([false, false, true]);
  });

  test("an entry that a long-running process holds is kept for hours", async () => {
    vi.stubEnv("XDG_CACHE_HOME", folderWith());
    vi.useFakeTimers({ toFake: ["setInterval", "Date"] });
    vi.resetModules();
    const fresh = await import("./cache.ts");
    const kept = await fresh.cachedFolder("things", "kept", fillWith(1));
    const loose = await fresh.cachedFolder("things", "loose", fillWith(1), { held: false });
    vi.advanceTimersByTime(5 * 3_600_000);
    trimCache(cacheRoot(), 0);
    vi.useRealTimers();
    expect([kept, loose].map(existsSync)).toEqual([true, false]);
  });
});
