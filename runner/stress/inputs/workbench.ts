import type { Description } from "../../kit/description.ts";
import { InputError, isInputError } from "../../kit/errors.ts";
import type { Values } from "../../kit/expression.ts";
import { type Arguments, type Generator, isWords } from "../../kit/generator.ts";
import { Random } from "../../kit/random.ts";
import { distanceOf, rewrite } from "./cells.ts";
import { leap, mutate } from "./mutate.ts";
import { dimensionsOf } from "./removal.ts";
import { LARGEST, scheduled } from "./schedule.ts";
import { type Edit, simplifications } from "./simplify.ts";

const TRIES = 30;
/** One request edits about this many bytes of input at most, so that it ends soon however large the input is. */
const BYTES_PER_REQUEST = 1_000_000;
const RANDOM = "random values";
/** An origin of its own, since a brute force that counts up to a value can answer these and no others. */
const SMALL_RANDOM = "small random values";

/** A valid input, and where it came from. */
export interface Sample {
  readonly input: Uint8Array;
  /** A generator's name, or a kind of random input. */
  readonly origin: string;
  /** Comparable only among samples of one origin. */
  readonly size: number;
  readonly args?: Arguments;
}

/** A call of a generator that makes one of the problem's tests. */
export interface Preset {
  readonly name: string;
  readonly args: Arguments;
}

interface Materials {
  readonly description?: Description;
  /** The problem's own description, when `description` is the user's. Inputs must satisfy both. */
  readonly stricter?: Description;
  readonly generators?: ReadonlyMap<string, Generator>;
  /** The setter chose these to break solutions, so half of the cases follow them, under new seeds. */
  readonly presets?: readonly Preset[];
  /** Runs a generator, and gives the text of what it made. */
  generate?(name: string, random: Random, args: Arguments): Uint8Array;
}

export interface Proposal {
  readonly input: Uint8Array;
  /** Where to go on from. */
  readonly position: number;
}

export interface ProposalRequest {
  readonly input: Uint8Array;
  readonly from: number;
  readonly count: number;
  /** Asks for random leaps with this seed, in place of the systematic steps. */
  readonly leaps?: { readonly seed: string; readonly total: number };
}

/** The result of `make`, or the reason why it is not a valid input. */
function attempt<T>(make: () => T): T | InputError {
  try {
    return make();
  } catch (error) {
    if (isInputError(error)) return error;
    throw error;
  }
}

/** Makes, edits and vets inputs. Every method is a pure function of its arguments. */
export class Workbench {
  private readonly origins: readonly string[];

  constructor(private readonly materials: Materials) {
    this.origins = [...(materials.description ? [RANDOM] : []), ...(materials.generators?.keys() ?? [])];
  }

  private get description(): Description {
    return this.materials.description as Description;
  }

  private vetted(input: Uint8Array): Uint8Array {
    this.materials.description?.validate(input);
    const refusal = attempt(() => void this.materials.stricter?.validate(input));
    if (refusal) throw new InputError(`the problem refuses it at ${refusal.message}`);
    return input;
  }

  private printed(value: unknown): Uint8Array {
    return this.vetted(Buffer.from(this.description.print(value)));
  }

  private make(origin: string, random: Random, size: number, model?: Arguments): Sample {
    const generator = this.materials.generators?.get(origin);
    if (!generator || !this.materials.generate) {
      const smallValues = size <= 1 || (size <= 100 && random.chance(0.4));
      const input = this.printed(this.description.sample(random, size, { smallValues }));
      return { input, origin: smallValues ? SMALL_RANDOM : RANDOM, size };
    }
    const args = generator.sampleParameters(random, size, model);
    return { input: this.vetted(this.materials.generate(origin, random, args)), origin, size, args };
  }

  /** Tries each origin from the one whose turn it is. A size may be too small for any valid input, so it creeps up. */
  private makeAny(turn: number, random: Random, size: number): Sample {
    let obstacle = new InputError("there is neither a description nor a generator");
    for (let tries = 0; tries < TRIES && this.origins.length > 0; tries++) {
      const origin = this.origins[(turn + Math.floor(tries / 3)) % this.origins.length];
      const made = attempt(() => this.make(origin, random, size + Math.floor(2 ** (tries / 3)) - 1));
      if ("input" in made) return made;
      obstacle = made;
    }
    throw obstacle;
  }

  /** Case number `index` of a search. */
  draw(seed: number, index: number): Sample {
    const random = new Random(seed, index);
    const { size, turn } = scheduled(index, random);
    const { presets = [] } = this.materials;
    if (presets.length === 0) return this.makeAny(turn, random, size);
    const { name, args } = random.pick(presets);
    const made = turn % 2 === 1 ? attempt(() => this.make(name, random, size, args)) : undefined;
    return made && "input" in made ? made : this.makeAny(Math.floor(turn / 2), random, size);
  }

  /** Another program's input, tidied. Throws an `InputError` if it does not fit the description. */
  admit(input: Uint8Array): Uint8Array {
    return this.printed(this.description.parse(input));
  }

  /** How much there is to read, and then how far its values are from the simplest. */
  private weigh(input: Uint8Array): [number, bigint] {
    const { block } = this.description;
    const values = this.description.parse(input) as Values;
    let bulk = dimensionsOf(block, values).reduce((sum, { length }) => sum + length, 0);
    let distance = 0n;
    rewrite(block, values, (cell) => {
      bulk++;
      distance += distanceOf(cell);
      return undefined;
    });
    return [bulk, distance];
  }

  private edited(input: Uint8Array, edit: Edit): Uint8Array {
    const values = this.description.parse(input) as Values;
    edit(values);
    return this.printed(values);
  }

  /** Valid inputs that are simpler than the given one. `next` is absent when there are no more. */
  propose({ input, from, count, leaps }: ProposalRequest): { proposals: Proposal[]; next?: number } {
    const { block } = this.description;
    const [bulk, distance] = this.weigh(input);
    const edits = leaps ? [] : [...simplifications(block, this.description.parse(input) as Values)];
    const total = leaps?.total ?? edits.length;
    const candidate = (position: number): Uint8Array => {
      if (!leaps) return this.edited(input, edits[position]);
      const random = new Random(leaps.seed, position);
      if (position % 2 === 0) return this.edited(input, (values) => leap(block, values, random));
      return this.makeAny(position >> 1, random, random.int(1, random.int(2, 10))).input;
    };
    const proposals: Proposal[] = [];
    const end = Math.min(total, from + Math.ceil(BYTES_PER_REQUEST / (input.length + 100)));
    let position = from;
    for (; position < end && proposals.length < count; position++) {
      const made = attempt(() => candidate(position));
      if (!(made instanceof Uint8Array)) continue;
      const [newBulk, newDistance] = this.weigh(made);
      if (newBulk < bulk || (newBulk === bulk && newDistance < distance && !leaps))
        proposals.push({ input: made, position });
    }
    return { proposals, next: position < total ? position : undefined };
  }

  /** As large an input as can be had: first from each generator with its defaults, then with the setter's or random arguments. */
  large(seed: number, index: number): Sample {
    const random = new Random(seed, "large", index);
    // The last tests of a problem are usually its largest.
    const presets = new Map(this.materials.presets?.toReversed().map((preset) => [JSON.stringify(preset), preset]));
    const call = [...this.origins.toReversed().map((name) => ({ name, args: {} })), ...presets.values()].at(index);
    const made = call && attempt(() => this.make(call.name, random, LARGEST, call.args));
    return made && "input" in made ? made : this.makeAny(index, random, LARGEST);
  }

  /** A neighbour of a sample: its generator with one argument changed, or its input with an edit. */
  vary(seed: number, index: number, parent: Sample): Sample | undefined {
    const random = new Random(seed, "vary", index);
    const parameters = Object.entries(this.materials.generators?.get(parent.origin)?.parameters ?? {});
    for (
      let tries = 0;
      tries < TRIES && (tries === 0 || tries * parent.input.length < 10 * BYTES_PER_REQUEST);
      tries++
    ) {
      const made = attempt((): Sample => {
        if (this.materials.description && (parameters.length === 0 || random.chance(0.5))) {
          return {
            ...parent,
            input: this.edited(parent.input, (values) => mutate(this.description.block, values, random)),
          };
        }
        const [name, range] = random.pick(parameters);
        const value = isWords(range)
          ? random.pick(range)
          : random.pick([range[0], range[1], random.int(range[0], range[1])]);
        return this.make(parent.origin, random, Infinity, { ...parent.args, [name]: value });
      });
      if ("input" in made && Buffer.compare(made.input, parent.input) !== 0) return made;
    }
    return undefined;
  }
}
