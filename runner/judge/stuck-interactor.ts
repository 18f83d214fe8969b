import { closeSync, constants, openSync, readSync } from "node:fs";
import type { InteractorRuling, Pipes } from "./referee.ts";

const FLOOD_BYTES = 4096;

/** For an interactor that had to be stopped: a solution that it left waiting is not to blame, unless it flooded it. */
export function blameIfStuck(pipes: Pipes, signal: AbortSignal): Pick<InteractorRuling, "sawEnd"> {
  return signal.aborted && !isFlooded(pipes.stdin) ? { sawEnd: false } : {};
}

function isFlooded(pipe: string): boolean {
  const descriptor = openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    return readSync(descriptor, Buffer.allocUnsafe(FLOOD_BYTES)) === FLOOD_BYTES;
  } catch {
    return false;
  } finally {
    closeSync(descriptor);
  }
}
