import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, parse, relative, resolve } from "node:path";
import { Document, type YAMLMap } from "yaml";
import { writeAtomically } from "../../base/cache.ts";
import { DicastError } from "../../base/errors.ts";
import { packageRoot } from "../../base/installation.ts";
import { isInside } from "../../base/paths.ts";
import { didYouMean } from "../../base/suggest.ts";
import { parseDuration } from "../../base/units.ts";
import { choiceField, parseYaml } from "../../base/yaml-file.ts";
import { detectFormat, isZip } from "../../problem/formats/detect.ts";
import { knownProblems, locateProblem, problemsIn } from "../../problem/native/locate.ts";
import { type Applicant, checkUsernames, completeLogins, type Login, writeLogins } from "../accounts/file.ts";
import { slipsPage } from "../accounts/slips.tsx";
import { readRoster } from "../roster/roster.ts";
import { RULE_KINDS } from "../rules/model.ts";
import { contestFiles } from "./files.ts";
import { identifierFrom } from "./read.ts";
import { CONFIG_VERSION, type ContestConfig, contestSchema } from "./schema.ts";
import { durationText, instantText, parseStart } from "./time.ts";

const DEMO_TEAMS = ["Athens", "Corinth", "Delphi", "Sparta"];

const COMMENTS: Readonly<Record<string, string>> = {
  rules: "icpc, ioi or oi",
  timeZone: "in which times are shown",
  freeze: "how long before the end the public scoreboard stops changing",
  penalty: "for each rejected try at a problem that is then solved",
  practice: "teams may go on submitting, unranked, after the end",
  publicScoreboard: "it can be seen without logging in",
  medals: "how many ranks get each",
};

/** As typed on the command line. */
export interface InitOptions {
  readonly name?: string;
  /** Ids or paths, with commas between them. */
  readonly problems?: string;
  readonly teams?: string;
  readonly rules?: string;
  readonly start?: string;
  readonly duration?: string;
  readonly freeze?: string;
}

/** The examples show setters a format, and are not for solving. */
function demoProblems(): string[] {
  return problemsIn(packageRoot).filter((folder) => !basename(folder).startsWith("example-"));
}

/** A, B... Z, AA, AB... */
function labelAt(index: number): string {
  return (index < 26 ? "" : labelAt(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

function problemEntry(folder: string, reference: string, index: number): { label: string; id: string; path?: string } {
  const path = locateProblem(reference) ?? resolve(reference);
  if (!existsSync(path)) {
    const ids = knownProblems().map((known) => basename(known));
    throw new DicastError(`no problem "${reference}"`, didYouMean(reference, ids) ?? "Give an id, a folder or a zip.");
  }
  const isFile = statSync(path).isFile();
  if (isFile && !isZip(path) && !detectFormat(path)) {
    throw new DicastError(`${reference} is a file, not a problem`, "Give an id, a folder or a zip.");
  }
  const label = labelAt(index);
  const id = identifierFrom(isFile ? parse(path).name : basename(path), label);
  if (dirname(path) === join(packageRoot, "problems")) return { label, id };
  // Either way, a copy of the contest's folder still finds it.
  return { label, id, path: isInside(path, folder) ? relative(folder, path) : path };
}

async function applicantsFrom(roster: string | undefined): Promise<Applicant[]> {
  const entries =
    roster === undefined
      ? DEMO_TEAMS.map((name, row) => ({ name, role: "team" as const, row }))
      : await readRoster(roster);
  checkUsernames(roster ?? "", entries);
  return entries.some(({ role }) => role === "jury") ? entries : [{ name: "Jury", role: "jury" }, ...entries];
}

function configText(folder: string, options: InitOptions): string {
  const rules = choiceField(RULE_KINDS).safeParse(options.rules ?? "icpc").data;
  if (!rules) throw new DicastError(`--rules is one of ${RULE_KINDS.join(", ")}, not "${options.rules}"`);
  const { timeZone = "UTC" } = Intl.DateTimeFormat().resolvedOptions();
  const duration = parseDuration(options.duration ?? "5h");
  const usualFreeze = rules === "icpc" ? Math.floor(duration / 5 / 60_000) * 60_000 : 0;
  const freeze =
    options.freeze === undefined ? usualFreeze : options.freeze === "0" ? 0 : parseDuration(options.freeze);
  if (duration === 0) throw new DicastError("--duration must be more than 0");
  if (freeze > duration) throw new DicastError("--freeze is longer than the contest");

  const references = options.problems?.split(",").flatMap((each) => each.trim() || []) ?? demoProblems();
  const problems = references.map((reference, index) => problemEntry(folder, reference, index));
  const twice = problems.find(({ id }, index) => problems.findIndex((other) => other.id === id) < index);
  if (twice) throw new DicastError(`--problems has two problems called "${twice.id}"`);

  const document = new Document({
    version: CONFIG_VERSION,
    name: options.name ?? basename(folder),
    rules,
    start: instantText(parseStart(options.start ?? "now", timeZone, Date.now()), timeZone),
    timeZone,
    duration: durationText(duration),
    freeze: durationText(freeze),
    ...(rules === "icpc" && { penalty: "20m" }),
    practice: true,
    publicScoreboard: true,
    medals: { gold: 1, silver: 1, bronze: 1 },
    problems,
  });
  (document.get("medals") as YAMLMap).flow = true;
  for (const [key, comment] of Object.entries(COMMENTS)) {
    Object.assign(document.get(key, true) ?? {}, { comment: ` ${comment}` });
  }
  return String(document);
}

/** Nothing is written until everything has been checked, and nothing is ever overwritten. */
export async function initContest(
  folder: string,
  options: InitOptions,
): Promise<{ config: ContestConfig; logins: Login[] }> {
  const files = contestFiles(folder);
  if (statSync(folder, { throwIfNoEntry: false })?.isFile()) throw new DicastError(`${folder} is a file, not a folder`);
  const taken = [files.config, files.accounts, files.slips, files.database].find((path) => existsSync(path));
  if (taken)
    throw new DicastError(`${taken} already exists`, "Choose another folder: init never overwrites a contest.");

  const text = configText(files.folder, options);
  const config = parseYaml(text, files.config, contestSchema);
  const logins = completeLogins(await applicantsFrom(options.teams));
  mkdirSync(folder, { recursive: true });
  writeFileSync(files.config, text, { flag: "wx" });
  writeLogins(files.accounts, logins);
  writeAtomically(files.slips, slipsPage(config.name, logins), 0o600);
  return { config, logins };
}
