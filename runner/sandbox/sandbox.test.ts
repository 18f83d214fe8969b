import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { readContent } from "../base/content.ts";
import { MiB } from "../base/units.ts";
import { SYSTEM_LIBRARIES } from "../languages/toolchain.ts";
import { folderWith, lacks } from "../testing/fixtures.ts";
import { discardFiles, openSandbox } from "./index.ts";
import { compileLauncher } from "./launcher-binary.ts";
import { SYSCALLS } from "./syscalls.ts";
import { frame, frameReader } from "./wire.ts";

const limits = { cpuMs: 20_000, wallMs: 60_000, memoryBytes: 64 * MiB, outputBytes: 8 * MiB };
const tool = (...argv) => ({ argv, limits, toolchain: [...SYSTEM_LIBRARIES, "/bin", "/usr/bin"] });

describe.each([
  ["confined", true],
  ["unconfined", false],
])("%s", async (_, confined) => {
  const sandbox = await openSandbox({ jobs: 2, confined });
  afterAll(() => sandbox.close());

  test.each([0, 1, 65_536, MiB, MiB + 1, 5 * MiB])("%i bytes go in and come out whole", async (size) => {
    const bytes = randomBytes(size);
    for (const stdin of [bytes, { path: join(folderWith({ input: bytes }), "input") }]) {
      const facts = await sandbox.run({ ...tool("/bin/cat"), stdin });
      expect(bytes.equals(readContent(facts.stdout))).toBe(true);
      discardFiles(facts);
      expect("path" in facts.stdout && existsSync(facts.stdout.path)).toBe(false);
    }
  });

  test("stderr keeps its start and its end", async () => {
    const stdin = Buffer.from(`first${"-".repeat(3 * MiB)}last`);
    const { stderr } = await sandbox.run({ ...tool("/bin/sh", "-c", "exec cat >&2"), stdin });
    expect(Buffer.from(stderr).toString()).toMatch(/^first-+\n\[\.\.\.\]\n-+last$/);
    expect(stderr.length).toBeLessThan(40_000);
  });

  test("cancelling stops the current run and those queued behind it, and no other", async () => {
    const stop = new AbortController();
    const stops = await sandbox.slot(async (slot) => {
      const runs = [1, 2, 3].map(() => slot.run({ ...tool("/bin/sleep", "50"), signal: stop.signal }));
      runs.push(slot.run(tool("/bin/true")));
      setTimeout(() => stop.abort(), 50);
      return (await Promise.all(runs)).map((facts) => facts.stop);
    });
    expect(stops).toEqual(["cancelled", "cancelled", "cancelled", null]);
  });

  test("a program that cannot start is an error, and the slot lives on", async () => {
    await expect(sandbox.run(tool("/no/such/program"))).rejects.toThrow("/no/such/program");
    expect((await sandbox.run(tool("/bin/false"))).exitCode).toBe(1);
  });

  test("`alone` waits for the other slots, and keeps them idle", async () => {
    const nap = (slot) => slot.run(tool("/bin/sleep", "0.1"));
    const all = await Promise.all([
      sandbox.slot(nap),
      sandbox.slot(nap),
      sandbox.alone(nap),
      sandbox.slot(nap),
      sandbox.alone(nap),
    ]);
    expect([all[0].shared, all[1].shared, all[2].shared, all[4].shared]).toEqual([true, true, false, false]);
  });
});

test("frames are read whole however the stream is cut", () => {
  const frames = fc.array(fc.tuple(fc.nat(9), fc.uint8Array({ maxLength: 40 })));
  fc.assert(
    fc.property(frames, fc.integer({ min: 1, max: 30 }), (sent, step) => {
      const bytes = Buffer.concat(sent.map(([tag, payload]) => frame(tag, payload)));
      const received = [];
      const read = frameReader((tag, payload) => received.push([tag, new Uint8Array(payload)]));
      for (let at = 0; at < bytes.length; at += step) read(bytes.subarray(at, at + step));
      expect(received).toEqual(sent);
    }),
    { seed: 1 },
  );
});

describe.each([
  ["x86_64-linux-gnu-gcc", 0],
  ["aarch64-linux-gnu-gcc", 1],
])("by %s", (compiler, column) => {
  test.skipIf(lacks(compiler))("the system calls have the numbers in the kernel's headers", async () => {
    const input = `#include <asm/unistd.h>\n${Object.keys(SYSCALLS)
      .map((name) => `call_${name} __NR_${name}\n`)
      .join("")}`;
    const { stdout } = await execa(compiler, ["-E", "-P", "-"], { input });
    const fromHeaders = Array.from(stdout.matchAll(/call_(\w+) (\d+)/g), ([, name, number]) => [name, Number(number)]);
    const ours = Object.entries(SYSCALLS).flatMap(([name, numbers]) =>
      column < numbers.length ? [[name, numbers[column]]] : [],
    );
    expect(ours).toEqual(fromHeaders);
  });

  test.skipIf(lacks(compiler))("the launcher compiles", async () => {
    expect(
      await compileLauncher(compiler, join(import.meta.dirname, "launcher"), join(folderWith(), "launcher")),
    ).toBeUndefined();
  });
});
