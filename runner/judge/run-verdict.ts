// Facts about a run in, verdict out. Nothing here looks at what the program printed.
import { totalmem } from "node:os";
import { formatDuration, formatSize } from "../base/units.ts";
import type { Verdict } from "../base/verdict.ts";
import type { Program } from "../languages/program.ts";
import { MAX_FILES, MAX_THREADS } from "../sandbox/request-frames.ts";
import type { RunFacts, RunLimits } from "../sandbox/run.ts";
import { causeIn } from "./last-words.ts";

export interface Failure {
  readonly verdict: Verdict;
  readonly message: string;
}

type Runtime = Pick<Program, "staticBytes" | "outOfMemory" | "readable">;

const SIGNAL_MEANINGS: Partial<Record<NodeJS.Signals, string>> = {
  SIGSEGV: "invalid memory access: usually an index out of range, a null pointer or endless recursion",
  SIGFPE: "arithmetic error: usually an integer division by zero",
  SIGABRT: "aborted: usually a failed assertion, an uncaught exception or a damaged heap",
  SIGILL: "illegal instruction: often a function that ends without returning its value",
  SIGTRAP: "trap: often a function that ends without returning its value, or a division by zero",
  SIGBUS: "bus error: usually a wild pointer",
  SIGKILL: "killed, though not by dicast",
};

/** Undefined when the program ended well and within its limits, so that its output is what decides. */
export function runFailure(facts: RunFacts, limits: RunLimits, program: Runtime): Failure | undefined {
  const memoryLimit = (): string => `the limit of ${formatSize(limits.memoryBytes)}`;
  const tooSlow = (): Failure => ({
    verdict: "TLE",
    message: `used more than ${formatDuration(limits.cpuMs)} of ${facts.cpuMs === null ? "elapsed" : "CPU"} time`,
  });
  const tooLarge = (): Failure => ({ verdict: "MLE", message: `used more memory than ${memoryLimit()}` });
  switch (facts.stop) {
    case "cancelled":
      return { verdict: "SKIPPED", message: "" };
    case "cpu":
      return tooSlow();
    case "wall":
      return { verdict: "TLE", message: `idle: still asleep or waiting after ${formatDuration(facts.wallMs)}` };
    case "memory":
      return tooLarge();
    case "allocation":
      return {
        verdict: "MLE",
        message: `asked at once for more memory than the machine has, far over ${memoryLimit()}`,
      };
    case "output":
      return { verdict: "OLE", message: `wrote more than ${formatSize(limits.outputBytes)}` };
    case "files":
      return { verdict: "OLE", message: `wrote more than ${MAX_FILES} files, or too much to them` };
    case "threads":
      return { verdict: "RE", message: `started more than ${MAX_THREADS} threads` };
  }
  if ((facts.memoryBytes ?? 0) > limits.memoryBytes) return tooLarge();
  if (timeUsed(facts) > limits.cpuMs) return tooSlow();
  if (facts.exitCode === 0) return undefined;

  // The kernel refuses to load such a program at all, and reports that as a crash.
  if (program.staticBytes > totalmem()) return staticMemoryFailure(program, limits);
  const stderr = program.readable(facts.stderr);
  if (program.outOfMemory?.test(stderr))
    return { verdict: "MLE", message: `ran out of memory within ${memoryLimit()}` };
  const cause = causeIn(stderr);
  if (facts.signal === null) {
    return { verdict: "RE", message: `exited with status ${facts.exitCode}${cause ? `: ${cause}` : ", not 0"}` };
  }
  const meaning = cause ?? SIGNAL_MEANINGS[facts.signal];
  return { verdict: "RE", message: meaning ? `${facts.signal}, ${meaning}` : `ended by ${facts.signal}` };
}

export function staticMemoryFailure({ staticBytes }: Runtime, { memoryBytes }: RunLimits): Failure | undefined {
  if (staticBytes <= memoryBytes) return undefined;
  return {
    verdict: "MLE",
    message: `its global arrays take ${formatSize(staticBytes)}, over the limit of ${formatSize(memoryBytes)}`,
  };
}

/** Without the sandbox, elapsed time has to do. */
function timeUsed({ cpuMs, wallMs }: Pick<RunFacts, "cpuMs" | "wallMs">): number {
  return cpuMs ?? wallMs;
}
