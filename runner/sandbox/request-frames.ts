// A run's request as the launcher takes it, with the caps that every run gets.
import { type Content, contentSize } from "../base/content.ts";
import { MiB } from "../base/units.ts";
import type { HiddenPaths } from "./hidden-paths.ts";
import { DEVICE_RIGHTS, READ } from "./landlock.ts";
import type { Command, RunRequest } from "./run.ts";
import { frame, Request, words } from "./wire.ts";

export const MAX_THREADS = 128;
export const MAX_FILES = 64;
const COMPILER_CAPS = { threads: 1024, files: 20_000, descriptors: 4096 };
const SOLUTION_CAPS = { threads: MAX_THREADS, files: MAX_FILES, descriptors: 256 };
/** A run may go this far past its CPU limit, so that a near miss can be told from a hopeless case. */
const CPU_GRACE_MS = 20;
const [RLIMIT_CPU, RLIMIT_FSIZE, RLIMIT_STACK, RLIMIT_CORE, RLIMIT_NOFILE] = [0, 1, 3, 4, 7];

const DEVICE_FRAMES = Object.entries(DEVICE_RIGHTS).map(([path, rights]) => frame(Request.rule, words(rights), path));

function dataFrame(content: Content): Buffer {
  return content instanceof Uint8Array ? frame(Request.bytes, content) : frame(Request.copy, content.path);
}

function rlimit(resource: number, value: number, mayRaise = false): Buffer {
  return frame(Request.rlimit, words(resource, value, Number(mayRaise)));
}

function commandFrames({ argv, env = {}, toolchain = [], readable = [] }: Command, hidden: HiddenPaths): Buffer[] {
  const paths = new Set([...toolchain.flatMap((root) => hidden.around(root)), ...readable]);
  return [
    ...argv.map((argument) => frame(Request.arg, argument)),
    ...Object.entries(env).map(([name, value]) => frame(Request.env, `${name}=${value}`)),
    ...DEVICE_FRAMES,
    ...Array.from(paths, (path) => frame(Request.rule, words(READ), path)),
  ];
}

export function requestFrames(request: RunRequest, id: number, hidden: HiddenPaths): Buffer {
  const { cpuMs, wallMs, memoryBytes, outputBytes } = request.limits;
  const caps = request.children ? COMPILER_CAPS : SOLUTION_CAPS;
  const placed = Object.entries(request.place ?? {});
  const placedBytes = placed.reduce((sum, [, content]) => sum + contentSize(content), 0);
  const frames = commandFrames(request, hidden);
  if (request.folder) frames.push(frame(Request.folder, request.folder));
  if (request.pipes)
    frames.push(frame(Request.pipeIn, request.pipes.stdin), frame(Request.pipeOut, request.pipes.stdout));
  else if (request.stdin) frames.push(dataFrame(request.stdin));
  for (const [name, content] of placed) frames.push(frame(Request.place, name), dataFrame(content));
  for (const name of request.collect ?? []) frames.push(frame(Request.collect, name));
  frames.push(
    // The watchdog comes first; this is for the day that the launcher itself is killed. The kernel counts it in
    // ticks, which on a busy machine run ahead of the true figure, so it is far off.
    rlimit(RLIMIT_CPU, Math.min((3 * cpuMs) / 1000 + 10, 2 ** 31)),
    rlimit(RLIMIT_FSIZE, outputBytes + 1),
    // Programs raise their own stack limit out of habit, and some die if they cannot. Memory is capped either way.
    rlimit(RLIMIT_STACK, request.children ? 64 * MiB : memoryBytes, true),
    // One byte, not none: zero does not stop a core dump that is piped to a crash reporter.
    rlimit(RLIMIT_CORE, 1),
    rlimit(RLIMIT_NOFILE, caps.descriptors),
    frame(
      Request.run,
      words(
        id,
        (cpuMs + CPU_GRACE_MS) * 1000,
        wallMs * 1000,
        memoryBytes,
        outputBytes,
        placedBytes + 2 * outputBytes + 16 * MiB,
        placed.length + caps.files,
        caps.threads,
      ),
    ),
  );
  return Buffer.concat(frames);
}

/** A request with no program. Its `before` frames are obeyed, and it is answered like any other. */
export function emptyRequest(id: number, before: readonly Buffer[]): Buffer {
  return Buffer.concat([...before, frame(Request.run, words(id, 0, 0, 0, 0, 0, 0, 0))]);
}
