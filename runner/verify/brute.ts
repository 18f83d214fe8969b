import pLimit from "p-limit";
import { sha256 } from "../base/cache.ts";
import { DicastError } from "../base/errors.ts";
import { decodeText } from "../base/text.ts";
import { plural } from "../base/units.ts";
import type { Judge } from "../judge/judge.ts";
import type { Workshop } from "../problem/native/workshop.ts";
import type { Finding } from "./report.ts";

const CASES = 400;
const CASES_PER_SIZE = 50;
const BUDGET_MS = 5000;
const SHOWN_CHARACTERS = 400;

function quoted(title: string, bytes: Uint8Array): string {
  const text = decodeText(bytes).trimEnd();
  const shown = text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}...` : text;
  return `\n${title}:\n${shown.replace(/^/gm, "  ")}`;
}

/** Sizes grow slowly, so the first case on which the two disagree is a small one. */
export async function bruteDisagreement(workshop: Workshop, judge: Judge, jobs: number): Promise<Finding[]> {
  const seen = new Set<string>();
  const failures: string[] = [];
  let deadline = Infinity;

  const disagreement = async (input: Uint8Array): Promise<string | undefined> => {
    try {
      const answer = await workshop.solve("reference", input);
      const output = await workshop.solve("brute", input);
      const { verdict, message } = await judge.check({ name: "small case", input, answer }, output);
      if (verdict === "AC") return undefined;
      const evidence = quoted("input", input) + quoted("reference", answer) + quoted("brute force", output);
      return `the reference and the brute force disagree on a small random case: ${message}${evidence}`;
    } catch (error) {
      if (error instanceof DicastError) return `${error.message}, on a small random case${quoted("input", input)}`;
      throw error;
    }
  };

  await pLimit(jobs).map(Array(CASES).keys(), async (index) => {
    if (failures.length > 0 || performance.now() > deadline) return;
    const input = await workshop.sample(index, 1 + Math.floor(index / CASES_PER_SIZE));
    if (!input || seen.size === seen.add(sha256(input)).size) return;
    // The validator programs may know of rules that the description does not.
    if ((await workshop.objections(input, [{ bounds: {}, validatorArgs: [] }])).size > 0) return;
    const failure = await disagreement(input);
    if (failure !== undefined) failures[index] = failure;
    deadline = Math.min(deadline, performance.now() + BUDGET_MS);
  });

  const [first] = failures.filter((failure) => failure !== undefined);
  if (first !== undefined) return [{ level: "error", topic: "brute", message: first }];
  const message = `the reference and the brute force agree on ${plural(seen.size, "small random case")}`;
  return [{ level: seen.size > 0 ? "note" : "warning", topic: "brute", message }];
}
