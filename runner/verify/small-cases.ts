import pLimit from "p-limit";
import { sha256 } from "../base/cache.ts";
import { DicastError } from "../base/errors.ts";
import { decodeText } from "../base/text.ts";
import { plural } from "../base/units.ts";
import type { Judge } from "../judge/judge.ts";
import type { Program } from "../languages/program.ts";
import type { Problem } from "../problem/model.ts";
import type { Demands } from "../problem/native/plan.ts";
import type { Workshop } from "../problem/native/workshop.ts";
import type { Trial } from "./matrix.ts";
import type { Finding } from "./report.ts";

const COMPARED_CASES = 400;
/** Each costs a process. */
const CONVERSED_CASES = 32;
const LARGEST_SIZE = 8;
const BUDGET_MS = 5000;
const SHOWN_CHARACTERS = 400;
const NO_DEMANDS: Demands = { bounds: {}, validatorArgs: [] };

interface Search {
  readonly cases: number;
  readonly demands: Demands;
  /** What holds if no case fails, for the report. */
  readonly claim: string;
  readonly examine: (input: Uint8Array) => Promise<Omit<Finding, "topic"> | undefined>;
}

function quoted(title: string, bytes: Uint8Array): string {
  const text = decodeText(bytes).trimEnd();
  const shown = text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}...` : text;
  return `\n${title}:\n${shown.replace(/^/gm, "  ")}`;
}

/** Sizes grow slowly, so the first case that fails is a small one. */
async function search(
  workshop: Workshop,
  jobs: number,
  { cases, demands, claim, examine }: Search,
): Promise<Finding[]> {
  const seen = new Set<string>();
  const failures: Omit<Finding, "topic">[] = [];
  let [passed, deadline] = [0, Infinity];
  await pLimit(jobs).map(Array(cases).keys(), async (index) => {
    if (failures.length > 0 || performance.now() > deadline) return;
    const input = await workshop.sample(index, 1 + Math.floor((index * LARGEST_SIZE) / cases), demands.bounds);
    if (!input || seen.size === seen.add(sha256(input)).size) return;
    // The validator programs may know of rules that the description does not.
    if ((await workshop.objections(input, [demands])).size > 0) return;
    const failure = await examine(input);
    if (failure) failures[index] = failure;
    else passed++;
    deadline = Math.min(deadline, performance.now() + BUDGET_MS);
  });
  const message = `${claim} ${plural(passed, "small random case")}`;
  return [{ topic: "brute", ...(failures.find(Boolean) ?? { level: passed > 0 ? "note" : "warning", message }) }];
}

/** A brute force may be written for one subtask alone, so it is held to the last one that it passes. */
function demandsOn({ subtasks, tests, authoring }: Problem, brute: Trial | undefined): Demands {
  const passed = subtasks.findLast(
    ({ points }, index) => points > 0 && brute?.grading.subtasks[index]?.verdict === "AC",
  );
  const { validatorArgs = [] } = tests.find(({ name }) => name === passed?.tests.at(-1)) ?? {};
  return { bounds: (passed && authoring?.bounds[passed.name]) ?? {}, validatorArgs };
}

export function bruteDisagreement(workshop: Workshop, judge: Judge, brute: Trial | undefined, jobs: number) {
  return search(workshop, jobs, {
    cases: COMPARED_CASES,
    demands: demandsOn(judge.problem, brute),
    claim: "the reference and the brute force agree on",
    async examine(input) {
      let answer: Uint8Array | undefined;
      try {
        answer = await workshop.solve("reference", input);
        const output = await workshop.solve("brute", input);
        const { verdict, message } = await judge.check({ name: "small case", input, answer }, output);
        if (verdict === "AC") return undefined;
        const evidence = quoted("input", input) + quoted("reference", answer) + quoted("brute force", output);
        const summary = "the reference and the brute force disagree on a small random case";
        return { level: "error", message: `${summary}: ${message}${evidence}` };
      } catch (error) {
        if (!(error instanceof DicastError)) throw error;
        // A short input may still hold values that are too large for a brute force.
        const level = answer === undefined ? "error" : "warning";
        return { level, message: `${error.message}, on a small random case${quoted("input", input)}` };
      }
    },
  });
}

/** In a conversation there are no outputs to compare: the interactor or checker is the second opinion. */
export function referenceFailure(workshop: Workshop, judge: Judge, reference: Program, jobs: number) {
  return search(workshop, jobs, {
    cases: CONVERSED_CASES,
    demands: NO_DEMANDS,
    claim: "the reference passes",
    async examine(input) {
      const [{ verdict, message }] = await judge.run(reference, [{ name: "small case", input }]);
      if (verdict === "AC") return undefined;
      const summary = `the reference gets ${verdict} on a small random case`;
      return { level: "error", message: `${summary}: ${message}${quoted("input", input)}` };
    },
  });
}
