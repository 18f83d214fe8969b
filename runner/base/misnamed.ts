import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { DicastError } from "./errors.ts";

/** For a YAML file that may be absent: one that was saved under nearly its name must not be passed over in silence. */
export function refuseMisnamed(folder: string, name: string): void {
  if (!existsSync(folder) || existsSync(join(folder, name))) return;
  const near = readdirSync(folder).find((other) => other.toLowerCase().replace(/\.ya?ml(\.txt)?$/, ".yaml") === name);
  if (near) throw new DicastError(`${join(folder, near)} is not read under that name`, `Rename it to ${name}.`);
}
