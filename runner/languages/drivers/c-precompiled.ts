// Precompiled standard headers. One is used only for headers that the source includes before anything else,
// so that no macro or pragma of the program's can come first, and the program means what it would have meant.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { cachedFolder, cacheKey, findCached } from "../../base/cache.ts";
import { announce } from "../../base/notices.ts";
import { scratchFolder } from "../../base/scratch.ts";
import { KiB } from "../../base/units.ts";
import { harvest, PREPARE_LIMITS, runCompiler } from "../compiler-run.ts";
import type { Job } from "../job.ts";
import { compilerCall } from "./plain.ts";

export const PRELUDE = "prelude.h";
const EVERYTHING = "bits/stdc++.h";
/** The standard lets these be included in any order. The C headers are left out: they cost next to nothing. */
const SLOW_HEADERS = new Set(
  `algorithm array bitset chrono cmath complex deque fstream functional iomanip iostream iterator list map math.h memory numeric
   queue random regex set sstream stack string tuple unordered_map unordered_set utility valarray vector`.split(/\s+/),
);
const LIGHT_HEADER = /^c?(assert|ctype|float|inttypes|limits|stddef|stdint|stdio|stdlib|string|time)(\.h)?$/;
/** A comment that a backslash continues is not matched, which ends the search. */
const LEADING =
  /\s+|\/\/(?:[^\n\\]|\\(?![ \t]*\r?\n))*\n|\/\*[^\\]*?\*\/|#[ \t]*include[ \t]*(?:<([\w+./]+)>|"(bits\/stdc\+\+\.h)")/gy;
const MAX_LEADING_BYTES = 64 * KiB;
/** Precompiling costs about three compilations, so other sets of headers have to come up this often first. */
const SIGHTINGS = { iostream: 2, others: 4 };

/** The standard headers at the very top of a source. */
export function leadingHeaders(source: Uint8Array): string[] {
  const headers: string[] = [];
  for (const [, angled, quoted] of Buffer.from(source.subarray(0, MAX_LEADING_BYTES))
    .toString("latin1")
    .replace(/^\xef\xbb\xbf/, "")
    .matchAll(LEADING)) {
    const header = angled ?? quoted;
    if (header === undefined) continue;
    if (header === EVERYTHING) return [EVERYTHING];
    if (SLOW_HEADERS.has(header)) headers.push(header);
    else if (!LIGHT_HEADER.test(header)) break;
  }
  return [...new Set(headers)].sort();
}

/** The folder of the best precompiled header for a source, made now if it is worth it and `mayMake`. */
export async function precompiledFor(
  job: Job,
  flags: readonly string[],
  mayMake: boolean,
): Promise<string | undefined> {
  const headers = leadingHeaders(job.source.bytes);
  const keyOf = (set: readonly string[]): string => cacheKey(job.toolchain.stamp, ...flags, "", ...set);
  const choices = [
    { set: headers, sightings: headers[0] === EVERYTHING ? 1 : SIGHTINGS.others },
    { set: headers.filter((header) => header === "iostream"), sightings: SIGHTINGS.iostream },
  ];
  for (const { set, sightings } of choices) {
    if (set.length === 0) continue;
    const key = keyOf(set);
    const made = findCached("precompiled", key);
    if (made) return made;
    if (mayMake && (await sightedEnough(key, sightings)))
      return cachedFolder("precompiled", key, (draft) => precompile(job, flags, set, draft));
  }
  return undefined;
}

async function sightedEnough(key: string, times: number): Promise<boolean> {
  for (let sighting = 1; sighting < times; sighting++) {
    if (findCached("sightings", `${key}-${sighting}`)) continue;
    await cachedFolder("sightings", `${key}-${sighting}`, async () => {});
    return false;
  }
  return true;
}

/** If the compiler cannot precompile them, the prelude stays empty and changes nothing. */
async function precompile(
  job: Job,
  flags: readonly string[],
  headers: readonly string[],
  draft: string,
): Promise<void> {
  announce(`Precompiling ${headers.map((header) => `<${header}>`).join(" ")} for ${job.language.name} (once).`);
  using work = scratchFolder("precompile");
  writeFileSync(join(work.path, PRELUDE), headers.map((header) => `#include <${header}>\n`).join(""));
  const call = compilerCall(
    job,
    work.path,
    ["{tool}", "{flags}", "-c", "-x", "c++-header", PRELUDE, "-o", `${PRELUDE}.gch`],
    { flags },
  );
  const { exitCode } = await runCompiler(job.sandbox, { ...call, limits: PREPARE_LIMITS });
  if (exitCode === 0) harvest(work.path, draft);
  else writeFileSync(join(draft, PRELUDE), "");
}
