import { setTimeout as sleep } from "node:timers/promises";
import { DicastError } from "../../base/errors.ts";
import { plural } from "../../base/units.ts";
import { problemNamed, readContestConfig } from "../../contest/config/read.ts";
import { roundScore } from "../../contest/rules/cell.ts";
import { type Control, openControl } from "../../contest/server/control.ts";
import type { Preview } from "../../contest/state/rejudge.ts";
import { type Selection, selectionSchema } from "../../contest/state/selection.ts";
import type { EngineOptions } from "../options.ts";
import { clearProgress, showProgress } from "../progress.ts";
import { withSandbox } from "../settings.ts";
import { alignColumns } from "../table.ts";
import { paint, paintVerdict, print, printable, printJson } from "../terminal.ts";

const POLL_MS = 100;
/** One new solve can move every team below it down by one. */
const MOST_RANKS_SHOWN = 30;

interface Options extends EngineOptions, Selection {
  readonly apply?: boolean;
}

function distance({ before, after }: Preview["ranks"][number]): number {
  return Math.abs(after - before);
}

function report({ total, changes, ranks, state }: Preview): void {
  const mark = (value: Preview["changes"][number]["before"]): string =>
    value ? `${paintVerdict(value.verdict)}${value.score > 0 ? ` ${roundScore(value.score)}` : ""}` : "pending";
  const table = (rows: string[][]): void => {
    for (const line of alignColumns(rows)) print(`  ${line}`);
  };
  print(`${plural(total, "submission")} judged again. Verdicts that change: ${changes.length}`);
  table(
    changes.map(({ submission, team, problem, before, after }) => [
      `#${submission}`,
      team,
      problem,
      mark(before),
      "→",
      mark(after),
    ]),
  );
  print(`Ranks that change: ${ranks.length}`);
  const shown = ranks.toSorted((left, right) => distance(right) - distance(left)).slice(0, MOST_RANKS_SHOWN);
  table(
    ranks
      .filter((rank) => shown.includes(rank))
      .map(({ name, before, after }) => [printable(name), String(before), "→", String(after)]),
  );
  if (ranks.length > shown.length)
    print(paint.dim(`  and ${ranks.length - shown.length} that move no further; --json has all`));
  print(state === "applied" ? paint.green("Applied.") : "Nothing was changed. To make these count, add --apply.");
}

/** However it ends short of being applied, it is cancelled, so that it does not stand in the way of the next. */
async function carryOut(control: Control, selection: Selection, apply: boolean): Promise<Preview> {
  let preview = await control.call<Preview>("/jury/rejudges", selection);
  const path = `/jury/rejudges/${preview.id}`;
  let interrupted = false;
  const interrupt = (): void => {
    interrupted = true;
  };
  process.once("SIGINT", interrupt);
  showProgress(() => `Rejudging: ${preview.judged} of ${preview.total}`);
  try {
    while (preview.judged < preview.total && !interrupted) {
      await sleep(POLL_MS);
      preview = await control.call<Preview>(path);
    }
    if (interrupted) throw new DicastError("interrupted; nothing was changed");
    if (preview.state !== "open") throw new DicastError(`the jury has ${preview.state} this rejudge meanwhile`);
    return { ...preview, state: (await control.call<Preview>(`${path}/${apply ? "apply" : "cancel"}`, {})).state };
  } catch (error) {
    await control.call(`${path}/cancel`, {}).catch(() => undefined);
    throw error;
  } finally {
    process.off("SIGINT", interrupt);
    clearProgress();
  }
}

export async function rejudge(folder: string, options: Options): Promise<void> {
  const all = readContestConfig(folder).problems;
  const problems = all.filter((entry) => !options.problem || entry === problemNamed(all, options.problem));
  await withSandbox(options, async (sandbox) => {
    await using control = await openControl(folder, sandbox);
    for (const { id } of problems) await control.call(`/jury/problems/${id}/reload`, {});
    const preview = await carryOut(control, selectionSchema.parse(options), options.apply ?? false);
    if (options.json) printJson(preview);
    else report(preview);
  });
}
