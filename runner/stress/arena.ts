import { DicastError } from "../base/errors.ts";
import { decodeText } from "../base/text.ts";
import type { Judge } from "../judge/judge.ts";
import type { TestResult } from "../judge/result.ts";
import type { Program } from "../languages/program.ts";
import { ANY_OUTPUT } from "../problem/findings.ts";
import type { Case, Limits, Problem } from "../problem/model.ts";

/** An input to run a solution on. */
export interface Trial {
  readonly input: Uint8Array;
  readonly answer?: Uint8Array;
}

/** A trial, and what the judge made of a solution on it. */
export interface Outcome extends Trial {
  readonly result: TestResult & { readonly output?: Uint8Array };
}

export interface RunOptions {
  readonly limits?: Partial<Limits>;
  /** False to take a doubtful TLE at its word. */
  readonly confirm?: false;
  readonly evidence?: "all";
}

/** The judge, as stress testing uses it. */
export class Arena {
  /** Outputs can be judged even where there is no answer. */
  readonly checksAlone: boolean;

  constructor(
    readonly judge: Judge,
    problem: Problem,
    hasOracle: boolean,
    private readonly signal: AbortSignal | undefined,
  ) {
    const custom = problem.checker !== undefined && problem.checker.kind !== "builtin";
    this.checksAlone =
      problem.interactor !== undefined || (custom && !hasOracle && !problem.tests.some((test) => test.answer));
  }

  /** The outcomes up to and including the first failure. A fault of the judge's is thrown, as it is no finding. */
  async run(program: Program, trials: readonly Trial[], { limits, ...options }: RunOptions = {}): Promise<Outcome[]> {
    const cases = trials.map(({ input, answer }): Case => {
      const checker = answer || this.checksAlone ? undefined : ANY_OUTPUT;
      return { name: "case", input, answer, checker, limits, sample: true };
    });
    const results = await this.judge.run(program, cases, {
      ...options,
      signal: this.signal,
      stopAtFailure: true,
      keepOutput: true,
    });
    this.signal?.throwIfAborted();
    const failed = results.findIndex(({ verdict }) => verdict !== "AC");
    if (results[failed]?.verdict === "JE") {
      const input = decodeText(trials[failed].input.subarray(0, 400)).trimEnd();
      throw new DicastError(`a case could not be judged: ${results[failed].message}`, `The input was:\n${input}`);
    }
    const ran = failed < 0 ? results : results.slice(0, failed + 1);
    return ran.map((result, at) => ({ input: trials[at].input, answer: trials[at].answer, result }));
  }

  /** The first failure that `counts`. */
  async firstFailure(
    program: Program,
    trials: readonly Trial[],
    counts: (outcome: Outcome) => boolean | Promise<boolean> = () => true,
    options?: RunOptions,
  ): Promise<(Outcome & { readonly at: number }) | undefined> {
    for (let done = 0; done < trials.length; ) {
      const outcomes = await this.run(program, trials.slice(done), options);
      const last = outcomes[outcomes.length - 1];
      done += outcomes.length;
      if (last.result.verdict !== "AC" && (await counts(last))) return { ...last, at: done - 1 };
    }
    return undefined;
  }
}
