/** Tighter bounds on the names in input.ts, as problem.yaml spells them: `5`, `1..10`, `..10`. */
export type BoundTexts = Readonly<Record<string, string>>;

/** How one test is made. */
export type Recipe = { readonly command: string; readonly seed: string } & (
  | { readonly kind: "random"; readonly bounds: BoundTexts }
  | {
      readonly kind: "function";
      /** An export of generators.ts. */
      readonly name: string;
      readonly args: Readonly<Record<string, string | number | boolean>>;
    }
  /** `{seed}` in the arguments is still to be replaced. */
  | { readonly kind: "program"; readonly path: string; readonly args: readonly string[] }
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
