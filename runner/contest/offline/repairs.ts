import { decodeText } from "../../base/text.ts";
import { formatSize, KiB } from "../../base/units.ts";
import type { Grading } from "../../judge/result.ts";
import type { Build } from "../../languages/program.ts";
import type { Problem } from "../../problem/model.ts";
import { activeText, type Direction, type Opening, openingsIn } from "./code-text.ts";

/** A copy of a student's source, in Latin-1, and the rules under which to try it. */
export interface Draft {
  readonly text: string;
  readonly language: string;
  readonly family: string;
  readonly onlineJudge: boolean;
  readonly rules: Pick<Problem, "io" | "countStaticMemory">;
}

/** How the draft came to score nothing. */
export interface Failure {
  readonly problem: Problem;
  readonly build: Build;
  readonly grading: Grading;
}

export interface Repair {
  readonly reasons: readonly string[];
  readonly draft: Draft;
}

type Repairer = (draft: Draft, failure: Failure, code: string) => Repair | undefined;

/** NOI's own limit on a source. It bounds the time that the patterns can take. */
const MAX_EXAMINED_BYTES = 100 * KiB;
const WINDOWS_INCLUDE = /^[ \t]*#[ \t]*include[ \t]*[<"](windows|conio|io|direct|process|tchar|stdafx|pch)\.h[>"]/gim;
/** What students get from those headers, mostly without knowing it. */
const WINDOWS_STAND_IN =
  "#include <stdlib.h>\n#include <string.h>\n#include <ctype.h>\n#define Sleep(ms) ((void)0)\n#define getch() 0";
const WINDOWS_UNIT = /\buses\s+windows\s*;|,\s*windows\b(?=[\w\s,]{0,200};)|(?<=\buses\s{1,9})windows\s*,/i;
const STREAMS: Record<Direction, string> = { input: "the keyboard", output: "the screen" };
const VERBS: Record<Direction, string> = { input: "reads", output: "writes to" };
const DIRECTIONS = ["input", "output"] as const;

function shown(latin1: string): string {
  return decodeText(Buffer.from(latin1, "latin1"));
}

function edited(draft: Draft, text: string, reason: string): Repair | undefined {
  return text === draft.text ? undefined : { reasons: [reason], draft: { ...draft, text } };
}

const windowsOnly: Repairer = (draft, _, code) => {
  if (draft.family === "pascal") {
    return edited(draft, draft.text.replace(WINDOWS_UNIT, ""), "uses the unit Windows, which only Windows has");
  }
  const [include] = code.matchAll(WINDOWS_INCLUDE);
  const reason = `includes ${include?.[1].toLowerCase()}.h, which only Windows has`;
  return include && edited(draft, draft.text.replace(WINDOWS_INCLUDE, WINDOWS_STAND_IN), reason);
};

const headerSpelling: Repairer = (draft, { build }) => {
  const header = /error: (\S+): No such file/.exec(build.log)?.[1] ?? "";
  const proper = header.toLowerCase().replace(/\\+/g, "/");
  const reason = `includes <${header}>, which Linux knows only as <${proper}>`;
  return edited(draft, draft.text.replaceAll(`<${header}>`, `<${proper}>`), reason);
};

const cppInCFile: Repairer = (draft, _, code) => {
  if (draft.family !== "c" || !/\busing\s+namespace\b|#\s*include\s*<(iostream|cstdio|bits\/stdc\+\+\.h)>/.test(code))
    return undefined;
  return { reasons: ["is C++ in a .c file"], draft: { ...draft, language: "cpp", family: "cpp" } };
};

const otherStandard: Repairer = (draft, { grading: { compilesAs, language } }) =>
  compilesAs
    ? { reasons: [`compiles as ${compilesAs}, but not as ${language}`], draft: { ...draft, language: compilesAs } }
    : undefined;

const staticMemory: Repairer = (draft, { build, problem }) => {
  if (!build.ok || !draft.rules.countStaticMemory || build.program.staticBytes <= problem.limits.memoryBytes)
    return undefined;
  return {
    reasons: [
      `declares ${formatSize(build.program.staticBytes)} of arrays, and the limit is ${formatSize(problem.limits.memoryBytes)}`,
    ],
    draft: { ...draft, rules: { ...draft.rules, countStaticMemory: false } },
  };
};

/** Names that are written out in the source. */
const wrongNames: Repairer = (draft, _, code) => {
  const openings = openingsIn(code);
  const fixes = DIRECTIONS.flatMap((direction) => {
    const wanted = draft.rules.io?.[direction];
    const own = openings.filter((opening) => opening.direction === direction);
    // Of several `freopen` calls, the last one holds.
    const last = own.findLast(({ muddled }) => muddled !== undefined);
    const isRight = ({ name, muddled }: Opening): boolean => !muddled && (name === undefined || name === wanted);
    const opening = last ?? (own.some(isRight) ? undefined : own[0]);
    return wanted && opening && !isRight(opening) ? [{ opening, wanted }] : [];
  });
  if (fixes.length === 0) return undefined;
  const reasons = fixes.map(({ opening: { direction, name }, wanted }) =>
    name === undefined || name === wanted
      ? `opens ${wanted} with the wrong mode or stream`
      : `${VERBS[direction]} "${shown(name)}", not ${wanted}`,
  );
  let { text } = draft;
  for (const { opening, wanted } of fixes.sort((left, right) => right.opening.start - left.opening.start)) {
    text =
      text.slice(0, opening.start) + opening.rewrite(Buffer.from(wanted).toString("latin1")) + text.slice(opening.end);
  }
  return { reasons, draft: { ...draft, text } };
};

/** Streams for files, files for streams, and names that only a run shows. The rules are bent to fit the source. */
const wrongPlaces: Repairer = (draft, { grading, problem }, code) => {
  if (problem.interactor) return undefined;
  const wanted = draft.rules.io ?? {};
  const openings = openingsIn(code);
  const left = grading.tests
    .flatMap(({ missingOutput }) => missingOutput?.leftFiles ?? [])
    .find((name) => name !== wanted.input);
  const wroteRightFile = grading.tests.some(({ verdict, missingOutput }) => verdict === "WA" && !missingOutput);
  const used = (direction: Direction): string | undefined => {
    const own = openings.filter((opening) => opening.direction === direction);
    if (!wanted[direction])
      return own.length > 0 ? (own[0].name ?? `${problem.id}.${direction === "input" ? "in" : "out"}`) : undefined;
    if (direction === "output") return left ?? (own.length > 0 || wroteRightFile ? wanted.output : undefined);
    if (own.length === 0) return undefined;
    return left && own.every(({ name }) => !name) ? left.replace(/\.\w*$/, ".in") : wanted.input;
  };
  const io = { input: used("input"), output: used("output") };
  const wrong = DIRECTIONS.filter((direction) => io[direction] !== wanted[direction]);
  if (wrong.length === 0 || wrong.some((direction) => /^\.*$|[/\0]/.test(io[direction] ?? "-"))) return undefined;
  const place = (name: string | undefined, direction: Direction): string => (name ? `"${name}"` : STREAMS[direction]);
  const isCommentedOut = openings.length === 0 && openingsIn(draft.text).length > 0;
  const reasons = isCommentedOut
    ? ["the lines that open the files are commented out or switched off"]
    : wrong.map((way) => `${VERBS[way]} ${place(io[way], way)}, not ${wanted[way] ?? STREAMS[way]}`);
  return { reasons, draft: { ...draft, rules: { ...draft.rules, io } } };
};

const windowsFormat: Repairer = (draft, _, code) =>
  code.includes("%I64")
    ? edited(draft, draft.text.replaceAll("%I64", "%ll"), "uses %I64d, which only Windows knows")
    : undefined;

const BEFORE_RUNNING = [windowsOnly, headerSpelling, cppInCFile, otherStandard];
const WHILE_RUNNING = [staticMemory, wrongNames, wrongPlaces, windowsFormat];

/** The next slip to put right, if the failure shows one. */
export function nextRepair(draft: Draft, failure: Failure): Repair | undefined {
  if (draft.text.length > MAX_EXAMINED_BYTES) return undefined;
  const code = activeText(draft.text, draft.family, draft.onlineJudge);
  for (const repairer of failure.build.ok ? WHILE_RUNNING : BEFORE_RUNNING) {
    const repair = repairer(draft, failure, code);
    if (repair) return repair;
  }
  return undefined;
}
