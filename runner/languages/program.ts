import type { Command, RunLimits } from "../sandbox/run.ts";

/** What is to be compiled. */
export interface Source {
  /** As the user knows it; its extension picks the language. Never used as a path. */
  readonly name: string;
  readonly bytes: Uint8Array;
  /** An id or alias from the language table, such as `cpp14`. */
  readonly language?: string;
  /** Where the file lies, so that the headers and modules beside it are found. Without it, it stands alone. */
  readonly folder?: string;
  /** The other files of a program that is a folder, by relative path. Those in its language are compiled with it. */
  readonly companions?: Readonly<Record<string, Uint8Array>>;
  /** The relative path under which its companions expect it. */
  readonly stagedAs?: string;
}

export interface BuildOptions {
  /** Folders that are searched for `#include`, and inside which `..` is allowed. */
  readonly includeFolders?: readonly string[];
  /** Whether `ONLINE_JUDGE` is defined. It is unless this is false. */
  readonly onlineJudge?: boolean;
  /** Build under the address and undefined-behaviour sanitizers, where the language has them. */
  readonly sanitize?: boolean;
  /** The language to take for an extension that several share, by family: `{ cpp: "cpp14" }`. */
  readonly preferred?: Readonly<Record<string, string>>;
  /** The companion that holds the entry point, when a grader drives the source. */
  readonly entry?: string;
  /** The program is the jury's: its TypeScript may import from anywhere in this folder, and is bundled. */
  readonly bundleFrom?: string;
  /** Asked for only when a script exports `solve` and reads no input itself. */
  readonly solveHarness?: () => Promise<SolveHarness>;
}

/** A CommonJS file whose export `run` is called as `run(load, ...args)`; `await load()` gives the solution's exports. */
export interface SolveHarness {
  readonly script: string;
  readonly args: readonly string[];
  readonly readable: readonly string[];
}

/** A program that is ready to run. */
export interface Program {
  /** An id from the language table. */
  readonly language: string;
  /** Languages that differ only in version or implementation share one: `c`, `cpp`, `python`, `java`... */
  readonly family: string;
  /** The source's name, for messages. */
  readonly name: string;
  /** Changes when the source, its headers, the flags or the toolchain do. */
  readonly key: string;
  /** The read-only folder with what the compiler made; for an interpreted language, the source. */
  readonly folder: string;
  /** Code and global arrays of a native binary, touched or not. */
  readonly staticBytes: number;
  /** What its runtime prints when it runs out of memory. */
  readonly outOfMemory: RegExp | undefined;
  /** Runtimes size their heaps and stacks from the limits. Throws if the runtime cannot start within them. */
  command(limits: RunLimits, args?: readonly string[]): Command;
  /** Its stderr as text, with the cache's paths turned back into the user's. */
  readable(stderr: Uint8Array): string;
}

/** `log` is what the compiler said, with the user's file name in it. */
export type Build =
  | { readonly ok: true; readonly language: string; readonly log: string; readonly program: Program }
  | {
      readonly ok: false;
      readonly language: string;
      readonly log: string;
      /** One line: the first error, or the limit that the compiler hit. */
      readonly message: string;
      /** Another standard of the language, under which the source does compile. */
      readonly compilesAs?: string;
    };
