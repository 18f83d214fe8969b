import { DicastError } from "../base/errors.ts";
import { NotationError } from "../kit/errors.ts";
import type { HostPool } from "../problem/host/pool.ts";
import { openProblemHost } from "../problem/host/problem-host.ts";
import type { Problem } from "../problem/model.ts";
import type { Sandbox } from "../sandbox/run.ts";
import { parseNotation } from "./inputs/notation.ts";
import type { Sample } from "./inputs/workbench.ts";
import type { Setting, StressGuest } from "./stress.guest.ts";

/** Throws an error that points at the character at fault. */
export function checkNotation(text: string): void {
  try {
    parseNotation(text);
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    const before = text.slice(0, error.offset).split("\n").at(-1) ?? "";
    const after = text.slice(error.offset).split("\n")[0];
    const [left, right] = [before.slice(-60), after.slice(0, 40)].map((part) => part.replaceAll("\t", " "));
    const place = `--input, character ${error.offset + 1}`;
    throw new DicastError(`${place}: ${error.message}`, `  ${left}${right}\n  ${" ".repeat(left.length)}^`);
  }
}

/** The confined processes in which inputs are drawn and edited, and a TypeScript reference runs. */
export class Guest {
  private constructor(
    private readonly sandbox: Sandbox,
    private readonly pool: HostPool<StressGuest>,
    readonly setting: Setting,
    private readonly problem: Problem,
  ) {}

  static async open(sandbox: Sandbox, problem: Problem, notation: string | undefined): Promise<Guest> {
    const { input, generators, reference, recipes = {} } = problem.authoring ?? {};
    const presets = Object.values(recipes).flatMap((recipe) =>
      recipe.kind === "function" ? [{ name: recipe.name, args: recipe.args }] : [],
    );
    const sources = [input, generators, reference];
    const { pool, files } = await openProblemHost<StressGuest>(sandbox, problem, sources, { guest: "stress" });
    const [description, generatorsFile, referenceFile] = sources.map((source) => source && files[source]);
    return new Guest(
      sandbox,
      pool,
      { notation, presets, description, generators: generatorsFile, reference: referenceFile },
      problem,
    );
  }

  /** There is a description, so inputs can be vetted and shrunk. */
  get described(): boolean {
    return this.setting.notation !== undefined || this.setting.description !== undefined;
  }

  call<Name extends keyof StressGuest>(operation: Name, argument: Omit<Parameters<StressGuest[Name]>[0], "setting">) {
    const { authoring } = this.problem;
    const caller =
      operation === "solve"
        ? { who: "the reference", file: authoring?.reference }
        : this.setting.notation === undefined
          ? { who: "the description", file: authoring?.input }
          : { who: "--input" };
    const request = { ...argument, setting: this.setting } as Parameters<StressGuest[Name]>[0];
    return this.sandbox.slot(() => this.pool.call(operation, request, caller));
  }

  /** Asks again, with the number of results so far, until there are `count`. */
  private async gather<T>(count: number, some: (done: number) => Promise<T[]>): Promise<T[]> {
    const results: T[] = [];
    while (results.length < count) results.push(...(await some(results.length)));
    return results;
  }

  draw(seed: number, from: number, count: number): Promise<Sample[]> {
    return this.gather(count, (done) => this.call("draw", { seed, from: from + done, count: count - done }));
  }

  solve(inputs: Uint8Array[]): Promise<Uint8Array[]> {
    return this.gather(inputs.length, (done) => this.call("solve", { inputs: inputs.slice(done) }));
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
