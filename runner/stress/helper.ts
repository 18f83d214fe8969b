import { DicastError } from "../base/errors.ts";
import { GiB, MiB } from "../base/units.ts";
import { Judge } from "../judge/judge.ts";
import type { TestResult } from "../judge/result.ts";
import type { BuildOptions, Program, Source } from "../languages/program.ts";
import { ANY_OUTPUT } from "../problem/findings.ts";
import type { Problem } from "../problem/model.ts";
import type { Sandbox } from "../sandbox/run.ts";
import { type Job, WarmPython } from "./warm-python.ts";

/** The most that a generator or brute force is ever given for one case. */
export const PATIENCE_MS = 10_000;

const NOTHING = new Uint8Array();

export interface Outputs {
  /** Of the jobs up to the first that did not end well. */
  readonly outputs: Uint8Array[];
  readonly failure?: Pick<TestResult, "verdict" | "message" | "evidence">;
  /** That of the last job, when it ran in a process of its own. */
  readonly cpuMs?: number;
}

/** A generator or a brute force: a program whose output is wanted, and not judged. */
export class Helper {
  private warm: WarmPython | undefined;

  private constructor(
    /** For messages: `the generator gen.py`. */
    readonly title: string,
    private readonly judge: Judge,
    private readonly program: Program,
    private readonly signal: AbortSignal | undefined,
  ) {}

  /** It keeps the problem's way of reading and writing, and its graders. */
  static async open(
    sandbox: Sandbox,
    problem: Problem,
    role: string,
    { source, build }: { source: Source; build?: BuildOptions },
    signal?: AbortSignal,
  ): Promise<Helper> {
    const limits = {
      timeMs: PATIENCE_MS,
      memoryBytes: Math.max(GiB, problem.limits.memoryBytes),
      outputBytes: 256 * MiB,
    };
    const judge = new Judge(sandbox, { ...problem, limits, checker: ANY_OUTPUT, families: undefined });
    const title = `the ${role} ${source.name}`;
    const built = await judge.build(source, build);
    if (!built.ok) throw new DicastError(`${title} does not compile: ${built.message}`);
    const helper = new Helper(title, judge, built.program, signal);
    if (built.program.family === "python" && !problem.io && !problem.graders && process.platform === "linux") {
      helper.warm = new WarmPython(sandbox, built.program, { ...limits, cpuMs: PATIENCE_MS, wallMs: PATIENCE_MS });
    }
    return helper;
  }

  /** Each job in a process of its own, started in the ordinary way. */
  async runCold(jobs: readonly Job[], timeMs = PATIENCE_MS): Promise<Outputs> {
    const cases = jobs.map(({ input = NOTHING, args }) => ({ name: "case", input, args, limits: { timeMs } }));
    const options = { signal: this.signal, stopAtFailure: true, keepOutput: true, confirm: false } as const;
    const results = await this.judge.run(this.program, cases, options);
    this.signal?.throwIfAborted();
    const failure = results.find(({ verdict }) => verdict !== "AC");
    const passed = failure ? results.slice(0, results.indexOf(failure)) : results;
    const last = passed.at(-1);
    return { outputs: passed.map(({ output }) => output ?? NOTHING), failure, cpuMs: last?.cpuMs ?? last?.wallMs ?? 0 };
  }

  async run(jobs: readonly Job[], timeMs = PATIENCE_MS): Promise<Outputs> {
    if (!this.warm) return this.runCold(jobs, timeMs);
    const { outputs, timedOut } = await this.warm.run(jobs, timeMs);
    if (outputs.length === jobs.length) return { outputs };
    if (timedOut) return { outputs, failure: { verdict: "TLE", message: "it ran out of time" } };
    // Only an ordinary run says for certain that the program is at fault, and how.
    const rest = await this.runCold(jobs.slice(outputs.length), timeMs);
    if (rest.outputs.length > 0) await this.stayCold();
    return { outputs: [...outputs, ...rest.outputs], failure: rest.failure };
  }

  /** For a program that turns out to behave differently in a warm interpreter. */
  async stayCold(): Promise<void> {
    const { warm } = this;
    this.warm = undefined;
    await warm?.close();
  }

  async close(): Promise<void> {
    await Promise.all([this.stayCold(), this.judge.close()]);
  }

  /** The error that names this program, and not the solution, as the one at fault. */
  fault({ failure }: Outputs, occasion: string): DicastError {
    const said = failure?.evidence?.stderr.trim().split("\n").slice(-6).join("\n");
    return new DicastError(
      `${this.title} failed (${failure?.verdict}: ${failure?.message}) ${occasion}`,
      said || undefined,
    );
  }
}
