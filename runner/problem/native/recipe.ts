import { extname } from "node:path";
import { type BoundTexts, boundEnds, type Recipe } from "../authoring.ts";
import type { Manifest } from "./manifest.ts";

export const SEED_MARK = "{seed}";

/** Words, of which a part in quotes may hold spaces. */
function splitWords(command: string): string[] {
  const words = command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

/** An end that a command leaves open is still the subtask's. */
function within(bounds: BoundTexts, [name, text]: readonly [string, string]): [string, string] {
  const [[min, max], [outerMin, outerMax]] = [text, bounds[name] ?? ".."].map(boundEnds);
  return [name, `${min ?? outerMin ?? ""}..${max ?? outerMax ?? ""}`];
}

/** `bounds` are those of the subtask that lists the command. */
export function parseRecipe(manifest: Manifest, key: string, command: string, bounds: BoundTexts): Recipe {
  const [head, ...rest] = splitWords(command);
  const common = { command, seed: [head, ...rest].join(" ") };
  if (extname(head) !== "" || head.includes("/")) {
    return { ...common, kind: "program", program: manifest.program(manifest.required(key, head)), args: rest };
  }
  const pairs = rest.map((word) => {
    const [, name, value] = /^([A-Za-z_][\w.]*)=(.*)$/s.exec(word) ?? [];
    if (name === undefined) throw manifest.fault(key, `"${word}" in "${command}" is not of the form name=value`);
    return [name, value] as const;
  });
  const source = head === "random" ? "input.ts" : "generators.ts";
  if (!manifest.optional(source)) throw manifest.fault(key, `"${head}" needs ${source}, and there is none`);
  if (head !== "random") return { ...common, kind: "function", name: head, args: Object.fromEntries(pairs) };
  const narrowed = Object.fromEntries(pairs.map((pair) => within(bounds, pair)));
  return { ...common, kind: "random", bounds: { ...bounds, ...narrowed } };
}
