import type { Command, RunLimits, Sandbox } from "../sandbox/run.ts";
import type { BuildOptions, Source } from "./program.ts";
import type { Language } from "./table-schema.ts";
import type { Toolchain } from "./toolchain.ts";

export interface Job {
  readonly sandbox: Sandbox;
  readonly source: Source;
  readonly language: Language;
  readonly toolchain: Toolchain;
  readonly options: BuildOptions;
}

export type Files = Readonly<Record<string, Uint8Array>>;

/** How one source is to be built and run. A driver makes it from the language's entry in the table. */
export interface Recipe {
  /** What the compiler's folder starts with, by relative path. */
  readonly files: Files;
  /** The source's own path among them. */
  readonly source: string;
  /** Whatever else the result depends on, for the cache's key. */
  readonly settings: readonly string[];
  /** Called only when the cache has no such build. It works in a folder that holds `files`. */
  compile(folder: string): Promise<Compilation>;
  /** Called once with the finished program's folder. */
  launch(folder: string): Promise<Launch>;
}

export type Launch = (limits: RunLimits) => Command;

export interface Compilation {
  readonly ok: boolean;
  readonly log: string;
  /** The limit that the compiler hit, in words. */
  readonly limit?: string;
  /** It might succeed another time, so the result is not to be cached. */
  readonly transient?: boolean;
  readonly compilesAs?: string;
}
