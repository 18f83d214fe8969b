// What the problem's guest does to check an output or to converse with a solution.
import { closeSync, constants, openSync } from "node:fs";
import type { Checking, Interacting, Outcome } from "../../kit/judging.ts";
import { Reader, Rejection, readerOf } from "../../kit/token-reader.ts";
import { Transcript } from "../transcript.ts";
import { parsedInput } from "./described.ts";
import { exportedFunction, loadModule, Misuse } from "./modules.ts";
import { outputBytes } from "./output.ts";
import { chunksOf, openPeer } from "./peer.ts";

const MAX_MESSAGE = 2000;

export interface Sitting {
  /** Bundled files. */
  readonly judge: string;
  readonly description: string | undefined;
  /** The test's own input, whatever the pass. */
  readonly input: Uint8Array;
  readonly answer: Uint8Array | undefined;
  readonly pass: number;
  readonly memo: unknown;
}

export interface Decision {
  readonly verdict: "AC" | "PA" | "WA" | "JE";
  readonly credit: number;
  readonly message: string;
  readonly nextInput?: Uint8Array;
  readonly memo?: unknown;
}

type Given = Omit<Checking<unknown, unknown>, "output">;
type Judging<Context> = (context: Context) => Outcome | Promise<Outcome>;

let prepared: { given: Given; interact: Judging<Interacting<unknown, unknown>> } | undefined;

function givenAt({ description, input, answer, pass, memo }: Sitting): Given {
  const noAnswer = (): never => {
    throw new Rejection("JE", "the answer was read, and this test has none");
  };
  return {
    input: parsedInput(description, input),
    answer: answer ? readerOf(answer, "the answer", "JE") : new Reader(noAnswer, "the answer", "JE"),
    pass,
    memo,
  };
}

async function decide(judge: () => Outcome | Promise<Outcome>, finish?: () => void): Promise<Decision> {
  try {
    const outcome: Partial<Outcome> | undefined = await judge();
    const { credit, message, next } = outcome ?? {};
    if (typeof credit !== "number") throw new Misuse("has to return accepted(), partial() or nextPass()");
    if (!(credit >= 0 && credit <= 1)) throw new Misuse(`gave the credit ${credit}, which is not from 0 to 1`);
    if (credit > 0) finish?.();
    const verdict = credit === 1 ? "AC" : credit === 0 ? "WA" : "PA";
    const further = next && { nextInput: outputBytes(next.input), memo: next.memo };
    return { verdict, credit, message: String(message).slice(0, MAX_MESSAGE), ...further };
  } catch (error) {
    if (error instanceof Rejection)
      return { verdict: error.verdict, credit: 0, message: error.message.slice(0, MAX_MESSAGE) };
    throw error;
  }
}

export const refereeing = {
  check(sitting: Sitting & { output: Uint8Array }): Promise<Decision> {
    const check = exportedFunction<Judging<Checking<unknown, unknown>>>(loadModule(sitting.judge), "check");
    const output = readerOf(sitting.output, "the output", "WA");
    return decide(
      () => check({ ...givenAt(sitting), output }),
      () => output.end(),
    );
  },

  /** All that can be done before the solution starts, so that it does not have to wait. */
  prepare(sitting: Sitting): void {
    prepared = { interact: exportedFunction(loadModule(sitting.judge), "interact"), given: givenAt(sitting) };
  },

  async converse({ stdin, stdout, maxBytes }: { stdin: string; stdout: string; maxBytes: number }) {
    // Opening a pipe waits for its other end, and the solution may have ended already.
    const otherEnd = openSync(stdin, constants.O_RDWR);
    const [from, to] = [openSync(stdin, constants.O_RDONLY), openSync(stdout, constants.O_RDWR)];
    closeSync(otherEnd);
    try {
      return await converseOn(from, to, maxBytes);
    } finally {
      closeSync(from);
      closeSync(to);
    }
  },
};

/** Runs the interactor that `prepare` made ready, on two blocking descriptors. */
export async function converseOn(from: number, to: number, maxBytes: number) {
  const { given, interact } = prepared as NonNullable<typeof prepared>;
  prepared = undefined;
  const nextChunk = chunksOf(from);
  const transcript = new Transcript();
  let sawEnd = false;
  let heardBytes = 0;
  const read = (): Uint8Array | undefined => {
    const chunk = nextChunk() ?? new Uint8Array();
    sawEnd = chunk.length === 0;
    heardBytes += chunk.length;
    transcript.add("solution", chunk);
    if (heardBytes > maxBytes) throw new Rejection("WA", "the solution sent more than the output limit");
    return chunk;
  };
  const onSent = (bytes: Uint8Array): void => transcript.add("jury", bytes);
  const solution = openPeer({ read, descriptor: to, subject: "the solution's output", blame: "WA", onSent });
  const decision = await decide(() => interact({ ...given, solution }));
  solution.flush();
  return { ...decision, sawEnd, transcript: transcript.utterances() };
}
