import { join } from "node:path";
import { writeAtomically } from "../../base/cache.ts";
import { reportHtml } from "./report/page.tsx";
import type { Results } from "./results.ts";
import { standingsCsv, standingsWorkbook } from "./spreadsheets.ts";

/** Returns the paths of the report, the workbook and the CSV file. */
export async function writeResults(folder: string, results: Results): Promise<string[]> {
  const files = {
    "standings.html": reportHtml(results),
    "standings.xlsx": await standingsWorkbook(results),
    "standings.csv": standingsCsv(results),
  };
  return Object.entries(files).map(([name, content]) => {
    writeAtomically(join(folder, name), content);
    return join(folder, name);
  });
}
