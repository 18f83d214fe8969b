// Where a search's inputs come from: the description and named generators, or generator programs.
import { existsSync } from "node:fs";
import { DicastError } from "../base/errors.ts";
import { jurySource } from "../problem/jury-program.ts";
import { testBytes } from "../problem/jury-runs.ts";
import { looseProblem } from "../problem/loose.ts";
import type { JuryProgram, Problem } from "../problem/model.ts";
import { SEED_MARK } from "../problem/native/recipe.ts";
import type { Sandbox } from "../sandbox/run.ts";
import type { Guest } from "./guest.ts";
import { Helper } from "./helper.ts";
import type { Sample } from "./inputs/workbench.ts";
import type { HuntOptions } from "./request.ts";

/** Seeds fit an int in every language. */
export const SEEDS = 2 ** 31;

export interface Supply {
  /** Cases `from` onwards. Each depends only on the seed and its number. */
  draw(from: number, count: number): Promise<Sample[]>;
  /** Case `index` of a climb towards slow inputs: a neighbour of `parent` where one can be made. */
  large(index: number, parent?: Sample): Promise<Sample>;
  /** What the user should know, given how a search went. */
  notes(cases: number, distinct: number): string[];
  close(): Promise<void>;
}

interface Command {
  readonly helper: Helper;
  readonly args: readonly string[];
}

function described(guest: Guest, seed: number): Supply {
  return {
    draw: (from, count) => guest.draw(seed, from, count),
    large: (index, parent) => guest.call("large", { seed, index, parent }),
    notes: () => [],
    close: async () => {},
  };
}

async function programs(commands: readonly Command[], problem: Problem, guest: Guest, seed: number): Promise<Supply> {
  const argsOf = (index: number) =>
    commands[index % commands.length].args.map((arg) => arg.replaceAll(SEED_MARK, String((seed + index) % SEEDS)));

  async function generate({ helper }: Command, indices: number[]): Promise<Sample[]> {
    const made = await helper.run(indices.map((index) => ({ args: argsOf(index) })));
    if (made.failure) throw helper.fault(made, `with the arguments ${argsOf(indices[made.outputs.length]).join(" ")}`);
    const inputs = made.outputs.map((output) => testBytes(problem, output));
    const vetted = guest.setting.description === undefined ? inputs : await guest.call("admit", { inputs });
    return vetted.map((input, at) => {
      const args = argsOf(indices[at]).join(" ");
      if (typeof input === "string")
        throw new DicastError(`${helper.title} made an invalid input with the arguments ${args}: ${input}`);
      return { input, origin: helper.title, size: input.length, args: { arguments: args } };
    });
  }

  async function draw(from: number, count: number): Promise<Sample[]> {
    const samples: Sample[] = [];
    const all = Array.from({ length: count }, (_, at) => from + at);
    for (const [turn, command] of commands.entries()) {
      const indices = all.filter((index) => index % commands.length === turn);
      const made = indices.length > 0 ? await generate(command, indices) : [];
      for (const [at, index] of indices.entries()) samples[index - from] = made[at];
    }
    return samples;
  }

  const [{ helper }] = commands;
  const first = [{ args: argsOf(0) }];
  const [cold, again] = await Promise.all([helper.runCold(first), helper.run(first)]);
  if (cold.failure) throw helper.fault(cold, `with the arguments ${argsOf(0).join(" ")}`);
  const same = (output: Uint8Array | undefined) =>
    output !== undefined && Buffer.compare(cold.outputs[0], output) === 0;
  const repeatable = same(again.outputs[0]) || same((await helper.runCold(first)).outputs[0]);
  if (repeatable && !same(again.outputs[0])) await helper.stayCold();

  return {
    draw,
    async large(index, parent) {
      // Only the problem's own description is sure to keep an edited input valid.
      const edit = parent && index % 2 === 0 && guest.setting.description !== undefined;
      return edit ? guest.call("large", { seed, index, parent }) : (await draw(index, 1))[0];
    },
    notes(cases, distinct) {
      const advice = "Seed it from its last argument, or from where you write {seed}.";
      if (!repeatable)
        return [
          `${helper.title} ignores its seed: the same one gave two inputs, so --seed cannot repeat this search. ${advice}`,
        ];
      const stuck = cases >= 5 && distinct <= Math.max(1, Math.min(cases / 50, 15));
      return stuck
        ? [`${helper.title} seems to ignore its seed: ${cases} cases held only ${distinct} distinct. ${advice}`]
        : [];
    },
    async close() {
      await Promise.all([...new Set(commands.map((command) => command.helper))].map((each) => each.close()));
    },
  };
}

/** The words of `--gen`, with quotes as in a shell and nothing else of one. */
function generatorCommand(text: string, options: HuntOptions): { program: JuryProgram; args: string[] } {
  const words = existsSync(text) ? [text] : (text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []);
  const [path, ...args] = words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  if (path === undefined || (!existsSync(path) && args.some((arg) => /\.\w+$/.test(arg) && existsSync(arg)))) {
    throw new DicastError(
      "--gen starts with the generator's source file, which dicast compiles and runs",
      "For example: --gen 'gen.py {seed}'",
    );
  }
  const program = { path, includeFolders: options.includeFolders };
  return { program, args: args.some((arg) => arg.includes(SEED_MARK)) ? args : [...args, SEED_MARK] };
}

export async function openSupply(
  sandbox: Sandbox,
  problem: Problem,
  guest: Guest,
  options: HuntOptions,
  seed: number,
): Promise<Supply> {
  if (options.gen === undefined && (guest.described || guest.setting.generators)) return described(guest, seed);
  const recipes = Object.values(problem.authoring?.recipes ?? {}).flatMap((recipe) =>
    recipe.kind === "program" && recipe.args.some((arg) => arg.includes(SEED_MARK)) ? [recipe] : [],
  );
  const wanted = options.gen === undefined ? recipes : [generatorCommand(options.gen, options)];
  if (wanted.length === 0) {
    throw new DicastError(
      problem.format === "loose"
        ? "there is nothing to make inputs from"
        : `${problem.id} has nothing to make inputs from`,
      "Describe them, as in --input 'n:1..8; a[n]:-5..5', or give a generator with --gen 'gen.py {seed}'.",
    );
  }
  const helpers = new Map<string, Helper>();
  for (const { program } of wanted.filter(
    (each, at) => wanted.findIndex((other) => other.program.path === each.program.path) === at,
  )) {
    const source = jurySource(program);
    // Under ONLINE_JUDGE, testlib.h behaves as on one particular site.
    const built = { ...source, build: { ...source.build, onlineJudge: false } };
    helpers.set(
      program.path,
      await Helper.open(sandbox, looseProblem(problem.folder, []), "generator", built, options.signal),
    );
  }
  const commands = wanted.map(({ program, args }) => ({ helper: helpers.get(program.path) as Helper, args }));
  return programs(commands, problem, guest, seed);
}
