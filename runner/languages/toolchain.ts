import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { execa } from "execa";
import { cachedValue, cacheKey } from "../base/cache.ts";
import { DicastError } from "../base/errors.ts";
import { fill } from "./placeholders.ts";
import type { Language, ToolchainSpec } from "./table-schema.ts";

export interface Toolchain {
  /** The real program, behind any version manager's shim. */
  readonly tool: string;
  readonly prefix: string;
  readonly version: string;
  /** Changes when the tool is replaced. */
  readonly stamp: string;
  /** What it needs to read, the system's libraries included. */
  readonly reads: readonly string[];
}

export const SYSTEM_LIBRARIES = [
  "/lib",
  "/lib64",
  "/usr/lib",
  "/usr/lib64",
  "/usr/local/lib",
  "/etc/ld.so.cache",
  "/nix/store",
];
const PROBE_TIMEOUT_MS = 60_000;
/** These choose among installed versions of any tool. */
const GENERAL_SELECTORS = [".tool-versions", "mise.toml", ".mise.toml"];

const found = new Map<string, Promise<Toolchain>>();

/** Rejects with advice when it is not installed. Probes run once for each installed tool, and are cached. */
export function findToolchain(language: Language): Promise<Toolchain> {
  const key = `${JSON.stringify(language.toolchain)}${process.env.PATH}`;
  const toolchain = found.get(key) ?? probe(language);
  found.set(key, toolchain);
  toolchain.catch(() => found.delete(key));
  return toolchain;
}

export function nodeToolchain(): Toolchain {
  const tool = process.execPath;
  const prefix = dirname(dirname(tool));
  // Distributions keep parts of Node's own library under share/nodejs.
  const reads = [...SYSTEM_LIBRARIES, tool, join(prefix, "lib"), join(prefix, "share/nodejs")];
  return { tool, prefix, version: `Node ${process.version}`, stamp: process.version, reads };
}

async function probe({ name, toolchain: spec }: Language): Promise<Toolchain> {
  if (spec.find.length === 0) return nodeToolchain();
  const onPath = spec.find.map(searchPath).find(Boolean);
  if (!onPath) {
    throw new DicastError(`${name} needs ${spec.find[0]}, which is not on the PATH`, `To get it: ${spec.install}.`);
  }
  const selectors = [...spec.selectedBy, ...GENERAL_SELECTORS].map(selectorState);
  const locationKey = cacheKey(JSON.stringify(spec), onPath, stampOf(onPath), ...selectors);
  const remembered = await cachedValue("toolchains", locationKey, () => locate(onPath, spec));
  const [tool, ...extraReads] = existsSync(remembered[0]) ? remembered : await locate(onPath, spec);
  const stamp = `${tool} ${stampOf(tool)}`;
  const real = realpathSync(tool);
  const prefix = dirname(dirname(real));
  const version = await cachedValue("toolchains", cacheKey(stamp, ...spec.version), async () => {
    return (await ask(tool, spec.version)).trim().split("\n")[0];
  });
  const reads = spec.reads.flatMap((path) => expandStar(fill(path, { prefix })));
  return { tool, prefix, version, stamp, reads: [...SYSTEM_LIBRARIES, real, ...reads, ...extraReads] };
}

/** The tool's path, then any further paths that it says it needs. */
async function locate(onPath: string, { locate }: ToolchainSpec): Promise<string[]> {
  // Links are not followed, as some tools go by the name that they are called under: clang++ is a link to clang.
  if (!locate) return [onPath];
  const said = await ask(onPath, locate.args);
  const lines = locate.pattern ? [new RegExp(locate.pattern, "m").exec(said)?.[1] ?? ""] : said.split(/\r?\n/);
  const [first, ...rest] = lines.filter(isAbsolute);
  const tool = withExecutableSuffix(`${first}${locate.append ?? ""}`);
  if (!existsSync(tool))
    throw new DicastError(`${onPath} did not say where it is installed. It said: ${said.slice(0, 300)}`);
  return [tool, ...rest];
}

async function ask(tool: string, args: readonly string[]): Promise<string> {
  const result = await execa(tool, args, { all: true, reject: false, stdin: "ignore", timeout: PROBE_TIMEOUT_MS });
  if (result.failed) throw new DicastError(`${tool} does not work: ${result.all?.trim() || result.shortMessage}`);
  return result.all ?? "";
}

function withExecutableSuffix(path: string): string {
  return process.platform === "win32" && !path.endsWith(".exe") ? `${path}.exe` : path;
}

function searchPath(name: string): string | undefined {
  const folders = isAbsolute(name) ? [""] : (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  // ccache poses as the compiler, and wants a writable cache of its own.
  return folders
    .map((folder) => withExecutableSuffix(join(folder, name)))
    .find((path) => existsSync(path) && basename(realpathSync(path)) !== "ccache");
}

function stampOf(path: string): string {
  if (!existsSync(path)) return "";
  const { ino, size, mtimeMs } = statSync(path);
  return `${ino} ${size} ${mtimeMs}`;
}

/** `$NAME` is a variable; a path is a file; a bare name is a file in the current folder or any above it. */
function selectorState(selector: string): string {
  const expanded = selector.replace(/^~/, homedir()).replace(/^\$(\w+)/, (_, name: string) => process.env[name] ?? "");
  if (selector.includes("/")) return stampOf(expanded);
  if (selector.startsWith("$")) return expanded;
  let state = "";
  for (let folder = process.cwd(); folder !== dirname(folder); folder = dirname(folder))
    state += stampOf(join(folder, selector));
  return state;
}

function expandStar(path: string): string[] {
  if (!path.endsWith("*")) return [path];
  const [folder, start] = [dirname(path), basename(path).slice(0, -1)];
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => name.startsWith(start))
        .map((name) => join(folder, name))
    : [];
}
