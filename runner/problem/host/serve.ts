import { format, inspect } from "node:util";
import { deserialize } from "node:v8";
import { readFully, writeFully } from "./descriptors.ts";
import { Misuse } from "./modules.ts";
import { CHANNEL, frame, HEADER_BYTES, type Operations, type Reply, type Request, type Thrown } from "./protocol.ts";

const MAX_PRINTED = 4000;

let printed = "";
let culprit: string | undefined;

/** Says who is at work from here on in this call, such as `generator maze`, in case it throws. */
export function blame(who: string): void {
  culprit = who;
}

function describe(error: unknown): Thrown {
  if (error instanceof Misuse) return { message: error.message, stack: "", who: culprit };
  const isError = error instanceof Error;
  return {
    message: `threw ${isError ? error : inspect(error)}`,
    stack: isError ? (error.stack ?? "") : "",
    who: culprit,
  };
}

function receive(): Request | undefined {
  const header = Buffer.allocUnsafe(HEADER_BYTES);
  if (!readFully(CHANNEL, header)) return undefined;
  const body = Buffer.allocUnsafeSlow(header.readUInt32LE());
  return readFully(CHANNEL, body) ? (deserialize(body) as Request) : undefined;
}

/** The whole life of a guest: answers calls, one at a time, until the channel closes. */
export async function serve(operations: Operations): Promise<void> {
  const exit = process.exit.bind(process);
  process.exit = () => {
    throw new Error("process.exit was called; return or throw instead");
  };
  for (const method of ["log", "info", "debug", "warn", "error"] as const) {
    console[method] = (...values: unknown[]) => {
      if (printed.length < MAX_PRINTED) printed = `${printed}${format(...values)}\n`.slice(0, MAX_PRINTED);
    };
  }
  // Kit functions may lie between the throw and the author's own line.
  Error.stackTraceLimit = 30;

  // Sent before any of the author's code has run, so the client can trust it.
  writeFully(CHANNEL, frame({ value: process.pid, printed }));
  for (let request = receive(); request; request = receive()) {
    printed = "";
    culprit = undefined;
    let reply: Buffer;
    try {
      const value: Reply["value"] = await operations[request.operation](request.argument as never);
      reply = frame({ value, printed });
    } catch (error) {
      reply = frame({ thrown: describe(error), printed });
    }
    writeFully(CHANNEL, reply);
  }
  exit(0);
}
