import { join } from "node:path";
import pLimit from "p-limit";
import { DicastError } from "../../base/errors.ts";
import { announce } from "../../base/notices.ts";
import { plural } from "../../base/units.ts";
import type { Sandbox } from "../../sandbox/run.ts";
import { isConversation } from "../authoring.ts";
import { describeProblem, type NativeProblem } from "./describe.ts";
import { generatedFolder, isWritable } from "./locate.ts";
import { compareWithLock, type LockStatus } from "./lock.ts";
import { Manifest } from "./manifest.ts";
import { planTests } from "./plan.ts";
import type { NativeOptions } from "./read.ts";
import { GeneratedStore } from "./store.ts";
import { TestMaker } from "./test-maker.ts";
import { Workshop } from "./workshop.ts";

const FAULTS_SHOWN = 10;

export interface GenerationOptions extends NativeOptions {
  /** Tell the user when there is work to do, as they did not ask for it. */
  readonly announce?: boolean;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface Generation {
  readonly problem: NativeProblem;
  /** The names of the files that had to be made. */
  readonly made: readonly string[];
  readonly lock: LockStatus;
}

/** Some tests could not be made, or are invalid. Nothing on disk has changed. */
export class GenerationError extends DicastError {
  constructor(readonly faults: readonly string[]) {
    const more = faults.length > FAULTS_SHOWN ? [`and ${faults.length - FAULTS_SHOWN} more`] : [];
    super([...faults.slice(0, FAULTS_SHOWN), ...more].join("\n"));
  }
}

/** The problem as problem.yaml tells it, with nothing generated or run. */
export function outlineProblem(folder: string, options: NativeOptions = {}): NativeProblem {
  const manifest = new Manifest(folder, options.includeFolders);
  return describeProblem(manifest, planTests(manifest));
}

/** Makes what is missing or out of date, in parallel. Either every file is brought up to date, or none is touched. */
export async function generateTests(sandbox: Sandbox, folder: string, options: GenerationOptions): Promise<Generation> {
  const manifest = new Manifest(folder, options.includeFolders);
  const plan = planTests(manifest);
  const outline = describeProblem(manifest, plan);
  const generated = generatedFolder(folder);
  const aside = join(isWritable(manifest.testdata) ? manifest.testdata : generated, "set-aside");
  await using workshop = await Workshop.open(sandbox, outline, isConversation(outline) ? [] : ["reference"]);
  using store = new GeneratedStore(generated, aside, () => {
    if (options.announce)
      announce(`Generating the tests of ${outline.id} (${plural(plan.tests.length, "test")}), once`);
  });

  const maker = new TestMaker(outline, plan, workshop, store);
  const faults: (string | undefined)[] = [];
  let done = 0;
  await pLimit(sandbox.jobs).map(plan.tests, async (test, index) => {
    faults[index] = await maker.make(test, outline.tests[index].answer !== undefined);
    options.onProgress?.(++done, plan.tests.length);
  });
  const found = faults.filter((fault) => fault !== undefined);
  if (found.length > 0) throw new GenerationError(found);

  const problem = describeProblem(manifest, plan, maker.settled);
  const lock = compareWithLock(problem, store.hashes());
  store.commit();
  return { problem, made: [...store.made], lock };
}
