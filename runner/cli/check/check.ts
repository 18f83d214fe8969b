import { createReadStream, createWriteStream, statSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { type Comparison, cleanText, compare, describeComparison, parseComparison } from "../../../checkers/index.ts";
import { DicastError, errorCode } from "../../base/errors.ts";
import { scratchPath } from "../../base/scratch.ts";
import { VERDICT_NAMES } from "../../base/verdict.ts";
import { differenceLines } from "../difference.ts";
import { EXIT, paintVerdict, print, printJson } from "../terminal.ts";

export interface CheckOptions {
  readonly checker: string;
  readonly json?: boolean;
}

interface File {
  readonly path: string;
}

const STANDARD_INPUT = "-";

/** A pipe is copied to disk, so an endless one has to be refused at some point. */
const MAX_PIPED_BYTES = 2 ** 30;

export async function check(answerPath: string, outputPath: string, options: CheckOptions): Promise<void> {
  const comparison = comparisonFrom(options.checker);
  if (answerPath === STANDARD_INPUT && outputPath === STANDARD_INPUT) {
    throw new DicastError("The answer and the output cannot both come from standard input.");
  }
  const stored = await regularFile("answer", answerPath);
  const output = await regularFile("output", outputPath);
  const cleaned = comparison.kind === "exact" ? undefined : cleanText(stored);
  const result = compare(comparison, cleaned ? await save(cleaned) : stored, output);

  process.exitCode = result.verdict === "AC" ? EXIT.ok : result.verdict === "JE" ? EXIT.fault : EXIT.solutionFailed;
  const checker = describeComparison(comparison);
  if (options.json) return printJson({ checker, ...result });
  print(`${paintVerdict(result.verdict, VERDICT_NAMES[result.verdict])} (${checker})`);
  if (result.message) print(result.message);
  if (result.difference) print(["", ...differenceLines(result.difference)].join("\n"));
}

function comparisonFrom(text: string): Comparison {
  try {
    return parseComparison(text);
  } catch (error) {
    throw new DicastError((error as Error).message);
  }
}

/** Explaining a difference reads the text again, which a pipe does not allow. */
async function regularFile(role: string, path: string): Promise<File> {
  if (path === STANDARD_INPUT) return save(capped(role, process.stdin));
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw new DicastError(`The ${role} ${path} is a folder, not a file.`);
    return stats.isFile() ? { path } : await save(capped(role, createReadStream(path)));
  } catch (error) {
    throw errorCode(error) === "ENOENT" ? new DicastError(`The ${role} ${path} does not exist.`) : error;
  }
}

async function* capped(role: string, pieces: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const piece of pieces) {
    size += piece.length;
    if (size > MAX_PIPED_BYTES) {
      throw new DicastError(`The piped ${role} is longer than 1 GB.`, "If it does end, save it to a file first.");
    }
    yield piece;
  }
}

async function save(pieces: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): Promise<File> {
  const path = scratchPath("check");
  await pipeline(pieces, createWriteStream(path));
  return { path };
}
