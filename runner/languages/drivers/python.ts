// Python. Its `site` module is a quarter of the interpreter's start, and far more where installed packages hook into it.
// All that it gives a program is those packages and a few built-in names, so one that can use neither starts without it.
import type { Job, Recipe } from "../job.ts";
import { launchByTable, plainRecipe } from "./plain.ts";

/** None of these imports a module that it is given the name of. */
const PLAIN_MODULES = new Set(
  `array bisect cmath collections collections.abc copy dataclasses datetime decimal enum fractions functools heapq io itertools json math
   operator os queue random re statistics string sys threading time typing`.split(/\s+/),
);
const IMPORT_LINE = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+import\b|import[ \t]+([\w, \t]+)(?=[;#]|$))/gm;
/** Any other import, a name from `site`, a way of reaching one indirectly, or a part of `sys` that `site` may change. */
const MAY_NEED_SITE = [
  /\bimport\b|__import__|builtins|\.abc\b|coding[:=](?![ \t]*utf-?8)/,
  /(?<![\w.])(?:exit|quit|help|copyright|credits|license|eval|exec|compile|breakpoint)\b/,
  /\bsys\b(?!\.(?:std(?:in|out|err)|exit|argv|maxsize|[sg]etrecursionlimit|set_int_max_str_digits)\b)/,
];

function isPlain(imported: string): boolean {
  const [name, ...alias] = imported.trim().split(/\s+/);
  // Under another name, sys could not be followed.
  return PLAIN_MODULES.has(name) && (name !== "sys" || alias.length === 0);
}

/** Errs towards true: a word counts even in a comment or a string. */
export function mayNeedSite(source: Uint8Array): boolean {
  const rest = Buffer.from(source)
    .toString()
    .normalize("NFKC")
    .replace(IMPORT_LINE, (line, from?: string, names?: string) =>
      (from ?? names ?? "").split(",").every(isPlain) ? "" : line,
    );
  return MAY_NEED_SITE.some((pattern) => pattern.test(rest));
}

export function pythonRecipe(job: Job): Recipe {
  const recipe = plainRecipe(job);
  const skipSite = Object.values(recipe.files).some(mayNeedSite) ? [] : ["-S"];
  const main = job.options.entry ?? recipe.source;
  return { ...recipe, launch: async (folder) => launchByTable(job, folder, main, { skipSite }) };
}
