import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

function findPackageRoot(folder: string): string {
  const isRoot = existsSync(join(folder, "package.json")) || folder === dirname(folder);
  return isRoot ? folder : findPackageRoot(dirname(folder));
}

/** The checkout or the installed package. It may be read-only. */
export const packageRoot = findPackageRoot(import.meta.dirname);

/** A file that `npm run build` made. */
export function builtFile(...path: string[]): string {
  return join(packageRoot, "dist", ...path);
}
