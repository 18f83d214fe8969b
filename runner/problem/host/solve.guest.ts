// Runs a module that exports `solve` as an ordinary program.
import { readFileSync, writeFileSync } from "node:fs";
import type { Output } from "../../kit/judging.ts";
import { parsedInput } from "./described.ts";
import { writeFully } from "./descriptors.ts";
import { exportedFunction } from "./modules.ts";
import { outputBytes } from "./output.ts";
import { chunksOf, openPeer } from "./peer.ts";

export interface SolveSetting {
  /** The bundled input.ts. */
  readonly description?: string;
  /** `solve` is given the jury to talk to, not an input. */
  readonly conversation: boolean;
  readonly io?: { readonly input?: string; readonly output?: string };
}

export async function run(load: () => Promise<Record<string, unknown>>, setting: string): Promise<void> {
  const { description, conversation, io } = JSON.parse(setting) as SolveSetting;
  const solve = exportedFunction<(given: unknown) => Output | Promise<Output>>(await load(), "solve");
  if (conversation) {
    const jury = openPeer({ read: chunksOf(0), descriptor: 1, subject: "the jury's text", blame: "JE" });
    await solve(jury);
    jury.flush();
    return;
  }
  const output = outputBytes(await solve(parsedInput(description, readFileSync(io?.input ?? 0))));
  if (io?.output) writeFileSync(io.output, output);
  else writeFully(1, output);
}
