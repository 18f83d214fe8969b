import { join } from "node:path";
import { plural } from "../../base/units.ts";
import { exportContest } from "../../contest/export/contest.ts";
import { alignColumns } from "../table.ts";
import { paint, print, printJson } from "../terminal.ts";
import { refuseClassFolder } from "./standings.ts";
import { cellText } from "./table.ts";

interface Options {
  readonly json?: boolean;
  readonly unfrozen?: boolean;
  readonly out?: string;
}

export async function exportFolder(folder: string, { json, unfrozen, out }: Options): Promise<void> {
  refuseClassFolder(folder);
  const exported = await exportContest(folder, out ?? join(folder, "export"), unfrozen);
  if (json) return printJson(exported);
  const { standings, withheld, feed, final, sources, submissions, backup, outsideProblems } = exported;
  const rows = [
    ...standings.map((path) => [
      path,
      withheld ? "the public's view; --unfrozen adds the hidden results" : "the standings",
    ]),
    [feed, final ? "for the ICPC resolver" : "not final yet, so the ICPC resolver will refuse it"],
    [sources, `${plural(submissions, "submission")}, byte for byte`],
    [backup, "a copy that can be served"],
  ];
  for (const line of alignColumns(rows.map(([path, what]) => [cellText(path), paint.dim(what)]))) print(line);
  print("\nKeep jury/ private: it holds passwords, sources and every result.");
  for (const path of outsideProblems)
    print(`The backup points to ${cellText(path)} but does not hold it: keep a copy of that too.`);
}
