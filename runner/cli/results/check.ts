import { DicastError } from "../../base/errors.ts";
import { formatDuration, formatSize, parseDuration, plural } from "../../base/units.ts";
import { problemReference, readContestConfig } from "../../contest/config/read.ts";
import type { ProblemEntry } from "../../contest/config/schema.ts";
import {
  checkAccounts,
  checkClock,
  checkDisks,
  checkLanguages,
  type Finding,
  findingsOf,
} from "../../contest/rehearsal/preflight.ts";
import { type Rehearsal, rehearse, type Spread } from "../../contest/rehearsal/rehearse.ts";
import { languagesOnOffer } from "../../contest/server/languages.ts";
import { openContestProblem } from "../../contest/server/problems.ts";
import type { LanguageFacts } from "../../contest/store/records.ts";
import type { Problem } from "../../problem/model.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import { verifyProblem } from "../../verify/verify.ts";
import type { EngineOptions } from "../options.ts";
import { clearProgress, showProgress } from "../progress.ts";
import { withSandbox } from "../settings.ts";
import { alignColumns } from "../table.ts";
import { EXIT, paint, print, printJson } from "../terminal.ts";
import { cellText } from "./table.ts";

const MAX_TEAMS = 5000;
const MAX_DURATION_MS = 6 * 3_600_000;
const SUBJECT_WIDTH = 12;
const MARKS = { ok: paint.green("✓"), warning: paint.yellow("!"), error: paint.red("✗") };

interface Options extends EngineOptions {
  readonly rehearse?: string;
  readonly duration: string;
}

export async function check(folder: string, options: Options): Promise<void> {
  const [teams, durationMs] = [Number(options.rehearse ?? 1), parseDuration(options.duration)];
  if (!Number.isInteger(teams) || teams < 1 || teams > MAX_TEAMS) {
    throw new DicastError(`--rehearse takes a number of teams from 1 to ${MAX_TEAMS}, not "${options.rehearse}"`);
  }
  if (durationMs > MAX_DURATION_MS) throw new DicastError("--duration can be at most 6h");
  const config = readContestConfig(folder);
  const findings: Finding[] = [];
  const onStep = (step: string): void => showProgress(() => cellText(step));
  const tell = (news: readonly Finding[]): void => {
    findings.push(...news);
    clearProgress();
    for (const { level, subject, message } of options.json ? [] : news) {
      print(`${MARKS[level]} ${subject.padEnd(SUBJECT_WIDTH)} ${cellText(message)}`);
    }
  };
  const isReady = (): boolean => findings.every(({ level }) => level !== "error");

  const rehearsal = await withSandbox(options, async (sandbox) => {
    tell([...checkClock(folder, config), ...checkDisks(folder), ...(await checkAccounts(folder))]);
    const problems: Problem[] = [];
    for (const entry of config.problems) {
      const said = findingsOf(`${entry.label} ${entry.id}`, async () => {
        onStep(`Reading ${entry.id}`);
        const problem = await openContestProblem(sandbox, folder, entry);
        problems.push(problem);
        return checkProblem(sandbox, folder, entry, problem, (step) => onStep(`${entry.id}: ${step}`));
      });
      tell(await said);
    }
    onStep("Trying each language");
    const languages: LanguageFacts[] = [];
    tell(
      await findingsOf("languages", async () => {
        languages.push(...(await languagesOnOffer(config.languages, true)));
        return checkLanguages(sandbox, languages, problems);
      }),
    );
    if (options.rehearse === undefined || !isReady()) return undefined;
    return rehearse(sandbox, {
      teams,
      durationMs,
      config,
      problems,
      folder,
      languages: languages.map(({ id }) => id),
      onStep,
    });
  });

  if (rehearsal && !options.json) printRehearsal(rehearsal);
  if (rehearsal) tell(lessonsOf(rehearsal));
  process.exitCode = isReady() ? EXIT.ok : EXIT.fault;
  if (options.json) return printJson({ ok: isReady(), findings, rehearsal });
  const warnings = findings.filter(({ level }) => level === "warning").length;
  if (isReady()) print(paint.green(`\nReady${warnings > 0 ? `, with ${plural(warnings, "warning")}` : ""}.`));
  else print(paint.red(`\nNot ready${options.rehearse && !rehearsal ? ", so there was no rehearsal" : ""}.`));
}

async function checkProblem(
  sandbox: Sandbox,
  folder: string,
  entry: ProblemEntry,
  problem: Problem,
  onStep: (step: string) => void,
) {
  const { ok, tests, findings, solutions } = await verifyProblem(sandbox, problemReference(folder, entry), { onStep });
  const said: Omit<Finding, "subject">[] = findings.flatMap(({ level, message }) =>
    level === "note" ? [] : { level, message },
  );
  // Verification goes by the problem's own limit, which contest.yaml may have changed.
  const fastestMs = Math.min(
    ...solutions.flatMap(({ verdict, slowestMs }) => (verdict === "AC" ? (slowestMs ?? []) : [])),
  );
  const limit = formatDuration(problem.limits.timeMs);
  if (entry.timeLimit && Number.isFinite(fastestMs) && fastestMs > entry.timeLimit / 2) {
    const message = `contest.yaml allows ${limit}, and the fastest right solution takes ${formatDuration(fastestMs)}`;
    said.push({ level: fastestMs > entry.timeLimit ? "error" : "warning", message });
  }
  if (problem.statements.length === 0) said.push({ level: "warning", message: "it has no statement" });
  const summary = `${plural(tests, "test")}, ${limit}, ${formatSize(problem.limits.memoryBytes)}; ${plural(solutions.length, "solution")} as declared`;
  return ok ? [{ level: "ok", message: summary } as const, ...said] : said;
}

function printRehearsal({
  teams,
  spectators,
  submissions,
  everyMs,
  verdictMs,
  pageMs,
  serverPeakBytes,
}: Rehearsal): void {
  const load = `${plural(teams, "team")}, ${spectators} watching the scoreboard, ${submissions} submissions, one every ${formatDuration(everyMs)}`;
  const figures = ({ median, p95, worst }: Spread): string[] => [median, p95, worst].map(formatDuration);
  const rows = [
    ["", "median", "95%", "worst"].map((heading) => paint.dim(heading)),
    ["verdict delay", ...figures(verdictMs)],
    ["page latency", ...figures(pageMs)],
    ...(serverPeakBytes ? [["server's memory", "", "", formatSize(serverPeakBytes)]] : []),
  ];
  print(`\n${paint.bold("Rehearsal")}  ${load}`);
  for (const line of alignColumns(rows, "lrrr")) print(`  ${line}`);
  print();
}

function lessonsOf({ teams, faults, unplayed, slotMs, slots, slotsNeeded }: Rehearsal): Finding[] {
  const need = `a submission takes ${formatDuration(slotMs)} of a slot, so ${plural(teams, "team")} call for ${plural(slotsNeeded, "slot")}; this machine has ${slots}`;
  return [
    ...faults.map((message): Finding => ({ subject: "rehearsal", level: "error", message })),
    ...(faults.length === 0
      ? [{ subject: "verdicts", level: "ok", message: "each is the same as on the idle machine" } as const]
      : []),
    ...unplayed.map(
      (subject): Finding => ({
        subject,
        level: "warning",
        message: "not rehearsed: it has no solution that a team could send",
      }),
    ),
    {
      subject: "slots",
      level: slotsNeeded > slots ? "warning" : "ok",
      message: slotsNeeded > slots ? `${need}. Add workers` : need,
    },
  ];
}
