import { randomInt } from "node:crypto";
import pLimit from "p-limit";
import { DicastError, errorCode } from "../base/errors.ts";
import { decodeText } from "../base/text.ts";
import { Judge } from "../judge/judge.ts";
import { readSource } from "../languages/source.ts";
import { saveFinding } from "../problem/findings.ts";
import type { Problem } from "../problem/model.ts";
import { isWritable } from "../problem/native/locate.ts";
import type { Sandbox } from "../sandbox/run.ts";
import type { Outcome } from "./arena.ts";
import { checkNotation } from "./guest.ts";
import { keepKillers } from "./keep.ts";
import { minimise } from "./minimise.ts";
import type { HuntOptions, StressResult } from "./request.ts";
import { buildSanitized, runSanitized } from "./sanitize.ts";
import { search } from "./search.ts";
import { type Hunt, openSession, type Session, type Suspect } from "./session.ts";
import { climb } from "./slow.ts";
import { SEEDS } from "./supply.ts";

function checkRequest(problem: Problem, { input, keep, seed, cases }: HuntOptions): void {
  if (input !== undefined) checkNotation(input);
  if (problem.outputOnly)
    throw new DicastError(`${problem.id} takes outputs, not a program, so there is nothing to stress`);
  if (keep && !(problem.authoring && isWritable(problem.authoring.testdata))) {
    throw new DicastError("--keep needs a problem in dicast's own format, in a folder that you can write to");
  }
  if (seed !== undefined && !(Number.isInteger(seed) && seed >= 0 && seed < SEEDS)) {
    throw new DicastError(`the seed is a whole number from 0 to ${SEEDS - 1}`);
  }
  if (cases !== undefined && !(Number.isSafeInteger(cases) && cases > 0)) {
    throw new DicastError("the number of cases is a whole number, 1 or more");
  }
}

function shown({ input, answer, result }: Outcome): Partial<StressResult> {
  const { verdict, message, cpuMs, evidence, output } = result;
  const texts = {
    input: decodeText(input),
    expected: answer ? decodeText(answer) : null,
    output: output ? decodeText(output) : "",
  };
  return { verdict, message, ...texts, cpuMs, evidence };
}

/** A folder that cannot be written to is no reason to withhold the finding. */
function save({ problem, options }: Session, { path }: Suspect, { input, answer }: Outcome, notes: string[]) {
  try {
    return options.save === false ? undefined : saveFinding(problem, path, input, answer);
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    notes.push(`The finding could not be saved beside the source: ${(error as Error).message}`);
    return undefined;
  }
}

/** Shrinks, explains and saves what a hunt came upon. */
async function conclude(
  session: Session,
  suspect: Suspect,
  hunt: Hunt,
): Promise<{ result: StressResult; finding?: Outcome }> {
  const { options, oracle, arena, supply, seed } = session;
  const { worst, ...tally } = hunt;
  const notes = [...supply.notes(hunt.cases, hunt.distinct), ...(oracle?.notes() ?? [])];
  const result = {
    source: suspect.path,
    found: false,
    timeLimitMs: session.problem.limits.timeMs,
    ...tally,
    elapsedMs: Math.round(hunt.elapsedMs),
    seed,
    notes,
  };
  if (!worst) {
    if (!oracle && !arena.checksAlone)
      notes.push("With no --against, only crashes and limits were checked, not answers.");
    return { result };
  }
  const args = Object.entries(worst.sample.args ?? {}).map(([name, value]) =>
    name === "arguments" ? value : `${name}=${value}`,
  );
  const first = { origin: [worst.sample.origin, ...args].join(" "), originalBytes: worst.sample.input.length };
  const { verdict } = worst.outcome.result;
  if (verdict === "AC") {
    const saved = save(session, suspect, worst.outcome, notes);
    return { result: { ...result, ...shown(worst.outcome), ...first, saved } };
  }

  const [{ outcome, notes: more }, sanitized] = await Promise.all([
    options.slow ? { outcome: worst.outcome, notes: [] } : minimise(session, suspect, { ...hunt, worst }),
    options.slow && verdict === "TLE" ? undefined : buildSanitized(session, suspect),
  ]);
  notes.push(...more);
  const saved = save(session, suspect, outcome, notes);
  if (sanitized) options.onEvent?.({ type: "sanitizing", source: suspect.path });
  const sanitizer = sanitized && (await runSanitized(session, suspect.source, sanitized, outcome.input));
  return { result: { ...result, found: true, ...shown(outcome), ...first, sanitizer, saved }, finding: outcome };
}

async function hunt(session: Session, suspects: readonly Suspect[]): Promise<Map<string, StressResult>> {
  const hunts = session.options.slow ? new Map<Suspect, Hunt>() : await search(session, suspects);
  for (const suspect of session.options.slow ? suspects : []) hunts.set(suspect, await climb(session, suspect));
  // No more at once than there are slots, so that none spends its time for shrinking in a queue.
  const conclusions = await pLimit(session.sandbox.jobs).map([...hunts], async ([suspect, each]) => ({
    suspect,
    ...(await conclude(session, suspect, each)),
  }));
  const findings = new Map(
    conclusions.flatMap(({ suspect, finding }) => (finding ? [[suspect, finding] as const] : [])),
  );
  const kept = session.options.keep ? await keepKillers(session, findings) : undefined;
  return new Map(conclusions.map(({ suspect, result }) => [suspect.path, { ...result, kept: kept?.get(suspect) }]));
}

/** Looks for an input on which each source fails, and shrinks it. There is one result for each source, in order. */
export async function stressSources(
  sandbox: Sandbox,
  problem: Problem,
  paths: readonly string[],
  options: HuntOptions,
): Promise<StressResult[]> {
  checkRequest(problem, options);
  const seed = options.seed ?? randomInt(1, 1_000_000);
  const sources = new Map(paths.map((path) => [path, readSource(path, options.language)]));
  for (const path of paths) sandbox.hide(path);
  const judge = new Judge(sandbox, problem);
  const closers: { close(): Promise<void> }[] = [judge];
  try {
    options.onEvent?.({ type: "compiling" });
    const building = Promise.all(
      [...sources].map(async ([path, source]) => ({
        path,
        source,
        build: await judge.build(source, { includeFolders: options.includeFolders }),
      })),
    );
    const opening = openSession(sandbox, problem, judge, { ...options, seed }, closers);
    await Promise.allSettled([building, opening]);
    const [builds, session] = [await building, await opening];
    const suspects = builds.flatMap(({ build, ...rest }) => (build.ok ? [{ ...rest, program: build.program }] : []));
    const results = suspects.length > 0 ? await hunt(session, suspects) : new Map<string, StressResult>();
    for (const { path, build } of builds) {
      if (build.ok) continue;
      const nothing = {
        source: path,
        found: false,
        timeLimitMs: problem.limits.timeMs,
        cases: 0,
        distinct: 0,
        elapsedMs: 0,
        seed,
        notes: [],
      };
      results.set(path, { ...nothing, verdict: "CE", message: build.message, compileLog: build.log });
    }
    return paths.map((path) => results.get(path) as StressResult);
  } finally {
    await Promise.all(closers.map((each) => each.close()));
  }
}
