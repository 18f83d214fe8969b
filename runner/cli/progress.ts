import type { createLogUpdate } from "log-update";
import { paint, printable } from "./terminal.ts";

const REDRAW_MS = 100;

let draw: ReturnType<typeof createLogUpdate> | undefined;
let timer: NodeJS.Timeout | undefined;
let describe: (() => string) | undefined;

async function redraw(): Promise<void> {
  // Loaded late, so that a command that ends within a blink never pays for it.
  draw ??= (await import("log-update")).createLogUpdate(process.stderr, { showCursor: true });
  if (describe) draw(describe());
}

/** Keeps a status on stderr up to date, on a terminal only. `status` is called for each redraw. */
export function showProgress(status: () => string): void {
  if (!process.stderr.isTTY) return;
  describe = status;
  timer ??= setInterval(redraw, REDRAW_MS).unref();
}

/** Call before printing results. */
export function clearProgress(): void {
  clearInterval(timer);
  timer = undefined;
  describe = undefined;
  draw?.clear();
}

export function printNotice(message: string): void {
  draw?.clear();
  process.stderr.write(`${paint.dim(printable(message))}\n`);
}
