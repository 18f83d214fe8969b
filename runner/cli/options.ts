import type { Command } from "commander";

/** As commander hands them over. `settings.ts` turns them into what the engine takes. */
export interface EngineOptions {
  readonly json?: boolean;
  readonly jobs?: string;
  readonly sandbox: boolean;
}

export interface JudgingOptions extends EngineOptions {
  readonly timeLimit?: string;
  readonly memoryLimit?: string;
  readonly checker?: string;
  readonly lang?: string;
  readonly io?: string;
  readonly include?: string[];
}

export function withJson(command: Command): Command {
  return command.option("--json", "print one JSON object per line");
}

export function withEngineOptions(command: Command): Command {
  return withJson(command)
    .option("-j, --jobs <n>", "programs to run at once (default: the cores available)")
    .option("--no-sandbox", "run unconfined: only for code that you trust");
}

export function withIncludes(command: Command): Command {
  const collect = (folder: string, earlier: string[] = []): string[] => [...earlier, folder];
  return command.option("-I, --include <folder>", "also look here for headers, such as testlib.h", collect);
}

export function withJudgingOptions(command: Command): Command {
  withEngineOptions(command)
    .option("-t, --time-limit <time>", "CPU time for a test, such as 1s or 500ms")
    .option("-m, --memory-limit <size>", "memory for a test, such as 256MB")
    .option("-c, --checker <checker>", "tokens, lines, exact, float:1e-6..., or a checker's source file")
    .option("-l, --lang <language>", "such as cpp14 or pypy (default: by extension)")
    .option("--io <name>", "read NAME.in and write NAME.out, not the standard streams");
  return withIncludes(command);
}

export function withExamples(command: Command, ...examples: string[]): Command {
  const heading = examples.length === 1 ? "Example" : "Examples";
  return command.addHelpText("after", `\n${heading}:\n${examples.map((example) => `  ${example}`).join("\n")}`);
}
