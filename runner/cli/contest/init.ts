import { plural } from "../../base/units.ts";
import { contestFiles } from "../../contest/config/files.ts";
import { type InitOptions, initContest } from "../../contest/config/init.ts";
import { contestId } from "../../contest/config/read.ts";
import { durationText, zonedText } from "../../contest/config/time.ts";
import { alignColumns } from "../table.ts";
import { paint, print, printable, printJson } from "../terminal.ts";

export async function init(folder: string, options: InitOptions & { readonly json?: boolean }): Promise<void> {
  const { config, logins } = await initContest(folder, options);
  const files = contestFiles(folder);
  if (options.json) {
    printJson({
      contest: contestId(folder),
      name: config.name,
      rules: config.rules,
      start: new Date(config.start).toISOString(),
      durationMs: config.duration,
      problems: config.problems.map(({ label, id }) => ({ label, id })),
      accounts: logins.map(({ username, role, name }) => ({ username, role, name })),
      files: { config: files.config, accounts: files.accounts, slips: files.slips },
    });
    return;
  }
  const teams = logins.filter(({ role }) => role === "team");
  print(
    `${paint.bold(printable(config.name))}: ${config.rules.toUpperCase()} rules, ${plural(config.problems.length, "problem")}, ${plural(teams.length, "team")}`,
  );
  print(`It starts at ${zonedText(config.start, config.timeZone)} and lasts ${durationText(config.duration)}.\n`);
  const rows = [
    [files.config, "the settings"],
    [files.accounts, "every password, the jury's too: keep it private"],
    [files.slips, "the teams' passwords, to print and cut up"],
  ];
  for (const line of alignColumns(rows.map(([path, use]) => [printable(path), paint.dim(use)]))) print(`  ${line}`);
  if (options.teams === undefined) {
    const examples = [logins[0], teams[0]].map(({ username, password }) => `${username} / ${password}`);
    print(`\nTry it as ${examples.join(" or as ")}`);
  }
  print(`\nNext: dicast contest serve ${printable(/^[\w./-]+$/.test(folder) ? folder : JSON.stringify(folder))}`);
}
