// The one path from a program and a case to a result.
import { type Content, contentSize, readContent } from "../base/content.ts";
import type { Program } from "../languages/program.ts";
import type { Case, Problem } from "../problem/model.ts";
import { discardFiles } from "../sandbox/index.ts";
import type { Command, RunFacts, RunLimits, RunRequest, Sandbox, Slot } from "../sandbox/run.ts";
import type { CaseData } from "./case-data.ts";
import { preview, shortenStderr } from "./evidence.ts";
import { threadDeathIn } from "./last-words.ts";
import type { InteractorRuling, Round } from "./referee.ts";
import type { Referees } from "./referees.ts";
import type { Evidence, TestResult } from "./result.ts";
import { type Failure, runFailure, staticMemoryFailure } from "./run-verdict.ts";

/** What every trial of a problem shares. */
export interface Court {
  readonly sandbox: Sandbox;
  readonly problem: Problem;
  readonly data: CaseData;
  readonly referees: Referees;
}

export interface TrialOptions {
  readonly signal?: AbortSignal;
  /** Return what the program wrote. */
  readonly keepOutput?: boolean;
  /** Evidence comes with failures unless this says otherwise. */
  readonly evidence?: "all" | "none";
}

export type CaseResult = TestResult & { readonly output?: Uint8Array };

export interface Tried {
  readonly result: CaseResult;
  /** Those of the last pass; absent when the program was not run. */
  readonly facts?: RunFacts;
}

interface Pass {
  readonly facts: RunFacts;
  readonly ruling: InteractorRuling;
  readonly failure?: Failure;
  readonly output?: Content;
}

const UNJUDGED: InteractorRuling = { verdict: "WA", credit: 0, message: "" };

export function resultWithoutRun(name: string, { verdict, message }: Failure): TestResult {
  return { name, verdict, credit: 0, cpuMs: null, wallMs: null, memoryBytes: null, message };
}

export function skipped(name: string): TestResult {
  return resultWithoutRun(name, { verdict: "SKIPPED", message: "" });
}

export function firstRound({ problem, data }: Court, tested: Case, slot: Slot): Round {
  const { timeMs, memoryBytes, outputBytes } = tested.limits ? { ...problem.limits, ...tested.limits } : problem.limits;
  // Time spent waiting for a core is not counted, so this margin is only for honest sleeping and for the interactor.
  const wallMs = (problem.interactor ? 3 : 2) * timeMs + 1000;
  const limits = { cpuMs: timeMs, wallMs, memoryBytes, outputBytes };
  const answer = tested.answer && data.load(tested.answer);
  return { case: tested, pass: 1, input: data.load(tested.input), answer, limits, memo: undefined, slot };
}

/** One program on the cases of one problem. */
export class Trial {
  private plain: { limits: RunLimits; command: Command } | undefined;

  constructor(
    private readonly court: Court,
    private readonly program: Program,
    private readonly options: TrialOptions,
  ) {}

  /** Queues the case's run at once, and returns the function that waits for it and judges it. */
  begin(tested: Case, slot: Slot, signal: AbortSignal | undefined): () => Promise<Tried> {
    const { problem } = this.court;
    const round = firstRound(this.court, tested, slot);
    const tooLarge = problem.countStaticMemory ? staticMemoryFailure(this.program, round.limits) : undefined;
    if (tooLarge) return async () => ({ result: resultWithoutRun(tested.name, tooLarge) });
    const running = problem.interactor ? undefined : slot.run(this.request(round, signal));
    return () => this.finish(round, signal, running);
  }

  private request({ case: tested, input, limits }: Round, signal: AbortSignal | undefined): RunRequest {
    const { io, interactor } = this.court.problem;
    const { argv, env, toolchain, readable } = this.plainCommand(limits);
    const files = interactor ? undefined : io;
    // Spelled out, because spreading the command costs a tiny test more than judging it does.
    return {
      argv: tested.args ? [...argv, ...tested.args] : argv,
      env,
      toolchain,
      readable,
      limits,
      signal,
      stdin: interactor || files?.input ? undefined : input,
      place: files?.input ? { ...tested.files, [files.input]: input } : tested.files,
      collect: files?.output ? [files.output] : undefined,
    };
  }

  private plainCommand(limits: RunLimits): Command {
    if (this.plain?.limits.memoryBytes !== limits.memoryBytes)
      this.plain = { limits, command: this.program.command(limits) };
    return this.plain.command;
  }

  private async finish(first: Round, signal: AbortSignal | undefined, running?: Promise<RunFacts>): Promise<Tried> {
    const passes: Pass[] = [];
    try {
      for (let round = first; ; ) {
        const pass = await this.play(round, signal, round === first ? running : undefined);
        passes.push(pass);
        const { nextInput, memo, verdict } = pass.ruling;
        if (pass.failure || verdict !== "AC" || !nextInput)
          return { result: this.resultOf(round, passes), facts: pass.facts };
        if (round.pass >= (this.court.problem.passes ?? 1)) {
          const message = `the checker asked for pass ${round.pass + 1}, which is more than the problem allows`;
          return { result: resultWithoutRun(round.case.name, { verdict: "JE", message }) };
        }
        round = { ...round, pass: round.pass + 1, input: nextInput, memo };
      }
    } finally {
      for (const { facts } of passes) discardFiles(facts);
    }
  }

  private async play(round: Round, signal: AbortSignal | undefined, running?: Promise<RunFacts>): Promise<Pass> {
    const { problem, referees, sandbox } = this.court;
    const failureOf = (facts: RunFacts): Failure | undefined => runFailure(facts, round.limits, this.program);
    const { interactor } = referees;
    if (interactor) {
      const { converse, decidingFailure } = await import("./conversation.ts");
      const talk = await converse(sandbox, interactor, round, {
        request: this.request(round, signal),
        listen: interactor.silent && this.options.evidence === "all",
        failed: (facts) => failureOf(facts) !== undefined,
      });
      const { facts, ruling } = talk;
      const failure = decidingFailure(talk, failureOf(facts));
      if (failure || ruling.verdict !== "AC" || !ruling.output || !problem.checker || ruling.nextInput)
        return { facts, ruling, failure };
      return { facts, ruling: { ...(await referees.check(round, ruling.output)), transcript: ruling.transcript } };
    }
    const facts = await (running ?? round.slot.run(this.request(round, signal)));
    const output = problem.io?.output ? facts.collected[problem.io.output] : facts.stdout;
    const failure = failureOf(facts) ?? (output ? undefined : noOutputFile(problem, facts));
    if (failure || !output) return { facts, ruling: UNJUDGED, failure, output };
    const ruling = await referees.check(round, output);
    const remark = ruling.verdict === "WA" ? this.remarkOn(facts) : undefined;
    return { facts, output, ruling: remark ? { ...ruling, message: `${ruling.message}; ${remark}` } : ruling };
  }

  /** What else about a run may explain its wrong answer. */
  private remarkOn(facts: RunFacts): string | undefined {
    const death = threadDeathIn(this.program.readable(facts.stderr));
    if (death) return `a thread died of ${death}`;
    const misdirected = !this.court.problem.io?.output && !printed(facts) && facts.leftFiles.length > 0;
    return misdirected ? `it wrote to ${facts.leftFiles.join(", ")}, not to standard output` : undefined;
  }

  private resultOf(round: Round, passes: readonly Pass[]): CaseResult {
    const { facts, ruling, failure, output } = passes[passes.length - 1];
    if (failure?.verdict === "SKIPPED") return skipped(round.case.name);
    const { verdict, message } = failure ?? ruling;
    const most = (figure: "cpuMs" | "wallMs" | "memoryBytes"): number | null =>
      facts[figure] === null ? null : passes.reduce((high, pass) => Math.max(high, pass.facts[figure] ?? 0), 0);
    const { evidence, keepOutput } = this.options;
    const { io, interactor } = this.court.problem;
    const hasEvidence = evidence === "all" || (evidence !== "none" && verdict !== "AC");
    return {
      name: round.case.name,
      verdict,
      credit: failure ? 0 : ruling.credit,
      cpuMs: most("cpuMs"),
      wallMs: most("wallMs"),
      memoryBytes: most("memoryBytes"),
      message: round.pass > 1 && verdict !== "AC" ? `pass ${round.pass}: ${message}` : message,
      ...(io?.output &&
        !output &&
        !interactor && { missingOutput: { printed: printed(facts), leftFiles: facts.leftFiles } }),
      ...(hasEvidence && {
        evidence: evidenceOf(
          round,
          output,
          ruling,
          shortenStderr(this.program.readable(facts.stderr)),
          facts.writtenBytes,
        ),
      }),
      ...(keepOutput && output && { output: readContent(output) }),
    };
  }
}

export function evidenceOf(
  round: Round,
  output: Content | undefined,
  ruling: InteractorRuling,
  stderr: string,
  outputBytes?: number,
): Evidence {
  const { difference, transcript } = ruling;
  return {
    input: preview(round.input),
    expected: round.answer && preview(round.answer),
    output: output && preview(output, outputBytes),
    stderr,
    difference,
    transcript,
  };
}

function printed(facts: RunFacts): boolean {
  return contentSize(facts.stdout) > 0;
}

function noOutputFile({ io }: Problem, facts: RunFacts): Failure {
  const instead =
    facts.leftFiles.length > 0
      ? `; it wrote ${facts.leftFiles.join(", ")}`
      : printed(facts)
        ? "; it printed to the screen"
        : "";
  return { verdict: "WA", message: `it did not write ${io?.output}${instead}` };
}
