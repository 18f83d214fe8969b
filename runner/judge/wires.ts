// The pipes between a solution and an interactor. The judge holds every end open itself, so neither side learns that
// the other has gone before the judge does. That makes "who ended first" a fact and not a race.
import { closeSync, constants, openSync, unlinkSync } from "node:fs";
import { Socket } from "node:net";
import { scratchPath } from "../base/scratch.ts";
import type { Sandbox } from "../sandbox/run.ts";
import type { Pipes } from "./referee.ts";
import type { Utterance } from "./result.ts";

type Speaker = Utterance["from"];

class HeldPipe {
  private reader: number | Socket | undefined;
  private writer: number | Socket | undefined;

  constructor(readonly path: string) {
    this.reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    this.writer = openSync(path, constants.O_WRONLY | constants.O_NONBLOCK);
  }

  readable(): Socket {
    if (!(this.reader instanceof Socket))
      this.reader = new Socket({ fd: this.reader, readable: true, writable: false }).on("error", () => {});
    return this.reader;
  }

  writable(): Socket {
    if (!(this.writer instanceof Socket))
      this.writer = new Socket({ fd: this.writer, readable: false, writable: true }).on("error", () => {});
    return this.writer;
  }

  releaseWriter(): void {
    release(this.writer);
    this.writer = undefined;
  }

  close(): void {
    this.releaseWriter();
    release(this.reader);
    this.reader = undefined;
    unlinkSync(this.path);
  }
}

function release(end: number | Socket | undefined): void {
  if (typeof end === "number") closeSync(end);
  else end?.destroy();
}

export interface Wires extends Disposable {
  readonly ends: Readonly<Record<Speaker, Pipes>>;
  /** The other side now gets the end of its input, and whatever it still writes is thrown away. */
  hangUp(speaker: Speaker): void;
}

/** With `onSaid`, everything passes through this process, which is slower. */
export async function connect(sandbox: Sandbox, onSaid?: (from: Speaker, bytes: Buffer) => void): Promise<Wires> {
  const paths = Array.from({ length: onSaid ? 4 : 2 }, () => scratchPath("pipe"));
  await sandbox.makePipes(paths);
  const pipes = paths.map((path) => new HeldPipe(path));
  const mouth = { solution: pipes[0], jury: pipes[1] };
  const ear = onSaid ? { jury: pipes[2], solution: pipes[3] } : { jury: pipes[0], solution: pipes[1] };
  for (const [speaker, listener] of onSaid
    ? ([
        ["solution", "jury"],
        ["jury", "solution"],
      ] as const)
    : []) {
    const said = mouth[speaker].readable().on("data", (bytes: Buffer) => onSaid?.(speaker, bytes));
    said.pipe(ear[listener].writable());
  }
  const endsOf = (side: Speaker): Pipes => ({ stdin: ear[side].path, stdout: mouth[side].path });
  return {
    ends: { solution: endsOf("solution"), jury: endsOf("jury") },
    hangUp(speaker) {
      mouth[speaker].releaseWriter();
      ear[speaker].readable().resume();
    },
    [Symbol.dispose]() {
      for (const pipe of pipes) pipe.close();
    },
  };
}
