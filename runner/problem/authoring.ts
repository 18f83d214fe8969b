import { GiB } from "../base/units.ts";
import type { JuryProgram, Problem } from "./model.ts";

export const DEFAULT_JURY_LIMITS = { timeMs: 10_000, memoryBytes: GiB };

/** Tighter bounds on the names in input.ts, as problem.yaml spells them: `5`, `1..10`, `..10`. */
export type BoundTexts = Readonly<Record<string, string>>;

/** The least and the most. An open end is undefined. */
export function boundEnds(text: string): [string | undefined, string | undefined] {
  const [min, max = min] = text.split("..").map((end) => end.trim());
  return [min || undefined, max || undefined];
}

/** How one test is made. */
export type Recipe = { readonly command: string; readonly seed: string } & (
  | { readonly kind: "random"; readonly bounds: BoundTexts }
  | {
      readonly kind: "function";
      /** An export of generators.ts. */
      readonly name: string;
      readonly args: Readonly<Record<string, string>>;
    }
  /** `{seed}` in the arguments is still to be replaced. */
  | { readonly kind: "program"; readonly program: JuryProgram; readonly args: readonly string[] }
);

/** What a problem in our own format has beyond the model. Paths are absolute. */
export interface Authoring {
  readonly input?: string;
  readonly generators?: string;
  /** Only a module that exports `solve(input)`. Any other is among the problem's solutions, under its role. */
  readonly reference?: string;
  readonly brute?: string;
  /** The folder of the samples, the kept tests and the lock. */
  readonly testdata: string;
  /** For one call of a generator, validator, reference or checker. */
  readonly juryLimits: { readonly timeMs: number; readonly memoryBytes: number };
  /** By subtask, in order. */
  readonly bounds: Readonly<Record<string, BoundTexts>>;
  /** By test name, for the generated tests. */
  readonly recipes: Readonly<Record<string, Recipe>>;
  readonly source?: string;
}

/** Its solutions converse, so nothing that they print can be an answer. */
export function isConversation({ interactor, passes }: Pick<Problem, "interactor" | "passes">): boolean {
  return interactor !== undefined || (passes ?? 1) > 1;
}
