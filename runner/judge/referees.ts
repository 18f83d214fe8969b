import { compare } from "../../checkers/index.ts";
import type { Content } from "../base/content.ts";
import type { CustomJudge, Problem } from "../problem/model.ts";
import type { Sandbox } from "../sandbox/run.ts";
import type { Referee, Round, Ruling } from "./referee.ts";

const ACCEPTED: Ruling = { verdict: "AC", credit: 1, message: "" };

/** A problem's checkers and its interactor. Custom ones are built on first need, and kept. */
export class Referees {
  private readonly opening = new Map<string, Promise<Referee>>();
  private readonly opened = new WeakMap<CustomJudge, Referee>();

  constructor(
    private readonly sandbox: Sandbox,
    private readonly problem: Problem,
  ) {}

  /** Building needs a slot, so this is called before one is taken. */
  async prepare(cases: readonly Round["case"][]): Promise<void> {
    const judges = new Set([this.problem.interactor, ...cases.map(({ checker }) => checker ?? this.problem.checker)]);
    for (const judge of judges) {
      if (!judge || judge.kind === "builtin" || this.opened.has(judge)) continue;
      const key = JSON.stringify(judge);
      const referee = this.opening.get(key) ?? this.open(judge);
      this.opening.set(key, referee);
      referee.catch(() => this.opening.delete(key));
      this.opened.set(judge, await referee);
    }
  }

  get interactor(): Referee | undefined {
    return this.problem.interactor && this.opened.get(this.problem.interactor);
  }

  check(round: Round, output: Content): Ruling | Promise<Ruling> {
    const checker = round.case.checker ?? this.problem.checker;
    if (!checker) return ACCEPTED;
    if (checker.kind === "builtin") return round.answer ? compare(checker.comparison, round.answer, output) : ACCEPTED;
    return (this.opened.get(checker) as Referee).check(round, output);
  }

  async close(): Promise<void> {
    await Promise.allSettled(Array.from(this.opening.values(), async (referee) => (await referee).close()));
    this.opening.clear();
  }

  private async open(judge: CustomJudge): Promise<Referee> {
    if (judge.kind === "module")
      return (await import("./module-referee.ts")).openModuleReferee(this.sandbox, this.problem, judge.path);
    return (await import("./program-referee.ts")).openProgramReferee(this.sandbox, this.problem, judge);
  }
}
