import { cacheRoot } from "../../base/cache.ts";
import { DicastError } from "../../base/errors.ts";
import { plural } from "../../base/units.ts";
import { loadLanguages, userTablePath } from "../../languages/table.ts";
import { findToolchain } from "../../languages/toolchain.ts";
import { usingSandbox } from "../../sandbox/index.ts";
import { describeProtections } from "../../sandbox/protections.ts";
import { alignColumns } from "../table.ts";
import { EXIT, paint, print, printable, printJson } from "../terminal.ts";

interface Finding {
  readonly ok: boolean;
  readonly detail: string;
}

function trouble(error: unknown): Finding {
  if (!(error instanceof DicastError)) throw error;
  return { ok: false, detail: [`${error.message}.`, error.hint].filter(Boolean).join(" ") };
}

function examineSandbox(): Promise<Finding & { protections: readonly string[] }> {
  return usingSandbox({}, async (sandbox) => {
    return { ok: true, detail: plural(sandbox.jobs, "slot"), protections: await describeProtections(sandbox) };
  }).catch((error) => ({ ...trouble(error), protections: [] }));
}

export async function doctor({ json }: { readonly json?: boolean }): Promise<void> {
  const examineLanguages = (await loadLanguages()).map(async (language) => {
    const finding = await findToolchain(language).then(
      ({ version, tool }) => ({ ok: true, detail: version, tool }),
      trouble,
    );
    return { id: language.id, name: language.name, tool: "", ...finding };
  });
  const [sandbox, languages] = await Promise.all([examineSandbox(), Promise.all(examineLanguages)]);
  process.exitCode = sandbox.ok ? EXIT.ok : EXIT.fault;
  if (json) return printJson({ sandbox, languages, cache: cacheRoot(), languageTable: userTablePath() });

  const mark = (ok: boolean): string => (ok ? paint.green("✓") : paint.red("✗"));
  print(paint.bold("Sandbox"));
  for (const line of [...sandbox.protections, sandbox.detail]) print(`  ${mark(sandbox.ok)} ${printable(line)}`);
  print(paint.bold("\nLanguages"));
  const rows = languages.map(({ ok, id, detail, tool }) => [
    `${mark(ok)} ${printable(id)}`,
    `${printable(detail)}  ${paint.dim(printable(tool))}`,
  ]);
  for (const line of alignColumns(rows)) print(`  ${line}`);
  print(`\nAdd languages in ${printable(userTablePath())}\nThe cache is in ${printable(cacheRoot())}`);
}
