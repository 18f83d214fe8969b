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

const BATCH_MS = 200;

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

function onBench<T>(setting: Setting, work: (workbench: Workbench) => T): T {
  let result: T | undefined;
  const objection = objectionTo(() => {
    workbench ??= open(setting);
    result = work(workbench);
  });
  if (objection !== undefined) throw new Misuse(`gives no valid input: ${objection}`);
  return result as T;
}

/** The first results, as many as come quickly. A call has one time limit, which a long batch must not use up. */
async function several<T>(count: number, work: (at: number) => T | Promise<T>): Promise<T[]> {
  const deadline = performance.now() + BATCH_MS;
  const results: T[] = [];
  do results.push(await work(results.length));
  while (results.length < count && performance.now() < deadline);
  return results;
}

const operations = {
  draw: ({ setting, seed, from, count }: Call<{ seed: number; from: number; count: number }>) =>
    several(count, (at) => onBench(setting, (bench) => bench.draw(seed, from + at))),

  /** For each input, its tidied text, or why it does not fit. */
  admit: ({ setting, inputs }: Call<{ inputs: Uint8Array[] }>) =>
    onBench(setting, (bench) =>
      inputs.map((input) => {
        let tidied = input;
        return (
          objectionTo(() => {
            tidied = bench.admit(input);
          }) ?? tidied
        );
      }),
    ),

  propose: ({ setting, ...request }: Call<ProposalRequest>) => onBench(setting, (bench) => bench.propose(request)),

  large: ({ setting, seed, index, parent }: Call<{ seed: number; index: number; parent?: Sample }>) =>
    onBench(setting, (bench) => (parent && bench.vary(seed, index, parent)) ?? bench.large(seed, index)),

  solve: ({ setting: { description, reference }, inputs }: Call<{ inputs: Uint8Array[] }>) =>
    several(inputs.length, (at) => making.solve({ description, solution: reference as string, input: inputs[at] })),
};

export type StressGuest = typeof operations;

void serve(operations);
