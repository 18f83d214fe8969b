import { GiB } from "../base/units.ts";
import type { Program } from "../languages/program.ts";
import type { Session, Suspect } from "./session.ts";

/** Sanitized code is a few times slower, and needs room for its shadow memory. */
const SLOWDOWN = 4;

/** The first complaint in a sanitized run's stderr, as `file:line: what happened`. */
export function complaintIn(stderr: string): string | undefined {
  const frames = [...stderr.matchAll(/^ *#\d+ 0x\w+ in .* ([^\s(]+:\d+)(?::\d+)?$/gm)].map(([, place]) => place);
  const isOwn = (place: string) => !/^\/usr\/|\/include\/|^\.\.\/|libsanitizer/.test(place);
  const undefinedBehaviour = /^(.+?:\d+):\d+: runtime error: (.*)$/m.exec(stderr);
  const what =
    undefinedBehaviour?.[2] ??
    /: Assertion '(.*__n.*|!.*empty.*)' failed/
      .exec(stderr)?.[1]
      .replace(/.*empty.*/, "use of an empty container")
      .replace(/.*__n.*/, "index out of range") ??
    /ERROR: AddressSanitizer: (?!ABRT)([\w-]+)/
      .exec(stderr)?.[1]
      .replace(/^SEGV$/, "invalid memory access")
      .replaceAll("-", " ");
  const place = [undefinedBehaviour?.[1] ?? [], frames].flat().find(isOwn);
  return what && (place ? `${place}: ${what}` : what);
}

/** Undefined for a language without sanitizers, or a toolchain that lacks them. */
export async function buildSanitized(
  { arena, options }: Session,
  { program, source }: Suspect,
): Promise<Program | undefined> {
  if (options.sanitize === false || (program.family !== "c" && program.family !== "cpp")) return undefined;
  const build = await arena.judge.build(source, { includeFolders: options.includeFolders, sanitize: true });
  return build.ok ? build.program : undefined;
}

export async function runSanitized(
  { arena, problem }: Session,
  program: Program,
  input: Uint8Array,
): Promise<string | undefined> {
  const limits = { timeMs: problem.limits.timeMs * SLOWDOWN, memoryBytes: 2 * problem.limits.memoryBytes + GiB };
  const [{ result }] = await arena.run(program, [{ input }], { limits, confirm: false });
  return complaintIn(result.evidence?.stderr ?? "");
}
