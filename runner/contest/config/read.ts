import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseDocument } from "yaml";
import * as z from "zod";
import { writeAtomically } from "../../base/cache.ts";
import { DicastError } from "../../base/errors.ts";
import { packageRoot } from "../../base/installation.ts";
import { readText } from "../../base/text.ts";
import { parseYaml, readYamlFile } from "../../base/yaml-file.ts";
import { contestFiles } from "./files.ts";
import { CONFIG_VERSION, type ContestConfig, contestSchema, type ProblemEntry } from "./schema.ts";
import { durationText, instantText } from "./time.ts";

export function readContestConfig(folder: string): ContestConfig {
  const path = contestFiles(folder).config;
  if (!existsSync(path)) {
    throw new DicastError(`${folder} is not a contest: it has no contest.yaml`, "Make one with `dicast contest init`.");
  }
  const { version } = readYamlFile(path, z.looseObject({ version: z.number() }));
  if (version > CONFIG_VERSION) {
    throw new DicastError(
      `${path} has version ${version}; this dicast reads up to ${CONFIG_VERSION}`,
      "Update dicast.",
    );
  }
  return readYamlFile(path, contestSchema);
}

export type Schedule = Pick<ContestConfig, "start" | "duration" | "freeze">;

/** Changes the times in contest.yaml, and leaves the rest of the file as its owner wrote it. */
export function writeSchedule(folder: string, { start, duration, freeze }: Schedule): void {
  const path = contestFiles(folder).config;
  const { timeZone } = readContestConfig(folder);
  const document = parseDocument(readText(path));
  document.set("start", instantText(start, timeZone));
  document.set("duration", durationText(duration));
  document.set("freeze", durationText(freeze));
  const text = String(document);
  parseYaml(text, path, contestSchema);
  writeAtomically(path, text);
}

/** What to hand to `openProblem`. It does not depend on the working folder. */
export function problemReference(folder: string, entry: ProblemEntry): string {
  return entry.path === undefined ? join(packageRoot, "problems", entry.id) : resolve(folder, entry.path);
}

/** An id of the Contest API that is as near to the name as may be. */
export function identifierFrom(name: string, fallback: string): string {
  const plain = name.replace(/[^A-Za-z0-9_.-]+/g, "-").slice(0, 36);
  return plain.replace(/^[.-]+|[.-]+$/g, "") || fallback;
}

/** By its id or, failing that, by its label or id in any case. */
export function problemNamed<Entry extends Pick<ProblemEntry, "id" | "label">>(
  problems: readonly Entry[],
  name: string,
): Entry | undefined {
  const loosely = (key: "label" | "id") => problems.find((each) => each[key].toLowerCase() === name.toLowerCase());
  return problems.find(({ id }) => id === name) ?? loosely("label") ?? loosely("id");
}

export function contestId(folder: string): string {
  return identifierFrom(basename(resolve(folder)), "contest");
}
