import { KiB, MiB } from "../base/units.ts";
import type { Command } from "../sandbox/run.ts";
import { nodeToolchain } from "./toolchain.ts";

/** What Node itself keeps resident. */
const RUNTIME_MB = 44;

export interface NodeOptions {
  readonly memoryBytes: number;
  readonly readable?: readonly string[];
  readonly args?: readonly string[];
}

/** Runs a script with a heap that fits the limit, so that garbage is collected before it counts as too much memory. */
export function nodeCommand(script: string, { memoryBytes, readable = [], args = [] }: NodeOptions): Command {
  const { tool, reads } = nodeToolchain();
  const memoryMB = Math.floor(memoryBytes / MiB);
  const nurseryMB = Math.max(1, Math.min(16, Math.floor(memoryMB / 32)));
  // Any less refuses live data that would fit; any more lets garbage pass the limit before it is collected.
  const heapMB = memoryMB - RUNTIME_MB - Math.ceil(1.5 * nurseryMB);
  const stackKB = Math.floor(Math.min(memoryBytes * 0.95, 1900 * MiB) / KiB);
  return {
    argv: [
      tool,
      `--max-old-space-size=${Math.max(12, heapMB)}`,
      `--max-semi-space-size=${nurseryMB}`,
      // Elsewhere the system's stack cannot be made that large.
      ...(process.platform === "linux" ? [`--stack-size=${stackKB}`] : []),
      "--enable-source-maps",
      script,
      ...args,
    ],
    // Node aborts when OpenSSL's configuration exists but cannot be read.
    env: process.platform === "win32" ? {} : { OPENSSL_CONF: "/dev/null" },
    toolchain: reads,
    // process.memoryUsage() throws if it cannot read the process's own figures.
    readable: [script, "/proc/self/stat", ...readable],
  };
}
