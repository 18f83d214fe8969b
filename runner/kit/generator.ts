import type { Random } from "./random.ts";

/** An integer as `[min, max]` or `[min, max, default]`, or a list of words. The default is `max`, or the first word. */
export type Parameter = readonly [number, number, number?] | readonly [string, ...string[]];

export type Arguments = Readonly<Record<string, string | number>>;

type ArgumentsOf<P> = { -readonly [K in keyof P]: P[K] extends readonly string[] ? P[K][number] : number };

/** A named shape of input. Its name is the one under which generators.ts exports it. */
export interface Generator<T = unknown> {
  readonly parameters: Readonly<Record<string, Parameter>>;
  /** Throws on an unknown parameter or one out of range. Numbers may be given as text. */
  generate(random: Random, given?: Arguments): T;
  /**
   * Arguments for an input of about `size`: random ones, or `model` with its sizes capped. Parameters whose default is
   * their maximum are taken to be sizes.
   */
  sampleParameters(random: Random, size: number, model?: Arguments): Arguments;
}

export const isWords = (parameter: Parameter): parameter is readonly [string, ...string[]] =>
  typeof parameter[0] === "string";

function resolve(name: string, parameter: Parameter, given: string | number | undefined): string | number {
  if (isWords(parameter)) {
    if (given === undefined || parameter.includes(String(given))) return String(given ?? parameter[0]);
    throw new Error(`the parameter ${name} is one of ${parameter.join(", ")}, not ${given}`);
  }
  const [min, max, usual = max] = parameter;
  const value = given === "" ? Number.NaN : Number(given ?? usual);
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new Error(`the parameter ${name} is an integer from ${min} to ${max}, not ${given ?? usual}`);
}

function sampleParameter(parameter: Parameter, random: Random, size: number, full: boolean): string | number {
  if (isWords(parameter)) return random.chance(0.3) ? parameter[0] : random.pick(parameter);
  const [min, max, usual = max] = parameter;
  // The author's default is likely to be where the interesting inputs are.
  if (usual !== max) return random.pick([usual, usual, usual, min, max, ...random.ints(3, min, max)]);
  const top = Math.min(max, Math.max(min + 1, size));
  return full ? top : Math.max(random.int(min, top), random.int(min, top));
}

function capped(parameter: Parameter, value: string | number, size: number): string | number {
  if (isWords(parameter) || (parameter[2] ?? parameter[1]) !== parameter[1]) return value;
  return Math.max(parameter[0], Math.min(Number(value), size));
}

export function generator<const P extends Record<string, Parameter>, T>(
  parameters: P,
  make: (random: Random, values: ArgumentsOf<P>) => T,
): Generator<T> {
  const each = (value: (name: string, parameter: Parameter) => string | number) =>
    Object.fromEntries(Object.entries(parameters).map(([name, parameter]) => [name, value(name, parameter)]));
  return {
    parameters,
    generate(random, given = {}) {
      const unknown = Object.keys(given).find((name) => !Object.hasOwn(parameters, name));
      if (unknown)
        throw new Error(`no parameter ${unknown}; there are: ${Object.keys(parameters).join(", ") || "none"}`);
      return make(random, each((name, parameter) => resolve(name, parameter, given[name])) as ArgumentsOf<P>);
    },
    sampleParameters(random, size, model) {
      if (model) return each((name, parameter) => capped(parameter, resolve(name, parameter, model[name]), size));
      const full = random.chance(0.3);
      return each((_, parameter) => sampleParameter(parameter, random, size, full));
    },
  };
}

export function isGenerator(value: unknown): value is Generator {
  return typeof value === "object" && value !== null && "parameters" in value && "generate" in value;
}
