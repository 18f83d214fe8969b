import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { compileFunction } from "node:vm";
import * as kit from "../../kit/index.ts";

/** A fault in how a module is written, which has no stack worth showing. */
export class Misuse extends Error {}

const loaded = new Map<string, Record<string, unknown>>();

const provided = new Map<string, string>();

/** For a script that has to stand alone: `loadModule(path)` then takes this code and reads no file. */
export function provideModule(path: string, code: string): void {
  provided.set(path, code);
}

/** The exports of a bundled module. Its `dicast/kit` is this guest's own copy, so both see the same classes. */
export function loadModule(path: string): Record<string, unknown> {
  const known = loaded.get(path);
  if (known) return known;
  const module = { exports: {} };
  const require = (name: string): unknown => (name === "dicast/kit" ? kit : createRequire(resolve(path))(name));
  const run = compileFunction(provided.get(path) ?? readFileSync(path, "utf8"), ["module", "exports", "require"], {
    filename: path,
  });
  run(module, module.exports, require);
  loaded.set(path, module.exports);
  return module.exports;
}

export function exportedFunction<Signature>(exports: Record<string, unknown>, name: string): Signature {
  if (typeof exports[name] === "function") return exports[name] as Signature;
  const others = Object.keys(exports).filter((key) => typeof exports[key] === "function");
  throw new Misuse(`exports no function "${name}"${others.length > 0 ? `, only ${others.join(", ")}` : ""}`);
}
