// Inputs are made and edited here, confined, because a problem's conditions and generators are its own code.
import { descriptionIn } from "../problem/host/described.ts";
import { generatorsIn, making, objectionTo, printed } from "../problem/host/making.ts";
import { Misuse } from "../problem/host/modules.ts";
import { blame, serve } from "../problem/host/serve.ts";
import { parseNotation } from "./inputs/notation.ts";
import { type Preset, type ProposalRequest, type Sample, Workbench } from "./inputs/workbench.ts";

/** The same in every call. */
export interface Setting {
  readonly notation?: string;
  readonly presets: readonly Preset[];
  /** Bundled files. */
  readonly description?: string;
  readonly generators?: string;
  readonly reference?: string;
}

type Call<Argument> = { readonly setting: Setting } & Argument;

let workbench: Workbench | undefined;

function open(setting: Setting): Workbench {
  const own = setting.description === undefined ? undefined : descriptionIn(setting.description);
  if (setting.notation !== undefined)
    return new Workbench({ description: parseNotation(setting.notation), stricter: own });
  const generators = generatorsIn(setting.generators);
  return new Workbench({
    description: own,
    generators,
    presets: setting.presets.filter(({ name }) => generators.has(name)),
    generate(name, random, args) {
      blame(`generator ${name}`);
      const input = printed(setting, generators.get(name)?.generate(random, args));
      blame("the description");
      return input;
    },
  });
}

function using<T>(setting: Setting, work: (workbench: Workbench) => T): T {
  let result: T | undefined;
  const objection = objectionTo(() => {
    workbench ??= open(setting);
    result = work(workbench);
  });
  if (objection !== undefined) throw new Misuse(`gave no valid input: ${objection}`);
  return result as T;
}

const operations = {
  draw: ({ setting, seed, from, count }: Call<{ seed: number; from: number; count: number }>) =>
    using(setting, (bench) => Array.from({ length: count }, (_, at) => bench.draw(seed, from + at))),

  /** For each input, its tidied text, or why it does not fit. */
  admit: ({ setting, inputs }: Call<{ inputs: Uint8Array[] }>) =>
    using(setting, (bench) =>
      inputs.map((input) => {
        let tidied = input;
        return (
          objectionTo(() => {
            tidied = bench.admit(input);
          }) ?? tidied
        );
      }),
    ),

  propose: ({ setting, ...request }: Call<ProposalRequest>) => using(setting, (bench) => bench.propose(request)),

  large: ({ setting, seed, index, parent }: Call<{ seed: number; index: number; parent?: Sample }>) =>
    using(setting, (bench) => (parent && bench.vary(seed, index, parent)) ?? bench.large(seed, index)),

  async solve({ setting, inputs }: Call<{ inputs: Uint8Array[] }>) {
    const answers: Uint8Array[] = [];
    const { description, reference } = setting;
    for (const input of inputs) answers.push(await making.solve({ description, solution: reference as string, input }));
    return answers;
  },
};

export type StressGuest = typeof operations;

void serve(operations);
