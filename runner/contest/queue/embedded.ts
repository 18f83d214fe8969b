import { hostname } from "node:os";
import { decodeText } from "../../base/text.ts";
import { KiB } from "../../base/units.ts";
import { Judge } from "../../judge/judge.ts";
import type { Grading } from "../../judge/result.ts";
import type { Case, Problem } from "../../problem/model.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import { bareGrading, type Engine, type EngineStatus, faultsFirst, type Job, type Work } from "./job.ts";

const SHOWN_OUTPUT_BYTES = 64 * KiB;

interface Lease {
  readonly judge: Judge;
  users: number;
}

/** Judges in this process. A worker does its jobs with one of these too. */
export class EmbeddedEngine implements Engine {
  private readonly leases = new Map<Problem, Lease>();
  /** By folder: a judge of any other version of the problem is closed once it is idle. */
  private readonly latest = new Map<string, Problem>();
  private readonly inHand = new Set<Promise<Grading>>();
  private judged = 0;

  constructor(private readonly sandbox: Sandbox) {}

  slots(): number {
    return this.sandbox.jobs;
  }

  async run(work: Work, signal: AbortSignal, onEvent?: Job["onEvent"]): Promise<Grading> {
    const { problem, source, task } = work;
    const lease = this.leases.get(problem) ?? { judge: new Judge(this.sandbox, problem), users: 0 };
    this.leases.set(problem, lease);
    this.latest.set(problem.id, problem);
    lease.users++;
    const grading =
      task.kind === "grade"
        ? lease.judge.grade(source, { all: task.all, signal, onEvent }).then(faultsFirst)
        : trial(lease.judge, work, signal);
    this.inHand.add(grading);
    try {
      return await grading;
    } finally {
      this.inHand.delete(grading);
      this.judged++;
      lease.users--;
      await this.retire();
    }
  }

  status(): EngineStatus {
    const self = { name: hostname(), slots: this.slots(), running: this.inHand.size, judged: this.judged };
    return { workers: [{ ...self, speed: 1, versions: {} }], warnings: [] };
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.inHand);
    this.latest.clear();
    await this.retire();
  }

  private async retire(): Promise<void> {
    for (const [problem, { judge, users }] of this.leases) {
      if (users > 0 || this.latest.get(problem.id) === problem) continue;
      this.leases.delete(problem);
      await judge.close();
    }
  }
}

/** A run that counts for nothing, on data that the contestant may see. */
async function trial(judge: Judge, { problem, source, task }: Work, signal: AbortSignal): Promise<Grading> {
  const build = await judge.build(source);
  const built = { language: build.language, compileLog: build.log };
  if (!build.ok) return { ...bareGrading(source, "CE", build.message), ...built, compilesAs: build.compilesAs };
  const cases: readonly Case[] =
    task.kind === "input"
      ? // A custom checker would tell the contestant the jury's answer to any input, so none is asked.
        [
          {
            name: "input",
            input: task.input,
            sample: true,
            checker: { kind: "builtin", comparison: { kind: "tokens" } },
          },
        ]
      : problem.tests.filter((test) => test.sample);
  const results = await judge.run(build.program, cases, { signal, keepOutput: true, evidence: "all", confirm: false });
  const tests = results.map(({ output, ...result }) => {
    if (!output || !result.evidence) return result;
    const text = decodeText(output.subarray(0, SHOWN_OUTPUT_BYTES));
    const shown = { text, totalBytes: output.length, cut: output.length > SHOWN_OUTPUT_BYTES };
    return { ...result, evidence: { ...result.evidence, output: shown } };
  });
  const failed = tests.find(({ verdict }) => verdict !== "AC");
  return { ...bareGrading(source, failed?.verdict ?? "AC", failed?.message ?? ""), ...built, tests };
}
