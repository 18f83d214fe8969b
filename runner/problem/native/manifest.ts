import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { DicastError } from "../../base/errors.ts";
import { isInside } from "../../base/paths.ts";
import { readYamlFile } from "../../base/yaml-file.ts";
import { shownPath } from "../host/source-lines.ts";
import type { JuryProgram } from "../model.ts";
import { MANIFEST, testdataFolder } from "./locate.ts";
import { type ProblemFile, problemSchema, versionField } from "./schema.ts";

/** A problem's problem.yaml, and the files that it speaks of. */
export class Manifest {
  readonly file: ProblemFile;
  readonly testdata: string;
  private readonly shown: string;

  constructor(
    readonly folder: string,
    private readonly includeFolders: readonly string[] = [],
  ) {
    this.shown = shownPath(join(folder, MANIFEST));
    this.testdata = testdataFolder(folder);
    this.file = readManifest(this.shown);
  }

  fault(key: string, message: string, hint?: string): DicastError {
    return new DicastError(`${this.shown}: ${key}: ${message}`, hint);
  }

  /** Its programs may include headers from anywhere in the problem. */
  program(path: string, { language, args }: Pick<JuryProgram, "language" | "args"> = {}): JuryProgram {
    return { path, language, args, includeFolders: [this.folder, ...this.includeFolders] };
  }

  /** A file that is found by its name alone. */
  optional(name: string): string | undefined {
    const path = join(this.folder, name);
    return existsSync(path) ? path : undefined;
  }

  /** A file that `key` names. */
  required(key: string, name: string, parent = this.folder): string {
    const path = resolve(parent, name);
    if (!existsSync(path)) throw this.fault(key, `there is no ${shownPath(path)}`);
    return ownFile(path, parent);
  }
}

/** A problem may come from a stranger, and its files end up before programs and contestants. */
export function ownFile(path: string, parent: string): string {
  if (existsSync(path) && isInside(realpathSync(path), realpathSync(parent))) return path;
  throw new DicastError(`${shownPath(path)} leads outside ${shownPath(parent)}`, "Copy the file into the problem.");
}

function readManifest(path: string): ProblemFile {
  try {
    return readYamlFile(path, problemSchema);
  } catch (error) {
    // A newer version may have keys that are unknown here; the version is then the cause.
    const { version } = readYamlFile(path, problemSchema.pick({}).loose());
    if (version !== undefined) readYamlFile(path, problemSchema.pick({}).extend({ version: versionField }).loose());
    throw error;
  }
}
