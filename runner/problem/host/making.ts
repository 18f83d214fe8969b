// What the problem's guest does to make and examine tests.
import { didYouMean } from "../../base/suggest.ts";
import { isInputError } from "../../kit/errors.ts";
import { type Generator, isGenerator } from "../../kit/generator.ts";
import type { Output } from "../../kit/judging.ts";
import { Random } from "../../kit/random.ts";
import type { BoundTexts, Recipe } from "../authoring.ts";
import { descriptionIn, parsedInput } from "./described.ts";
import { exportedFunction, loadModule, Misuse } from "./modules.ts";
import { outputBytes } from "./output.ts";

/** Bundled files. */
export interface Modules {
  readonly description?: string;
  readonly generators?: string;
}

export function generatorsIn(module: string | undefined): Map<string, Generator> {
  const exported = Object.entries(module === undefined ? {} : loadModule(module));
  return new Map(exported.filter((entry): entry is [string, Generator] => isGenerator(entry[1])));
}

export function printed({ description }: Modules, value: unknown): Uint8Array {
  const isText = typeof value === "string" || value instanceof Uint8Array;
  if (isText || description === undefined) return outputBytes(value as Output);
  if (typeof value !== "object" || value === null) throw new Misuse(`returned ${value}, not an input`);
  return Buffer.from(descriptionIn(description).print(value));
}

/** The message of an invalid input. Any other error is a fault in the author's code. */
export function objectionTo(work: () => unknown): string | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    if (isInputError(error)) return error.message;
    throw error;
  }
}

export const making = {
  generate({ recipe, ...modules }: Modules & { recipe: Exclude<Recipe, { kind: "program" }> }): Uint8Array {
    const random = new Random(recipe.seed);
    if (recipe.kind === "random") {
      let value: unknown;
      const objection = objectionTo(() => {
        value = descriptionIn(modules.description as string, recipe.bounds).random(random);
      });
      if (objection !== undefined) throw new Misuse(`finds no input within the bounds: ${objection}`);
      return printed(modules, value);
    }
    const generators = generatorsIn(modules.generators);
    const generator = generators.get(recipe.name);
    if (generator) return printed(modules, generator.generate(random, recipe.args));
    const advice = didYouMean(recipe.name, [...generators.keys()]) ?? "Export what generator() returns, by that name.";
    throw new Misuse(`does not exist. ${advice}`);
  },

  /** A small valid input, by turns from the description and from each generator. Undefined when the draw fails. */
  sample({
    index,
    size,
    bounds,
    ...modules
  }: Modules & { description: string; index: number; size: number; bounds: BoundTexts }) {
    const random = new Random("sample", index);
    const description = descriptionIn(modules.description, bounds);
    const generators = [...generatorsIn(modules.generators).values()];
    const generator = index % 2 === 1 ? generators[(index >> 1) % generators.length] : undefined;
    let input: Uint8Array = new Uint8Array();
    const objection = objectionTo(() => {
      const value = generator?.generate(random, generator.sampleParameters(random, size));
      input = printed(modules, value ?? description.sample(random, size));
      description.validate(input);
    });
    return objection === undefined ? input : undefined;
  },

  validate({ description, input, bounds }: { description: string; input: Uint8Array; bounds: BoundTexts }) {
    return objectionTo(() => descriptionIn(description, bounds).validate(input));
  },

  reach({ description, input, bounds }: { description: string; input: Uint8Array; bounds: BoundTexts[] }) {
    const value = parsedInput(description, input);
    return bounds.map((each) => {
      const narrowed = descriptionIn(description, each);
      const reached = narrowed.reached(value);
      return new Map(narrowed.bounds().map((bound) => [bound, reached.includes(bound)]));
    });
  },

  async solve({ description, solution, input }: Modules & { solution: string; input: Uint8Array }) {
    const solve = exportedFunction<(input: unknown) => Output | Promise<Output>>(loadModule(solution), "solve");
    return outputBytes(await solve(parsedInput(description, input)));
  },
};
