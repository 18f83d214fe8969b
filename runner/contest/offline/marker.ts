import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../../package.json";
import { cacheKey } from "../../base/cache.ts";
import { DicastError, errorCode } from "../../base/errors.ts";
import { formatSize, MiB } from "../../base/units.ts";
import { Judge } from "../../judge/judge.ts";
import type { Grading } from "../../judge/result.ts";
import type { Source } from "../../languages/program.ts";
import { pickLanguage } from "../../languages/table.ts";
import { findToolchain } from "../../languages/toolchain.ts";
import type { Problem } from "../../problem/model.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import type { Mishap, Paper } from "../export/results.ts";
import { bareGrading, faultsFirst } from "../queue/job.ts";
import { roundScore } from "../rules/cell.ts";
import type { HandedIn } from "./handed-in.ts";
import { type Draft, nextRepair } from "./repairs.ts";
import type { SavedPaper } from "./saved.ts";

const MAX_SOURCE_BYTES = MiB;
const MAX_REPAIRS = 6;
const KEPT_LOG_LENGTH = 4000;

export interface MarkingRules {
  readonly onlineJudge: boolean;
  /** The language for each family that has several. */
  readonly preferred: Readonly<Record<string, string>>;
  /** Ignore what was saved. */
  readonly fresh: boolean;
}

/** Marks the class's work on one problem. */
export class Marker {
  /** By the rules that a repair has bent. */
  private readonly judges = new Map<string, Judge>();

  constructor(
    private readonly sandbox: Sandbox,
    private readonly problem: Problem,
    private readonly problemKey: string,
    private readonly rules: MarkingRules,
  ) {}

  async mark(studentFolder: string, handedIn: HandedIn, saved: SavedPaper): Promise<{ paper: Paper; reused: boolean }> {
    const { file, extension, remark } = handedIn;
    try {
      const path = join(studentFolder, file);
      if (statSync(path).size > MAX_SOURCE_BYTES) {
        const grading = bareGrading({ name: file }, "CE", `the source is larger than ${formatSize(MAX_SOURCE_BYTES)}`);
        return { paper: { file, grading }, reused: false };
      }
      const bytes = readFileSync(path);
      const { onlineJudge, preferred, fresh } = this.rules;
      const language = await pickLanguage({ name: `source.${extension}` }, preferred);
      const circumstances = [
        version,
        this.sandbox.confined,
        onlineJudge,
        handedIn,
        language,
        (await findToolchain(language)).stamp,
      ];
      const key = cacheKey(this.problemKey, JSON.stringify(circumstances), bytes);
      const earlier = fresh ? undefined : saved.read(key);
      if (earlier) return { paper: earlier, reused: true };

      const { io, countStaticMemory } = this.problem;
      const draft = {
        text: bytes.toString("latin1"),
        language: language.id,
        family: language.family,
        onlineJudge,
        rules: { io, countStaticMemory },
      };
      const paper = { file, remark, ...(await this.markAfresh(handedIn, draft)) };
      if (paper.grading?.verdict !== "JE") saved.write(key, paper);
      return { paper, reused: false };
    } catch (error) {
      // One student's missing compiler, say, does not stop the class.
      if (!(error instanceof DicastError) && errorCode(error) !== "EACCES") throw error;
      return { paper: { file, grading: bareGrading({ name: file }, "JE", (error as Error).message) }, reused: false };
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.judges.values()].map((judge) => judge.close()));
  }

  private async markAfresh({ file, extension, misplaced }: HandedIn, draft: Draft): Promise<Paper> {
    const name = misplaced ? `${this.problem.id}.${extension}` : file;
    const grading = await this.grade(name, draft);
    const mishap = await this.diagnose(name, draft, grading, misplaced ? [misplaced] : []);
    return { grading: misplaced && grading.verdict !== "JE" ? undefined : trimmed(grading), mishap };
  }

  /** Puts one slip right after another, in a copy, until it scores or shows no more. */
  private async diagnose(
    name: string,
    draft: Draft,
    grading: Grading,
    reasons: readonly string[],
    repairs = 0,
  ): Promise<Mishap | undefined> {
    if (grading.score === 0 && grading.verdict !== "JE" && repairs < MAX_REPAIRS) {
      const build = await this.judgeOf(draft).build(sourceOf(name, draft), { onlineJudge: draft.onlineJudge });
      const repair = nextRepair(draft, { problem: this.problem, build, grading });
      if (repair) {
        return this.diagnose(
          name,
          repair.draft,
          await this.grade(name, repair.draft),
          [...reasons, ...repair.reasons],
          repairs + 1,
        );
      }
    }
    return reasons.length > 0 ? { reasons: [...new Set(reasons)], wouldBe: roundScore(grading.score) } : undefined;
  }

  private async grade(name: string, draft: Draft): Promise<Grading> {
    return faultsFirst(
      await this.judgeOf(draft).grade(sourceOf(name, draft), { build: { onlineJudge: draft.onlineJudge } }),
    );
  }

  private judgeOf({ rules }: Draft): Judge {
    const key = JSON.stringify(rules);
    const judge = this.judges.get(key) ?? new Judge(this.sandbox, { ...this.problem, ...rules });
    this.judges.set(key, judge);
    return judge;
  }
}

function sourceOf(name: string, { text, language }: Draft): Source {
  return { name, bytes: Buffer.from(text, "latin1"), language };
}

/** Evidence for the first failing test is enough, and keeps a large class's report small. */
function trimmed(grading: Grading): Grading {
  const first = grading.tests.findIndex(({ evidence }) => evidence);
  const tests = grading.tests.map((test, index) => (index === first ? test : { ...test, evidence: undefined }));
  return {
    ...grading,
    tests,
    compileLog: grading.verdict === "CE" ? grading.compileLog.slice(0, KEPT_LOG_LENGTH) : "",
  };
}
