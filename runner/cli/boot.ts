#!/usr/bin/env node
// The `dicast` bin. It runs the bundled command line with V8's compiled code from an earlier run of the same command,
// which takes about half off the start-up. Node does this by itself only from version 22.
import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { cacheKey, cacheRoot, writeAtomically } from "../base/cache.ts";
import { markInUse } from "../base/eviction.ts";

const bundle = join(__dirname, process.argv[2] === "grade" ? "grade.cli.cjs" : "every-command.cli.cjs");
const command = process.argv.slice(2, process.argv[2] === "contest" ? 4 : 3);
const { ino, ctimeMs } = statSync(bundle);
// V8 checks no more of the source than its length, so the key has to tell builds apart.
const key = cacheKey(bundle, `${ino} ${ctimeMs}`, process.version, ...command.filter((word) => /^[a-z]+$/.test(word)));
const compiledPath = join(cacheRoot(), "startup", key);

/** It only saves time, so a cache that cannot be used is no fault here. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const cachedData = attempt(() => (markInUse(compiledPath) ? readFileSync(compiledPath) : undefined));
const script = new Script(readFileSync(bundle, "latin1"), { filename: bundle, cachedData });
if (!cachedData || script.cachedDataRejected) {
  // By then the functions that this command needs have been compiled too.
  process.once(
    "exit",
    (status) => status < 2 && attempt(() => writeAtomically(compiledPath, script.createCachedData())),
  );
}
script.runInThisContext()(require, dirname(bundle));
