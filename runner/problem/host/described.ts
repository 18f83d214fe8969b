import { decodeText } from "../../base/text.ts";
import { type Description, isDescription } from "../../kit/description.ts";
import { type BoundTexts, boundEnds } from "../authoring.ts";
import { loadModule, Misuse } from "./modules.ts";

/** The description that a bundled input.ts exports, under tighter bounds if any are given. */
export function descriptionIn(module: string, bounds: BoundTexts = {}): Description {
  const description = loadModule(module).default;
  if (!isDescription(description)) throw new Misuse("needs input.ts to export a description as its default");
  const limits = Object.entries(bounds).map(([name, text]) => [name, boundEnds(text)]);
  return limits.length > 0 ? description.narrow(Object.fromEntries(limits)) : description;
}

/** A test as the author's functions are given it: parsed, or as text when there is no input.ts. */
export function parsedInput(module: string | undefined, input: Uint8Array): unknown {
  return module === undefined ? decodeText(input) : descriptionIn(module).parse(input);
}
