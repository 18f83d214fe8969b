import { plural } from "../../base/units.ts";
import { mishapsOf } from "../../contest/export/results.ts";
import { writeResults } from "../../contest/export/write.ts";
import { gradeClass } from "../../contest/offline/class.ts";
import type { JudgingOptions } from "../options.ts";
import { clearProgress, printNotice, showProgress } from "../progress.ts";
import { overridesFrom, withSandbox } from "../settings.ts";
import { EXIT, paint, print } from "../terminal.ts";
import { cellText, printResults } from "./table.ts";

interface Options extends JudgingOptions {
  readonly stdio?: boolean;
  readonly problems?: string;
  readonly roster?: string;
  readonly out?: string;
  readonly fresh?: boolean;
}

export async function grade(folder: string, options: Options): Promise<void> {
  const { stdio, roster, out, fresh, json } = options;
  let status = "Reading the problems";
  showProgress(() => status);
  const results = await withSandbox(options, (sandbox) =>
    gradeClass(sandbox, folder, {
      ...{ stdio, roster, out, fresh, language: options.lang, includeFolders: options.include },
      problems: options.problems
        ?.split(",")
        .map((id) => id.trim())
        .filter(Boolean),
      overrides: overridesFrom(options),
      onProgress: (done, total) => {
        status = `Graded ${done} of ${plural(total, "source")}`;
      },
    }),
  );
  const files = await writeResults(results.out, results);
  clearProgress();
  printResults(results, json);
  for (const [student, papers] of results.papers) {
    for (const { file, grading } of papers.filter((paper) => paper.grading?.verdict === "JE")) {
      printNotice(`Judge error on ${student}/${file}: ${grading?.message}`);
      process.exitCode = EXIT.fault;
    }
  }
  const onStreams = mishapsOf(results).filter(({ reasons }) =>
    reasons.some((reason) => reason.startsWith("reads the keyboard")),
  );
  if (2 * onStreams.length > results.graded + results.reused) {
    printNotice("Most sources use the standard streams. If that was the rule, grade with --stdio.");
  }
  if (json) return;
  print(
    `\nGraded ${plural(results.graded, "source")}${results.reused > 0 ? `; ${results.reused} unchanged since the last run` : ""}.`,
  );
  for (const file of files) print(paint.dim(`  ${cellText(file)}`));
}
