import { DicastError } from "../base/errors.ts";
import type { Judge } from "../judge/judge.ts";
import type { Program, Source } from "../languages/program.ts";
import { buildJuryProgram, juryLimits } from "../problem/jury-program.ts";
import { validatorObjection } from "../problem/jury-runs.ts";
import type { Problem } from "../problem/model.ts";
import type { Sandbox } from "../sandbox/run.ts";
import { Arena, type Outcome } from "./arena.ts";
import { Guest } from "./guest.ts";
import type { Sample } from "./inputs/workbench.ts";
import { type Oracle, openOracle } from "./oracle.ts";
import type { HuntOptions } from "./request.ts";
import { openSupply, type Supply } from "./supply.ts";

/** A source that compiled. */
export interface Suspect {
  readonly path: string;
  readonly source: Source;
  readonly program: Program;
}

/** How a hunt went for one suspect. */
export interface Hunt {
  readonly cases: number;
  readonly distinct: number;
  readonly elapsedMs: number;
  /** The case that failed or, in a climb, was slowest. */
  readonly worst?: { readonly sample: Sample; readonly outcome: Outcome };
}

/** All that one call of `stress` works with. */
export interface Session {
  readonly sandbox: Sandbox;
  readonly problem: Problem;
  readonly options: HuntOptions;
  readonly seed: number;
  readonly arena: Arena;
  readonly guest: Guest;
  readonly supply: Supply;
  readonly oracle: Oracle | undefined;
}

/** Whatever is opened is added to `closers`, also when something else fails to open. */
export async function openSession(
  sandbox: Sandbox,
  problem: Problem,
  judge: Judge,
  options: HuntOptions & { readonly seed: number },
  closers: { close(): Promise<void> }[],
): Promise<Session> {
  const guest = await Guest.open(sandbox, problem, options.input);
  closers.push(guest);
  const opening = [
    openSupply(sandbox, problem, guest, options, options.seed),
    openOracle(sandbox, problem, guest, options),
  ] as const;
  for (const each of await Promise.allSettled(opening))
    if (each.status === "fulfilled" && each.value) closers.push(each.value);
  const [supply, oracle] = await Promise.all(opening);
  const arena = new Arena(judge, problem, oracle !== undefined, options.signal);
  return { sandbox, problem, options, seed: options.seed, arena, guest, supply, oracle };
}

/** Why the problem's validator programs refuse an input. Only inputs that fail are worth the trouble of asking. */
export async function objectionTo({ sandbox, problem }: Session, input: Uint8Array): Promise<string | undefined> {
  for (const { program: source, validStatus } of problem.validators) {
    const program = await buildJuryProgram(sandbox, source);
    const tool = { who: "the validator", source, program, limits: juryLimits(source) };
    const objection = await sandbox.slot((slot) => validatorObjection(slot, tool, validStatus, { stdin: input }));
    if (objection !== undefined) return objection;
  }
  return undefined;
}

/** A solution is never blamed for an input that the problem does not allow. */
export async function requireValid(session: Session, { input, origin }: Sample): Promise<void> {
  const objection = await objectionTo(session, input);
  if (objection === undefined) return;
  const maker = session.options.gen === undefined && session.options.input !== undefined ? "--input" : origin;
  throw new DicastError(`${maker} gave an input that ${session.problem.id} does not allow: ${objection}`);
}

/** Runs `work` once for each slot. After an error the others are told to stop, and are waited for. */
export async function inEverySlot(
  { sandbox }: Session,
  work: (stopped: () => boolean) => Promise<void>,
): Promise<void> {
  const errors: unknown[] = [];
  const worker = () => work(() => errors.length > 0).catch((error) => void errors.push(error));
  await Promise.all(Array.from({ length: sandbox.jobs }, worker));
  if (errors.length > 0) throw errors[0];
}

/** Whether a hunt that began at `startedAt` may start case number `index`. */
export function mayGoOn(
  { cases, durationMs }: HuntOptions,
  defaultMs: number,
  startedAt: number,
  index: number,
): boolean {
  const limitMs = durationMs ?? (cases === undefined ? defaultMs : Infinity);
  return index < (cases ?? Infinity) && performance.now() - startedAt < limitMs;
}
