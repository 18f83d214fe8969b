import type { Command } from "commander";
import type { CheckOptions } from "../check/check.ts";
import { withExamples, withJson } from "../options.ts";

export function defineCheckCommand(dicast: Command): void {
  const check = withJson(dicast.command("check"))
    .description("compare an output with an answer, and show where they differ")
    .argument("<answer>", "the expected output")
    .argument("<output>", "what a program printed, or - for standard input")
    .option(
      "-c, --checker <checker>",
      "tokens, tokens:ignore-case, lines, exact, float:1e-6, yesno, unordered-tokens or unordered-lines",
      "tokens",
    )
    .action(async (answer: string, output: string, options: CheckOptions) => {
      await (await import("../check/check.ts")).check(answer, output, options);
    });
  withExamples(check, "dicast check 1.ans 1.out", "./a.out < 1.in | dicast check 1.ans - --checker float:1e-6");
}
