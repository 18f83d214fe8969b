import { basename, dirname, join, resolve } from "node:path";
import pLimit from "p-limit";
import { describeComparison } from "../../../checkers/index.ts";
import { DicastError } from "../../base/errors.ts";
import { announce } from "../../base/notices.ts";
import { formatDuration, formatSize, plural } from "../../base/units.ts";
import { languageNamed, loadLanguages } from "../../languages/table.ts";
import { isFile, isFolder, namesIn } from "../../problem/formats/files.ts";
import type { Problem } from "../../problem/model.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import type { Paper, Results } from "../export/results.ts";
import { makePortable } from "../queue/portable.ts";
import { standings } from "../rules/board.ts";
import type { Attempt, Entrant } from "../rules/model.ts";
import { type AssignmentOptions, foldersIn, maxScoreOf, openSyllabus } from "./assignments.ts";
import { findHandedIn } from "./handed-in.ts";
import { Marker } from "./marker.ts";
import { SavedPaper } from "./saved.ts";
import { readClassSettings } from "./settings.ts";

const NOI_LANGUAGE = "cpp14";

export interface ClassOptions extends AssignmentOptions {
  readonly language?: string;
  readonly roster?: string;
  /** Where results are kept. The default is results/ in the class's folder. */
  readonly out?: string;
  readonly fresh?: boolean;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface ClassResults extends Results {
  readonly papers: ReadonlyMap<string, readonly Paper[]>;
  readonly out: string;
  /** Sources that were run this time, and those whose saved results still held. */
  readonly graded: number;
  readonly reused: number;
}

/** Grades every student's source for every problem. `target` is the class's folder, or a LemonLime `.cdf` in it. */
export async function gradeClass(sandbox: Sandbox, target: string, options: ClassOptions = {}): Promise<ClassResults> {
  const folder = isFile(target) ? dirname(target) : target;
  const sources = join(folder, "source");
  const settings = readClassSettings(folder);
  const ids = foldersIn(sources);
  if (ids.length === 0) {
    const fault = isFolder(folder) ? `${sources} has no students' folders` : `there is no folder ${folder}`;
    throw new DicastError(fault, "A class's folder holds data/<problem>/ and source/<student>/.");
  }
  const loose = namesIn(sources).filter(
    (name) => isFile(join(sources, name)) && !/^(thumbs\.db|desktop\.ini)$/i.test(name),
  );
  if (loose.length > 0)
    announce(
      `Not graded, being in no student's folder: ${loose
        .slice(0, 10)
        .map((name) => join(sources, name))
        .join(", ")}`,
    );
  const students = await studentsOf(ids, options.roster ?? settings.roster);
  const out = options.out ?? join(folder, "results");
  for (const path of [folder, out]) sandbox.hide(resolve(path));

  const { title, assignments } = await openSyllabus(sandbox, folder, target, settings, options);
  const table = await loadLanguages();
  const chosen = [NOI_LANGUAGE, ...(settings.languages ?? []), ...(options.language ? [options.language] : [])].map(
    (name) => languageNamed(table, name),
  );
  const preferred = Object.fromEntries(chosen.map(({ family, id }) => [family, id]));
  const extensions = [
    ...new Set(table.flatMap((language) => language.extensions.map((extension) => extension.slice(1)))),
  ];
  const markers: Marker[] = [];
  for (const { problem } of assignments) {
    const rules = { preferred, fresh: options.fresh ?? false, onlineJudge: settings.onlineJudge ?? !problem.io };
    markers.push(new Marker(sandbox, problem, (await makePortable(problem)).key, rules));
  }

  const papers = new Map(students.map(({ id }) => [id, assignments.map((): Paper => ({ remark: "no source" }))]));
  const tasks = ids.flatMap((id) =>
    findHandedIn(join(sources, id), assignments, extensions).flatMap((handedIn, column) =>
      handedIn ? { id, column, handedIn } : [],
    ),
  );
  const count = { graded: 0, reused: 0 };
  // Twice the slots, so that one is never idle while a source is read or a result is saved.
  const limit = pLimit(2 * sandbox.jobs);
  try {
    await limit.map(tasks, async ({ id, column, handedIn }) => {
      const saved = new SavedPaper(join(out, "saved"), id, assignments[column].sourceName);
      const { paper, reused } = await markers[column].mark(join(sources, id), handedIn, saved);
      papers.get(id)?.splice(column, 1, paper);
      count[reused ? "reused" : "graded"]++;
      options.onProgress?.(count.graded + count.reused, tasks.length);
    });
  } finally {
    limit.clearQueue();
    await Promise.all(markers.map((marker) => marker.close()));
  }

  const problems = assignments.map(({ problem }) => {
    return {
      id: problem.id,
      label: problem.id,
      title: problem.title,
      maxScore: maxScoreOf(problem),
      terms: termsOf(problem),
    };
  });
  const field = {
    rules: { kind: "oi", durationMs: 1, penaltyMinutes: 0 } as const,
    teams: students,
    problems: problems.map(({ id }) => id),
  };
  const log = [...papers].flatMap(([team, own]) =>
    own.flatMap(({ grading }, id): Attempt[] =>
      grading ? [{ id, team, problem: problems[id].id, atMs: 0, outcome: grading }] : [],
    ),
  );
  const status = log.every(({ outcome }) => outcome?.verdict !== "JE") ? "Final" : "Not final: there are judge errors";
  const name = settings.name ?? (title || basename(resolve(folder)));
  return { title: name, kind: "oi", status, problems, rows: standings(field, log), papers, out, ...count };
}

/** A roster gives names to folders, and a row to those who handed in nothing. */
async function studentsOf(ids: readonly string[], rosterPath: string | undefined): Promise<Entrant[]> {
  const roster = rosterPath ? await (await import("../roster/roster.ts")).readRoster(rosterPath) : [];
  const fold = (id: string): string => id.normalize().toLowerCase();
  const listed = new Map(roster.map(({ username, name }) => [fold(username ?? name), { id: username ?? name, name }]));
  const present = ids.map((id) => ({ id, name: listed.get(fold(id))?.name ?? id }));
  const unlisted = ids.filter((id) => !listed.has(fold(id)));
  if (rosterPath && unlisted.length > 0) announce(`Graded, but not in ${rosterPath}: ${unlisted.join(", ")}`);
  for (const id of ids) listed.delete(fold(id));
  return [...present, ...listed.values()];
}

function termsOf({ tests, limits, assumed, io, checker, interactor }: Problem): string {
  const mark = (what: "time" | "memory"): string => (assumed?.includes(what) ? " (default)" : "");
  return [
    plural(tests.length, "test"),
    formatDuration(limits.timeMs) + mark("time"),
    formatSize(limits.memoryBytes) + mark("memory"),
    io ? `${io.input ?? "stdin"} → ${io.output ?? "stdout"}` : "standard streams",
    interactor ? "interactive" : checker?.kind === "builtin" ? describeComparison(checker.comparison) : "own checker",
  ].join(" · ");
}
