// Runs a checker or interactor that was written for another judge, unchanged and confined.
import { linkSync, mkdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { PROTOCOLS } from "../../checkers/protocols/index.ts";
import { type Call, fault, type Paths, PIPE_NAMES, type Protocol } from "../../checkers/protocols/protocol.ts";
import { type Content, contentHead, readContent } from "../base/content.ts";
import { DicastError } from "../base/errors.ts";
import { removeTree, scratchFolder, scratchPath } from "../base/scratch.ts";
import { decodeText } from "../base/text.ts";
import { KiB } from "../base/units.ts";
import type { Program } from "../languages/program.ts";
import { abnormalEnd, buildJuryProgram, juryLimits } from "../problem/jury-program.ts";
import type { CustomJudge, JuryProgram, Problem } from "../problem/model.ts";
import { discardFiles } from "../sandbox/index.ts";
import type { RunFacts, RunRequest, Sandbox } from "../sandbox/run.ts";
import type { InteractorRuling, Meeting, Pipes, Referee, Round, Ruling } from "./referee.ts";
import { blameIfStuck } from "./stuck-interactor.ts";

type ProgramJudge = Extract<CustomJudge, { kind: "program" }>;

const NAMES: Paths = { input: "input", answer: "answer", output: "output" };
const NOTHING = new Uint8Array();
const MAX_REPORT_BYTES = 8 * KiB;
const MAX_MESSAGE_LENGTH = 2000;

interface Member {
  readonly jury: JuryProgram;
  readonly program: Program;
}

export async function openProgramReferee(sandbox: Sandbox, problem: Problem, judge: ProgramJudge): Promise<Referee> {
  if (!Object.hasOwn(PROTOCOLS, judge.protocol)) {
    throw new DicastError(
      `unknown checker protocol "${judge.protocol}"`,
      `They are: ${Object.keys(PROTOCOLS).join(", ")}.`,
    );
  }
  const members = [judge.program, ...(judge.others ?? [])].map(async (jury) => ({
    jury,
    program: await buildJuryProgram(sandbox, jury),
  }));
  return new ProgramReferee(problem, judge, await Promise.all(members));
}

class ProgramReferee implements Referee {
  readonly silent = true;
  readonly #protocol: Protocol;
  /** Holds the working folders that outlast one run. */
  readonly #kept = scratchFolder("referee");

  constructor(
    private readonly problem: Problem,
    private readonly judge: ProgramJudge,
    private readonly members: readonly Member[],
  ) {
    this.#protocol = PROTOCOLS[judge.protocol];
  }

  async check(round: Round, output: Content): Promise<Ruling> {
    let ruling: Ruling = fault("is missing");
    for (const member of this.members) {
      const request = this.#request(member, round, output, (paths) =>
        this.#protocol.check(paths, round.case.fullScore),
      );
      ruling = this.#rule("checker", member, round, request, await round.slot.run(request));
      if (ruling.verdict !== "AC") break;
    }
    return ruling;
  }

  async interact(
    round: Round,
    { pipes, core }: Meeting,
    signal: AbortSignal,
  ): Promise<{ ruling: Promise<InteractorRuling> }> {
    const [member] = this.members;
    const { interact, handsOver } = this.#protocol;
    if (!interact) throw new DicastError(`the ${this.judge.protocol} protocol has checkers, but no interactors`);
    const base = this.#request(member, round, undefined, interact);
    const request: RunRequest = {
      ...base,
      ...(base.stdin ? { folder: this.#folderWith(pipes) } : { pipes }),
      // It waits for the solution, and the judge's deadline ends both.
      limits: { ...base.limits, wallMs: base.limits.wallMs + round.limits.wallMs },
      collect: [...(base.collect ?? []), ...(handsOver && this.problem.checker ? [NAMES.output] : [])],
      core,
      signal,
    };
    const ruling = round.slot.runBeside(request).then((facts): InteractorRuling => {
      const output = readContent(facts.collected[NAMES.output] ?? NOTHING);
      const ruled = this.#rule("interactor", member, round, request, facts);
      return { ...ruled, ...(handsOver && { output }), ...(facts.stop === "cancelled" && blameIfStuck(pipes, signal)) };
    });
    return { ruling };
  }

  async close(): Promise<void> {
    this.#kept[Symbol.dispose]();
  }

  /** Files are read where they lie. Only bytes in memory, and files that must have a certain name, are copied. */
  #request(
    { jury, program }: Member,
    round: Round,
    output: Content | undefined,
    callFor: (paths: Paths) => Call,
  ): RunRequest {
    const { fixedPaths, reports, nextPass } = this.#protocol;
    const contents = { input: round.input, answer: round.answer ?? NOTHING, output };
    const paths = { ...(fixedPaths ?? NAMES) };
    const readable: string[] = [];
    const roles = ["input", "answer", "output"] as const;
    for (const role of roles) {
      const content = contents[role];
      if (!content || content instanceof Uint8Array || fixedPaths) continue;
      paths[role] = content.path;
      readable.push(content.path);
    }
    const call = callFor(paths);
    const place: Record<string, Content> = Object.fromEntries(
      (this.judge.files ?? []).map((path) => [basename(path), { path }]),
    );
    for (const role of roles) {
      const content = contents[role];
      if (content && role !== call.stdin && !readable.includes(paths[role])) place[paths[role]] = content;
    }
    const limits = juryLimits(jury);
    const command = program.command(limits, [...call.args, ...(jury.args ?? []), ...(round.case.judgeArgs ?? [])]);
    return {
      ...command,
      readable: [...(command.readable ?? []), ...readable],
      limits,
      place,
      collect: reports,
      stdin: call.stdin && contents[call.stdin],
      // What it writes for itself in one pass is there in the next.
      ...(nextPass && (this.problem.passes ?? 1) > 1 && { folder: this.#passFolder(round, Object.keys(place)) }),
    };
  }

  #newFolder(): string {
    const folder = join(this.#kept.path, basename(scratchPath("run")));
    mkdirSync(folder);
    return folder;
  }

  #passFolder({ memo }: Round, placed: readonly string[]): string {
    if (typeof memo !== "string") return this.#newFolder();
    for (const name of [...placed, this.#protocol.nextPass ?? ""])
      rmSync(join(memo, name), { force: true, recursive: true });
    return memo;
  }

  #folderWith({ stdin, stdout }: Pipes): string {
    const folder = this.#newFolder();
    linkSync(stdin, join(folder, PIPE_NAMES.fromSolution));
    linkSync(stdout, join(folder, PIPE_NAMES.toSolution));
    return folder;
  }

  #rule(role: string, { jury, program }: Member, round: Round, request: RunRequest, facts: RunFacts): Ruling {
    const text = (content: Content): string => decodeText(contentHead(content, MAX_REPORT_BYTES));
    const stderr = program.readable(facts.stderr);
    const end = abnormalEnd(facts, request.limits);
    const files = Object.fromEntries(Object.entries(facts.collected).map(([name, content]) => [name, text(content)]));
    const outcome = { status: facts.exitCode ?? -1, stdout: text(facts.stdout), stderr, files };
    const check = end ? fault(end, stderr) : this.#protocol.read(outcome, round.case.fullScore);
    const next = check.verdict === "AC" ? facts.collected[this.#protocol.nextPass ?? ""] : undefined;
    const nextInput = next && readContent(next);
    discardFiles(facts);
    if (request.folder && !nextInput) removeTree(request.folder);
    const whole = check.verdict === "JE" ? `the ${role} ${basename(jury.path)} ${check.message}` : check.message;
    const message =
      whole.length > MAX_MESSAGE_LENGTH ? `${[...whole].slice(0, MAX_MESSAGE_LENGTH).join("")}...` : whole;
    return { ...check, message, ...(nextInput && { nextInput, memo: request.folder }) };
  }
}
