// A run's request as the launcher takes it, with the caps that every run gets.
import { type Content, contentSize } from "../base/content.ts";
import { MiB } from "../base/units.ts";
import type { HiddenPaths } from "./hidden-paths.ts";
import { DEVICE_RIGHTS, READ, workingFolderRights } from "./landlock.ts";
import type { RunRequest } from "./run.ts";
import { coreWord, frame, Request, words } from "./wire.ts";

export const MAX_THREADS = 128;
export const MAX_FILES = 64;
const COMPILER_CAPS = { threads: 1024, files: 20_000, descriptors: 4096 };
const SOLUTION_CAPS = { threads: MAX_THREADS, files: MAX_FILES, descriptors: 256 };
/** A run may go this far past its CPU limit, so that a near miss can be told from a hopeless case. */
const CPU_GRACE_MS = 20;
const [RLIMIT_CPU, RLIMIT_FSIZE, RLIMIT_STACK, RLIMIT_CORE, RLIMIT_NOFILE] = [0, 1, 3, 4, 7];

const DEVICE_FRAMES = Object.entries(DEVICE_RIGHTS).map(([path, rights]) => frame(Request.rule, words(rights), path));

function capsOf({ children }: RunRequest): typeof SOLUTION_CAPS {
  return children ? COMPILER_CAPS : SOLUTION_CAPS;
}

function dataFrame(content: Content): Buffer {
  return content instanceof Uint8Array ? frame(Request.bytes, content) : frame(Request.copy, content.path);
}

/** A hard limit of zero stands for the launcher's own. */
function rlimit(resource: number, soft: number, hard = soft): Buffer {
  return frame(Request.rlimit, words(resource, soft, hard));
}

/** What a launcher remembers from run to run: the environment, the paths that may be read, and the rlimits. */
function termFrames(request: RunRequest, hidden: HiddenPaths): Buffer[] {
  const { env = {}, toolchain = [], readable = [], children, limits } = request;
  const paths = new Set([...toolchain.flatMap((root) => hidden.around(root)), ...readable]);
  const managed = Boolean(children || request.managesFolder);
  return [
    // A folder in which files can be deleted may look unused when it is not, so it never serves twice.
    frame(Request.terms, words(workingFolderRights(managed), Number(managed))),
    ...Object.entries(env).map(([name, value]) => frame(Request.env, `${name}=${value}`)),
    ...DEVICE_FRAMES,
    ...Array.from(paths, (path) => frame(Request.rule, words(READ), path)),
    // The watchdog comes first; this is for the day that the launcher itself is killed. The kernel counts it in
    // ticks, which on a busy machine run ahead of the true figure, so it is far off.
    rlimit(RLIMIT_CPU, Math.min((3 * limits.cpuMs) / 1000 + 10, 2 ** 31)),
    rlimit(RLIMIT_FSIZE, limits.outputBytes + 1),
    // Programs raise their own stack limit out of habit, and some die if they cannot. Memory is capped either way.
    rlimit(RLIMIT_STACK, children ? 64 * MiB : limits.memoryBytes, 0),
    // One byte, not none: zero does not stop a core dump that is piped to a crash reporter.
    rlimit(RLIMIT_CORE, 1),
    rlimit(RLIMIT_NOFILE, capsOf(request).descriptors),
  ];
}

/** Compares all that `termFrames` reads. Identity is enough, since runs of one program share these objects. */
function haveSameTerms(left: RunRequest, right: RunRequest): boolean {
  return (
    left.env === right.env &&
    left.toolchain === right.toolchain &&
    left.readable === right.readable &&
    left.children === right.children &&
    left.managesFolder === right.managesFolder &&
    left.limits.cpuMs === right.limits.cpuMs &&
    left.limits.memoryBytes === right.limits.memoryBytes &&
    left.limits.outputBytes === right.limits.outputBytes
  );
}

function runFrames(request: RunRequest, id: number): Buffer[] {
  const { argv, folder, pipes, stdin, place, collect, limits } = request;
  const frames = argv.map((argument) => frame(Request.arg, argument));
  if (folder) frames.push(frame(Request.folder, folder));
  if (pipes) frames.push(frame(Request.pipeIn, pipes.stdin), frame(Request.pipeOut, pipes.stdout));
  else if (stdin) frames.push(dataFrame(stdin));
  const caps = capsOf(request);
  let folderBytes = 2 * limits.outputBytes + 16 * MiB;
  let folderEntries = caps.files;
  for (const [name, content] of place ? Object.entries(place) : []) {
    frames.push(frame(Request.place, name), dataFrame(content));
    folderBytes += contentSize(content);
    folderEntries++;
  }
  for (const name of collect ?? []) frames.push(frame(Request.collect, name));
  const [cpuUs, wallUs] = [(limits.cpuMs + CPU_GRACE_MS) * 1000, limits.wallMs * 1000];
  const { memoryBytes, outputBytes } = limits;
  const core = coreWord(request.core);
  frames.push(
    frame(
      Request.run,
      words(id, cpuUs, wallUs, memoryBytes, outputBytes, folderBytes, folderEntries, caps.threads, core),
    ),
  );
  return frames;
}

/** Returns the encoder for one launcher, which must be sent all that it encodes, in order. */
export function requestEncoder(hidden: HiddenPaths): (request: RunRequest, id: number) => Buffer[] {
  let inForce: { readonly request: RunRequest; readonly hiddenCount: number } | undefined;
  return (request, id) => {
    const frames = runFrames(request, id);
    if (inForce?.hiddenCount === hidden.count && haveSameTerms(inForce.request, request)) return frames;
    const terms = termFrames(request, hidden);
    inForce = { request: { ...request, stdin: undefined, place: undefined }, hiddenCount: hidden.count };
    return [...terms, ...frames];
  };
}

/** A request with no program. Its `before` frames are obeyed, and it is answered like any other. */
export function emptyRequest(id: number, before: readonly Buffer[]): Buffer[] {
  return [...before, frame(Request.run, words(id, 0, 0, 0, 0, 0, 0, 0, 0))];
}
