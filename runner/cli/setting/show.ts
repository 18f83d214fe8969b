import { existsSync } from "node:fs";
import { join } from "node:path";
import { contentHead, contentSize } from "../../base/content.ts";
import { DicastError } from "../../base/errors.ts";
import { decodeText, readText } from "../../base/text.ts";
import { KiB, plural } from "../../base/units.ts";
import { isConversation } from "../../problem/authoring.ts";
import type { Problem, Statement, Test } from "../../problem/model.ts";
import { readProblem } from "../../problem/read.ts";
import { encodingFault } from "../../problem/statement-text.ts";
import type { EngineOptions } from "../options.ts";
import { withSandbox } from "../settings.ts";
import { alignColumns } from "../table.ts";
import { paint, print, printable, printJson } from "../terminal.ts";
import { kindOf, limitsOf } from "./facts.ts";
import { markdownLines } from "./markdown.ts";

const SAMPLE_BYTES = 4 * KiB;

interface ShowOptions extends EngineOptions {
  readonly lang?: string;
  readonly editorial?: boolean;
}

function editorials({ folder, statements }: Problem): Statement[] {
  return [...new Set(["en", ...statements.map(({ language }) => language)])]
    .map((language) => ({
      language,
      type: "markdown" as const,
      path: join(folder, language === "en" ? "editorial.md" : `editorial.${language}.md`),
    }))
    .filter(({ path }) => existsSync(path));
}

function pickText(texts: readonly Statement[], what: string, asked: string | undefined): Statement | undefined {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  const locale = (LC_ALL || LC_MESSAGES || LANG || "en").split(/[_.]/)[0];
  const readable = texts.toSorted((left, right) => Number(left.type === "pdf") - Number(right.type === "pdf"));
  const inLanguage = (wanted: string): Statement | undefined =>
    readable.find(({ language }) => language.split("-")[0] === wanted || language === wanted);
  if (asked === undefined) return inLanguage(locale) ?? inLanguage("en") ?? readable[0];
  const found = inLanguage(asked);
  if (found) return found;
  const languages = [...new Set(texts.map(({ language }) => language))].join(", ");
  throw new DicastError(`there is no ${what} in "${asked}"`, languages ? `There is one in: ${languages}.` : undefined);
}

function sampleText(file: { path: string }): string {
  const text = decodeText(contentHead(file, SAMPLE_BYTES)).replace(/\r\n?/g, "\n");
  return contentSize(file) > SAMPLE_BYTES ? `${text}...\n` : text;
}

/** A conversation's input file is the jury's secret, and no contestant's program reads it as it is. */
function samplesOf(problem: Problem): Test[] {
  return isConversation(problem) ? [] : problem.tests.filter(({ sample }) => sample);
}

function statementLines(statement: Statement | undefined): string[] {
  if (!statement) return [paint.dim("This problem has no statement.")];
  if (statement.type === "markdown") return markdownLines(readText(statement.path).replace(/^# .*\s*/, ""));
  if (statement.type === "pdf" || statement.type === "html") return [`The statement is ${printable(statement.path)}`];
  return readText(statement.path)
    .trimEnd()
    .split(/\r\n?|\n/)
    .map(printable);
}

function printSamples(samples: readonly { input: string; answer?: string }[]): void {
  for (const [index, { input, answer }] of samples.entries()) {
    for (const [side, text] of Object.entries({ input, output: answer })) {
      if (text !== undefined) print(`\n${paint.bold(`Sample ${side} ${index + 1}`)}\n${printable(text.trimEnd())}`);
    }
  }
}

export async function show(idOrPath: string, options: ShowOptions): Promise<void> {
  const problem = await withSandbox(options, async (sandbox) => {
    const outline = await readProblem(sandbox, idOrPath, { tests: false });
    const atHand = samplesOf(outline).every(({ input, answer }) =>
      [input, answer].every((file) => !file || (existsSync(file.path) && !/[\\/]generated[\\/]/.test(file.path))),
    );
    return atHand || options.editorial ? outline : readProblem(sandbox, idOrPath);
  });
  const { id, limits, io, subtasks } = problem;
  const statement = options.editorial
    ? pickText(editorials(problem), "editorial", options.lang)
    : pickText(problem.statements, "statement", options.lang);
  if (options.editorial && !statement) throw new DicastError(`${id} has no editorial.md`);
  const garbled = statement && encodingFault(statement);
  if (garbled) throw new DicastError(garbled);
  const text = statement && statement.type !== "pdf" ? readText(statement.path) : undefined;
  const title = (statement?.type === "markdown" && /^# (.*)/.exec(text ?? "")?.[1].trim()) || problem.title;
  const samples = (options.editorial ? [] : samplesOf(problem)).map(({ input, answer }) => ({
    input: sampleText(input),
    answer: answer && sampleText(answer),
  }));
  if (options.json) {
    const scoring = subtasks.map(({ name, points, tests }) => ({ name, points, tests: tests.length }));
    const about = { id, title, kind: kindOf(problem), ...limits, io, subtasks: scoring, samples };
    return printJson({ ...about, language: statement?.language, path: statement?.path, statement: text });
  }

  const files = io && `files ${[io.input, io.output].filter(Boolean).join(" and ")}`;
  const facts = [id, kindOf(problem), limitsOf(problem), files, problem.authoring?.source];
  print(`${paint.bold(printable(title))}\n${paint.dim(printable(facts.filter(Boolean).join(" · ")))}\n`);
  print(statementLines(statement).join("\n"));
  if (options.editorial) return;
  printSamples(samples);
  if (subtasks.length < 2) return;
  const rows = subtasks.map(({ name, points, tests }) => [
    printable(name),
    plural(points, "point"),
    plural(tests.length, "test"),
  ]);
  print(`\n${paint.bold("Subtasks")}\n${alignColumns(rows, "lrr").join("\n")}`);
}
