// The sandbox's seven promises. Each attempt is also made unconfined, where it has to succeed: that shows that the
// test would fail without the guard.
import { spawn } from "node:child_process";
import { existsSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { readContent } from "../base/content.ts";
import { builtFile } from "../base/installation.ts";
import { MiB } from "../base/units.ts";
import { folderWith, lacks } from "../testing/fixtures.ts";
import { openSandbox } from "./index.ts";

const limits = { cpuMs: 20_000, wallMs: 60_000, memoryBytes: 64 * MiB, outputBytes: 2 * MiB };
const probe = join(folderWith(), "probe");
const said = (facts) => Buffer.from(readContent(facts.stdout)).toString().trim();
const isGone = (pid) => !existsSync(`/proc/${pid}`) || / Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
const waitUntil = (condition) => vi.waitFor(() => expect(condition()).toBe(true), { timeout: 18_000, interval: 20 });

describe.skipIf(lacks("cc")).each([
  ["this kernel's Landlock", undefined],
  ["the Landlock of Linux 5.15", 1],
])("with %s", (_, maxLandlockVersion) => {
  let sandbox;
  let unconfined;
  beforeAll(async () => {
    await execa("cc", ["-static", "-pthread", "-o", probe, join(import.meta.dirname, "fixtures/probe.c")]);
    sandbox = await openSandbox({ jobs: 1, maxLandlockVersion });
    unconfined = await openSandbox({ confined: false });
  });
  afterAll(() => Promise.all([sandbox.close(), unconfined.close()]));

  const request = (what, target = "", more = {}) => ({
    argv: [probe, what, `${target}`],
    limits,
    ...more,
    readable: [probe, ...(more.readable ?? [])],
  });
  const attempt = async (...args) => said(await sandbox.run(request(...args)));
  async function expectDenied(what, target, more, kinds = [false, true]) {
    for (const children of kinds) expect(await attempt(what, target, { ...more, children })).toBe("denied");
    expect(said(await unconfined.run(request(what, target, more)))).toBe("done");
  }

  describe("1. a run reads only its toolchain, its program and its folder", () => {
    test("not another file or folder", async () => {
      const folder = folderWith({ "1.ans": "42" });
      await expectDenied("read", join(folder, "1.ans"));
      await expectDenied("list", folder);
      await expectDenied("read", `/proc/${process.pid}/environ`);
    });

    test("not a workspace under the toolchain's prefix, nor through a link there", async () => {
      const prefix = folderWith({ "lib/runtime": "", "lib/work/1.ans": "42", "lib/deep/er/tool": "" });
      symlinkSync(join(prefix, "lib/work"), join(prefix, "lib/alias"));
      const more = { toolchain: [prefix] };
      expect(await attempt("read", join(prefix, "lib/work/1.ans"), more)).toBe("done");
      sandbox.hide(join(prefix, "lib/work"));
      await expectDenied("read", join(prefix, "lib/work/1.ans"), more);
      await expectDenied("read", join(prefix, "lib/alias/1.ans"), more);
      expect(await attempt("read", join(prefix, "lib/runtime"), more)).toBe("done");
      expect(await attempt("read", join(prefix, "lib/deep/er/tool"), more)).toBe("done");
    });

    test("not what the run queued just before it could read", async () => {
      const folder = folderWith({ a: "", b: "" });
      const [a, b] = [join(folder, "a"), join(folder, "b")];
      const requests = [[a], [a], [b], [], [a]].map((readable) => request("read", a, { readable }));
      requests.push(request("read", a, { folder }), request("read", a));
      const runs = await sandbox.slot((slot) => Promise.all(requests.map(slot.run)));
      expect(runs.map(said)).toEqual(["done", "done", "denied", "denied", "done", "done", "denied"]);
    });

    test("not the installed package, even when a toolchain covers it", async () => {
      await expectDenied("read", builtFile("dicast.cjs"), { toolchain: ["/"] });
    });
  });

  describe("2. it changes nothing outside its folder", () => {
    const changes = ["write", "truncate", "open-truncating", "open-truncating-modeless", "unlink", "link", "rename"];
    test.each([...changes, "chown", "utime", "xattr", "lock"])("%s on a file that it may read", async (what) => {
      const file = join(folderWith({ binary: "cached" }), "binary");
      await expectDenied(what, file, { readable: [file] });
    });

    test("a file's mode stays, whether chmod fails or pretends", async () => {
      const file = join(folderWith({ binary: "cached" }), "binary");
      const { mode } = statSync(file);
      await attempt("chmod", file, { readable: [file], children: true });
      expect(statSync(file).mode).toBe(mode);
      await expectDenied("chmod", file, { readable: [file] }, [false]);
      await expectDenied("flock", file, { readable: [file] }, [false]);
    });

    test("not its input", async () => {
      const path = join(folderWith({ "1.in": "5" }), "1.in");
      await expectDenied("write-stdin", "", { stdin: { path } });
      expect(readFileSync(path, "utf8")).toBe("5");
    });

    test.each(["shared-memory", "keyring", "memory-file", "shared-mapping"])("no %s", (what) => expectDenied(what));

    test("files do not reach the next run", async () => {
      const [first, second] = await sandbox.slot((slot) =>
        Promise.all([slot.run(request("write", "note")), slot.run(request("read", "note"))]),
      );
      expect([said(first), first.leftFiles, said(second)]).toEqual(["done", ["note"], "denied"]);
    });
  });

  describe("3. it has no way out", () => {
    test("no network or Unix socket", async () => {
      const path = join(folderWith(), "socket");
      const servers = [createServer((link) => link.destroy()), createServer((link) => link.destroy())];
      await new Promise((ready) => servers[0].listen(0, "127.0.0.1", ready));
      await new Promise((ready) => servers[1].listen(path, ready));
      await expectDenied("tcp", servers[0].address().port);
      await expectDenied("udp", servers[0].address().port);
      await expectDenied("unix", path, { readable: [path] });
      await expectDenied("datagram-pair");
      for (const server of servers) server.close();
    });

    test("no terminal", () => expectDenied("terminal"));

    test("no inherited descriptor or environment", async () => {
      expect(await attempt("inherited", "", { env: { ONLY: "this" } })).toBe("ONLY=this\ndone");
    });

    test("no capabilities", async () => {
      expect(await attempt("capabilities")).toBe("denied");
      expect(said(await unconfined.run(request("capabilities")))).toBe(process.getuid() === 0 ? "done" : "denied");
    });
  });

  describe("4. it cannot touch another process", () => {
    test.each(["kill", "tgkill", "signal-owner", "renice", "relimit", "ptrace"])("%s", async (what) => {
      const victim = spawn("sleep", ["60"]);
      await expectDenied(what, victim.pid).finally(() => victim.kill());
    });

    test("not the launcher, though it may signal itself", async () => {
      await expectDenied("kill-parent");
      expect(await attempt("kill-self")).toBe("done");
    });

    test("a solution gets threads, capped, but no children", async () => {
      await expectDenied("fork", "", {}, [false]);
      expect(await attempt("thread")).toBe("done");
      const roomy = { limits: { ...limits, memoryBytes: 256 * MiB } };
      expect((await sandbox.run(request("many-threads", "", roomy))).stop).toBe("threads");
    });

    test("a compiler's children cannot leave its group, and are dead when it ends", async () => {
      await expectDenied("new-session", "", {}, [true]);
      const folder = folderWith();
      expect(await attempt("orphan", 0, { children: true, folder })).toBe("done");
      const [, child] = readFileSync(join(folder, "pids"), "utf8").trim().split(" ");
      expect(existsSync(`/proc/${child}`)).toBe(false);
    });

    test("the whole tree dies when dicast is killed", async () => {
      const folder = folderWith();
      const script = builtFile(`killed-${maxLandlockVersion}.js`);
      const contents = `import { openSandbox } from "./index.ts";
        await (await openSandbox({ maxLandlockVersion: ${maxLandlockVersion} })).run(${JSON.stringify(request("orphan", 1, { children: true, folder }))});`;
      const stdin = { contents, resolveDir: import.meta.dirname };
      buildSync({
        stdin,
        outfile: script,
        bundle: true,
        platform: "node",
        target: "node20",
        format: "esm",
        packages: "external",
      });
      const host = spawn(process.execPath, [script], { env: { ...process.env, TMPDIR: folderWith() } });
      const pids = () => readFileSync(join(folder, "pids"), "utf8").trim().split(" ");
      await waitUntil(() => pids().length === 2);
      expect(pids().some(isGone)).toBe(false);
      host.kill("SIGKILL");
      await waitUntil(() => pids().every(isGone));
    });
  });

  describe("5. the filter is an allow-list", () => {
    test("system() fails and the program goes on", () => expectDenied("system", "", {}, [false]));

    test.runIf(process.arch === "x64")("another architecture's calls are refused", async () => {
      const bare = await unconfined.run(request("other-architecture"));
      // A kernel without 32-bit support faults on the instruction itself.
      expect(await attempt("other-architecture")).toBe(bare.signal ? "" : "denied");
      expect(said(bare)).toBe(bare.signal ? "" : "done");
    });
  });

  describe("6. what it takes is capped", () => {
    test.each([
      ["large-file", "output"],
      ["many-files", "files"],
      ["large-files", "files"],
      ["hoard-in-thread", "memory"],
    ])("%s is stopped for %s", async (what, stop) => {
      expect((await sandbox.run(request(what))).stop).toBe(stop);
    });

    test("no file escapes the count", async () => {
      await expectDenied("nameless-file");
      await expectDenied("unlink", "placed", { place: { placed: Buffer.from("x") } }, [false]);
    });
  });

  describe("7. the host follows nothing that a run left", () => {
    test.each(["symlink", "fifo"])("a run cannot make a %s", (what) =>
      expectDenied(what, "/dev/zero", { collect: ["out.txt"] }),
    );

    test("links and pipes are not collected, even if they are there", async () => {
      const folder = folderWith({ secret: "42" });
      symlinkSync(join(folder, "secret"), join(folder, "link"));
      await sandbox.makePipes([join(folder, "pipe")]);
      const { collected } = await sandbox.run(
        request("kill-self", "", { folder, collect: ["link", "pipe", "secret"] }),
      );
      expect(Object.keys(collected)).toEqual(["secret"]);
    });

    test("arguments reach the program as they are", async () => {
      const name = "$(touch x); 'a' \"b\" *";
      for (const engine of [sandbox, unconfined])
        expect((await engine.run(request("write", name))).leftFiles).toEqual([name]);
    });
  });
});
