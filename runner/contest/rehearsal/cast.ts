import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Verdict } from "../../base/verdict.ts";
import { Judge } from "../../judge/judge.ts";
import { languageOfFile, loadLanguages } from "../../languages/table.ts";
import { isFile } from "../../problem/formats/files.ts";
import type { Problem } from "../../problem/model.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import type { SubmittedSource } from "../queue/job.ts";

/** One of a problem's own solutions as a team would send it, and how it fares on an idle machine. */
export interface Part {
  readonly problem: string;
  readonly source: SubmittedSource;
  readonly verdict: Verdict;
  readonly score: number;
  /** For how long it keeps one slot busy, compiling included. */
  readonly slotMs: number;
}

/** With a comment that no other copy has, so that it is compiled afresh. */
export function distinct({ name, language = "", bytes }: SubmittedSource): SubmittedSource {
  return {
    name,
    language,
    bytes: Buffer.concat([bytes, Buffer.from(`\n${/\.py3?$/.test(name) ? "#" : "//"} ${randomUUID()}\n`)]),
  };
}

/** A team sends one file, so the headers that lie beside a solution go into it. */
function withHeaders(path: string, seen = new Set([path])): string {
  return readFileSync(path, "latin1").replace(/^[ \t]*#[ \t]*include[ \t]*"([^"]+)"/gm, (line, name: string) => {
    const header = join(dirname(path), name);
    if (seen.has(header)) return "";
    return isFile(header) && /\.(h|hh|hpp)$/.test(header) ? withHeaders(header, seen.add(header)) : line;
  });
}

/** Judges the solutions one at a time. Those that cannot be sent as one file in a language on offer are left out. */
export async function castOf(sandbox: Sandbox, problem: Problem, offered: readonly string[]): Promise<Part[]> {
  const table = await loadLanguages();
  const judge = new Judge(sandbox, problem);
  const parts: Part[] = [];
  try {
    for (const { path } of problem.solutions.filter((solution) => isFile(solution.path))) {
      const family = languageOfFile(table, path)?.family;
      const language = table.find((each) => each.family === family && offered.includes(each.id))?.id;
      if (language === undefined) continue;
      const source = { name: basename(path), language, bytes: Buffer.from(withHeaders(path), "latin1") };
      const [copy, start] = [distinct(source), performance.now()];
      if (!(await judge.build(copy)).ok) continue;
      const buildMs = performance.now() - start;
      const { verdict, score, tests } = await judge.grade(copy);
      const slotMs = tests.reduce((sum, { wallMs }) => sum + (wallMs ?? 0), buildMs);
      if (verdict !== "JE") parts.push({ problem: problem.id, source, verdict, score, slotMs });
    }
  } finally {
    await judge.close();
  }
  return parts;
}

/** The problems take turns, and so do right and wrong solutions within each. */
export function partAt(casts: readonly (readonly Part[])[], turn: number): Part {
  const cast = casts[turn % casts.length];
  const round = Math.floor(turn / casts.length);
  const alike = cast.filter(({ verdict }) => (verdict === "AC") === (round % 2 === 0));
  const choice = alike.length > 0 ? alike : cast;
  return choice[(round >> 1) % choice.length];
}
