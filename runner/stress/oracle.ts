// Where the right answers come from, and how a brute force that cannot keep up is backed away from.

import { DicastError } from "../base/errors.ts";
import { decodeText } from "../base/text.ts";
import type { Verdict } from "../base/verdict.ts";
import { readSource } from "../languages/source.ts";
import { isConversation } from "../problem/authoring.ts";
import { solutionSource } from "../problem/jury-runs.ts";
import type { DeclaredSolution, Problem } from "../problem/model.ts";
import type { Sandbox } from "../sandbox/run.ts";
import type { Guest } from "./guest.ts";
import { Helper, type Outputs, PATIENCE_MS } from "./helper.ts";
import type { Sample } from "./inputs/workbench.ts";
import type { HuntOptions } from "./request.ts";

/** A brute force may take this long on a case, plus a few times what it took on the first. */
const BASE_PATIENCE_MS = 250;
/** On an input this small, a crash is a bug in the brute force and not a want of room. */
const SMALL_BYTES = 200;

/** Undefined where none could be had. */
type Answers = (Uint8Array | undefined)[];

export interface Oracle {
  /** The first call must have ended before another is made. */
  searching(samples: readonly Sample[]): Promise<Answers>;
  /** For inputs that are no larger than one that it has answered. */
  shrinking(inputs: Uint8Array[]): Promise<Answers>;
  /** One answer, with no short cut and with all the patience there is. */
  certain(input: Uint8Array, earlier?: Uint8Array): Promise<Uint8Array | undefined>;
  notes(): string[];
  close(): Promise<void>;
}

function inGuest(guest: Guest): Oracle {
  const solve = (inputs: Uint8Array[]) => guest.solve(inputs);
  return {
    searching: (samples) => solve(samples.map(({ input }) => input)),
    shrinking: solve,
    certain: async (input, earlier) => earlier ?? (await solve([input]))[0],
    notes: () => [],
    close: async () => {},
  };
}

class ProgramOracle implements Oracle {
  private patienceMs: number | undefined;
  private firstSize = 0;
  /** The largest size that is still worth asking about, by origin. */
  private readonly ceilings = new Map<string, number>();
  private unanswered = 0;
  private crash: string | undefined;

  constructor(private readonly helper: Helper) {}

  private fault(run: Outputs, input: Uint8Array): DicastError {
    const text = decodeText(input.subarray(0, 2 * SMALL_BYTES)).trimEnd();
    return this.helper.fault(run, `on this input:\n${text}${input.length > 2 * SMALL_BYTES ? "\n..." : ""}`);
  }

  async searching(samples: readonly Sample[]): Promise<Answers> {
    if (this.patienceMs === undefined) {
      const run = await this.helper.runCold([{ input: samples[0].input }]);
      if (run.failure) throw this.fault(run, samples[0].input);
      this.patienceMs = Math.min(PATIENCE_MS, Math.round(BASE_PATIENCE_MS + 4 * (run.cpuMs ?? 0)));
      this.firstSize = samples[0].size;
    }
    const answers = new Map<Sample, Uint8Array>();
    const feasible = ({ origin, size }: Sample) => size <= (this.ceilings.get(origin) ?? Infinity);
    for (let waiting = samples.filter(feasible); waiting.length > 0; ) {
      const run = await this.helper.run(
        waiting.map(({ input }) => ({ input })),
        this.patienceMs,
      );
      for (const [at, output] of run.outputs.entries()) answers.set(waiting[at], output);
      if (!run.failure) break;
      const { input, origin, size } = waiting[run.outputs.length];
      if (!["TLE", "MLE"].includes(run.failure.verdict)) {
        if (input.length <= SMALL_BYTES || run.failure.verdict === "JE") throw this.fault(run, input);
        this.crash ??= run.failure.message;
      }
      this.ceilings.set(origin, Math.max(this.firstSize, Math.min(size - 1, this.ceilings.get(origin) ?? Infinity)));
      waiting = waiting.slice(run.outputs.length + 1).filter(feasible);
    }
    this.unanswered += samples.length - answers.size;
    return samples.map((sample) => answers.get(sample));
  }

  async shrinking(inputs: Uint8Array[]): Promise<Answers> {
    const answers: Answers = [];
    while (answers.length < inputs.length) {
      const run = await this.helper.run(
        inputs.slice(answers.length).map((input) => ({ input })),
        this.patienceMs,
      );
      answers.push(...run.outputs, ...(run.failure ? [undefined] : []));
    }
    return answers;
  }

  async certain(input: Uint8Array, earlier?: Uint8Array): Promise<Uint8Array | undefined> {
    const [answer] = (await this.helper.runCold([{ input }])).outputs;
    if (earlier && (!answer || Buffer.compare(answer, earlier) !== 0)) await this.helper.stayCold();
    return answer;
  }

  notes(): string[] {
    if (this.unanswered === 0) return [];
    const trouble = this.crash ? `failed (${this.crash})` : "was too slow or ran out of memory";
    return [
      `${this.helper.title} ${trouble} on large inputs, so ${this.unanswered} of those were checked only for crashes and limits.`,
    ];
  }

  close(): Promise<void> {
    return this.helper.close();
  }
}

/** Declared to pass every test. In an ICPC package that allows a checker's partial credit. */
function isAccepted({ expected }: DeclaredSolution): boolean {
  const passing = (verdicts: readonly Verdict[] = ["WA"]) => verdicts.every((each) => each === "AC" || each === "PA");
  return (
    expected.some(({ tests, permitted, verdict }) => !tests && (passing(permitted) || passing(verdict))) &&
    expected.every(({ score, required }) => score === undefined && !required?.includes("PA"))
  );
}

/** The problem's reference, or else the first of its accepted solutions that can be built here, C and C++ first. */
async function openReference(
  sandbox: Sandbox,
  problem: Problem,
  signal: AbortSignal | undefined,
): Promise<Helper | undefined> {
  const declared = problem.solutions.filter(({ role }) => role === "reference");
  const rank = ({ path }: DeclaredSolution) => (/\.(c|cc|cpp|cxx)$/.test(path) ? 0 : 1);
  const candidates =
    declared.length > 0 ? declared : problem.solutions.filter(isAccepted).sort((a, b) => rank(a) - rank(b));
  for (const candidate of candidates) {
    try {
      return await Helper.open(sandbox, problem, "reference", solutionSource(problem, candidate), signal);
    } catch (error) {
      if (!(error instanceof DicastError) || candidate === candidates.at(-1)) throw error;
    }
  }
  return undefined;
}

/** Undefined when there is nothing to give answers, or no use for them. */
export async function openOracle(
  sandbox: Sandbox,
  problem: Problem,
  guest: Guest,
  options: HuntOptions,
): Promise<Oracle | undefined> {
  const { against, includeFolders, signal } = options;
  if (isConversation(problem)) {
    if (against !== undefined)
      throw new DicastError(`${problem.id} judges a conversation, so --against has no answers to give`);
    return undefined;
  }
  if (against !== undefined) {
    return new ProgramOracle(
      await Helper.open(
        sandbox,
        problem,
        "brute force",
        { source: readSource(against), build: { includeFolders } },
        signal,
      ),
    );
  }
  if (guest.setting.reference !== undefined) return inGuest(guest);
  const reference = await openReference(sandbox, problem, signal);
  return reference && new ProgramOracle(reference);
}
