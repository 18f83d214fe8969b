import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";

/** Landlock can only grant whole trees. This cuts secrets out of a tree by granting what lies around them. */
export class HiddenPaths {
  private readonly hidden = new Set<string>();
  /** Every folder that has something hidden inside it. */
  private readonly ancestors = new Set<string>();
  private readonly carved = new Map<string, readonly string[]>();

  /** Changes whenever `around` may answer differently. */
  get count(): number {
    return this.hidden.size;
  }

  add(path: string): void {
    if (!existsSync(path)) return;
    const real = realpathSync.native(path);
    if (this.hidden.has(real)) return;
    this.hidden.add(real);
    for (let folder = real; folder !== dirname(folder); folder = dirname(folder)) this.ancestors.add(dirname(folder));
    this.carved.clear();
  }

  /** Paths that together cover `root` less what is hidden in it. A root inside a hidden folder is granted as asked. */
  around(root: string): readonly string[] {
    const known = this.carved.get(root);
    if (known) return known;
    const paths = existsSync(root) ? this.carve(realpathSync.native(root)) : [];
    this.carved.set(root, paths);
    return paths;
  }

  private carve(folder: string): string[] {
    if (this.hidden.has(folder)) return [];
    if (!this.ancestors.has(folder)) return [folder];
    // A rule on a link would grant its target, wherever that is.
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => !entry.isSymbolicLink())
      .flatMap((entry) => this.carve(join(folder, entry.name)));
  }
}
