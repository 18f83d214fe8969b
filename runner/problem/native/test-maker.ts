import { cacheKey, sha256 } from "../../base/cache.ts";
import { DicastError } from "../../base/errors.ts";
import { shownPath } from "../host/source-lines.ts";
import { testBytes } from "../jury-runs.ts";
import type { Problem } from "../model.ts";
import { holdersOf, openSubtasks, type Plan, type PlannedSubtask, type PlannedTest } from "./plan.ts";
import type { GeneratedStore, StoredFile } from "./store.ts";
import type { Workshop } from "./workshop.ts";

class InvalidTest extends DicastError {}

function withoutTrailingBlanks(line: string): string {
  let end = line.length;
  while (line[end - 1] === " " || line[end - 1] === "\t") end--;
  return line.slice(0, end);
}

/** Brings one test up to date: its input, its validity and its answer. */
export class TestMaker {
  readonly settled = { places: new Map<string, string[]>(), tidied: new Set<string>() };
  /** A generator that loops would otherwise be waited for once per test. */
  private readonly broken = new Set<string>();

  constructor(
    private readonly problem: Problem,
    private readonly plan: Plan,
    private readonly workshop: Workshop,
    private readonly store: GeneratedStore,
  ) {}

  /** Returns the fault, if there is a new one. */
  async make(test: PlannedTest, answered: boolean): Promise<string | undefined> {
    const { name, recipe } = test;
    const { workshop, store } = this;
    const subject = `test ${name} (${recipe?.command ?? shownPath(test.input as string)})`;
    let maker = recipe?.command ?? name;
    try {
      if (this.broken.has(maker)) return undefined;
      let input = recipe
        ? await store.file(`${name}.in`, workshop.recipeKey(recipe), () => workshop.generate(recipe))
        : { path: test.input as string, hash: sha256({ path: test.input as string }) };
      maker = "the validators";
      if (this.broken.has(maker)) return undefined;
      try {
        await this.validate(test, input, subject);
      } catch (error) {
        if (recipe || this.problem.binary || !(error instanceof InvalidTest)) throw error;
        input = await this.tidy(name, input);
        await this.validate(test, input, subject);
      }
      maker = "the reference";
      if (!answered || test.answer || this.broken.has(maker)) return undefined;
      await store.file(`${name}.ans`, cacheKey(workshop.answerKey, input.hash), () =>
        workshop.solve("reference", input),
      );
      return undefined;
    } catch (error) {
      if (!(error instanceof DicastError)) throw error;
      if (error instanceof InvalidTest) return error.message;
      if (this.broken.has(maker)) return undefined;
      this.broken.add(maker);
      return `${error.message}, on ${subject}`;
    }
  }

  /** Editors leave stray blanks and drop the last line end. The test is then a copy without them. */
  private tidy(name: string, written: StoredFile): Promise<StoredFile> {
    this.settled.tidied.add(name);
    return this.store.file(`${name}.in`, written.hash, async () => {
      const lines = Buffer.from(testBytes(this.problem, written))
        .toString("latin1")
        .split("\n")
        .map(withoutTrailingBlanks);
      return Buffer.from(`${lines.slice(0, lines.findLastIndex(Boolean) + 1).join("\n")}\n`, "latin1");
    });
  }

  private async validate(test: PlannedTest, input: StoredFile, subject: string): Promise<void> {
    const listed = test.listedIn.length > 0;
    const subtasks = listed ? holdersOf(this.plan, test.listedIn) : this.plan.subtasks;
    const demands = JSON.stringify(subtasks.map(({ name, bounds, validatorArgs }) => [name, bounds, validatorArgs]));
    const key = cacheKey(this.workshop.validationKey, input.hash, demands, String(listed));
    const fitting = await this.store.check(key, async () => {
      const objections = await this.workshop.objections(input, subtasks);
      const fits = (subtask: PlannedSubtask): boolean => !objections.has(subtask);
      const wanted = listed ? [test.listedIn] : openSubtasks(this.plan).map(({ name }) => [name]);
      const homes = wanted.filter((names) => holdersOf(this.plan, names).every(fits)).flat();
      if (homes.length > 0) return homes;
      const unfit = subtasks.findLast((subtask) => !fits(subtask)) as PlannedSubtask;
      const where = subtasks.length > 1 || Object.keys(unfit.bounds).length > 0 ? ` in subtask ${unfit.name}` : "";
      throw new InvalidTest(`${subject} is invalid${where}: ${objections.get(unfit)}`);
    });
    if (!listed) this.settled.places.set(test.name, [...fitting]);
  }
}
