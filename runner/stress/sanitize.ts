import { existsSync } from "node:fs";
import { join } from "node:path";
import { GiB } from "../base/units.ts";
import type { Program, Source } from "../languages/program.ts";
import type { Session, Suspect } from "./session.ts";

/** Sanitized code is a few times slower, and needs room for its shadow memory. */
const SLOWDOWN = 4;

const UNDEFINED_BEHAVIOUR = /^(.+?):(\d+):\d+: runtime error: (.*)$/m;
const STACK_FRAME = /^ *#\d+ 0x\w+ in (.+?):(\d+)(?::\d+)?$/gm;

/** The standard library's assertions, and the address sanitizer's own words, in plainer ones. */
const PLAIN_WORDS: readonly (readonly [RegExp, string])[] = [
  [/Assertion '__(n|pos|idx) <.*' failed/, "index out of range"],
  [/Assertion '!.*empty\(\)' failed/, "use of an empty container"],
  [/ERROR: AddressSanitizer: SEGV/, "invalid memory access"],
];

function whatHappened(stderr: string): string | undefined {
  return (
    UNDEFINED_BEHAVIOUR.exec(stderr)?.[3] ??
    PLAIN_WORDS.find(([pattern]) => pattern.test(stderr))?.[1] ??
    /ERROR: AddressSanitizer: (?!ABRT)([\w-]+)/.exec(stderr)?.[1].replaceAll("-", " ")
  );
}

/** The innermost place that is in the source, or in a header beside it. A frame's text ends with its file. */
function ownPlace(stderr: string, { name, folder = "" }: Source): string | undefined {
  const first = UNDEFINED_BEHAVIOUR.exec(stderr);
  for (const [, text, line] of [...(first ? [first] : []), ...stderr.matchAll(STACK_FRAME)]) {
    const file = ` ${text}`.endsWith(` ${name}`) ? name : text.slice(text.lastIndexOf(" ") + 1);
    if (file === name || (!file.startsWith("/") && existsSync(join(folder, file)))) return `${file}:${line}`;
  }
  return undefined;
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

/** The sanitizers' first complaint, as `file:line: what happened`. */
export async function runSanitized(
  { arena, problem }: Session,
  source: Source,
  program: Program,
  input: Uint8Array,
): Promise<string | undefined> {
  const limits = { timeMs: problem.limits.timeMs * SLOWDOWN, memoryBytes: 2 * problem.limits.memoryBytes + GiB };
  const [{ result }] = await arena.run(program, [{ input }], { limits, confirm: false });
  const stderr = result.evidence?.stderr ?? "";
  const what = whatHappened(stderr);
  return what && [ownPlace(stderr, source) ?? [], what].flat().join(": ");
}
