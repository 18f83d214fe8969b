import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { execa } from "execa";
import { describe, test, vi } from "vitest";
import { dicast, folderWith, lacks } from "../../testing/fixtures.ts";
import { startRedis } from "../../testing/redis.ts";
import { distinct } from "../rehearsal/cast.ts";
import { ServedContest, stageContest } from "../rehearsal/served.ts";
import { Visitor } from "../rehearsal/visitor.ts";
import { workerTokenFile } from "./open.ts";

const SLOW = { name: "a.py", bytes: Buffer.from("import time\ntime.sleep(0.7)\nprint(2 * int(input()))") };
const QUICK = { name: "a.js", bytes: Buffer.from("console.log(42)") };
const eventually = (condition) => vi.waitUntil(condition, { timeout: 120_000, interval: 20 });

/** Whether a Python solution is running somewhere below this process. */
function isRunningPython(pid) {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
    );
    const [command, ...args] = readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0");
    return (
      (command.includes("python") && !args.join().includes("compile") && !args.includes("--version")) ||
      children.some(isRunningPython)
    );
  } catch {
    return false;
  }
}

/** A served contest, and everything that the test starts around it, all stopped when the test ends. */
async function contestFor({ onTestFinished, expect }, { teams = 4, withRedis = true } = {}) {
  const folder = join(folderWith(), "faults");
  const problem = folderWith({ "1.in": "21\n", "1.out": "42\n" });
  mkdirSync(folder);
  const logins = stageContest(folder, teams, {
    problems: [{ label: "A", id: "twice", path: problem, timeLimit: "5s" }],
  });
  const workers = [];
  const it = { acknowledged: [], redis: withRedis ? await startRedis() : undefined };
  onTestFinished(async () => {
    for (const worker of workers) worker.kill("SIGKILL");
    await Promise.all([...workers, it.served?.stop("SIGKILL"), it.redis?.[Symbol.asyncDispose]()]);
  });
  it.serve = async (port) => {
    it.served = await ServedContest.start(folder, withRedis ? ["--queue", it.redis.url] : [], port);
  };
  it.worker = (jobs = 1) => {
    const args = ["worker", it.served.url, "--token-file", workerTokenFile(folder), "--jobs", String(jobs)];
    workers.push(dicast(args));
    return { process: workers.at(-1) };
  };
  it.submit = async (team, source) => {
    const visitor = new Visitor(it.served, logins[team]);
    const reply = await visitor.submit("twice", distinct(source)).finally(() => visitor.leave());
    if (reply.status === 201) it.acknowledged.push(Number(JSON.parse(reply.body).id));
    return reply;
  };
  it.rejudge = async () => {
    const headers = {
      authorization: `Bearer ${it.served.read(({ store }) => store.setting("control").token)}`,
      "content-type": "application/json",
      accept: "application/json",
    };
    const reply = await fetch(new URL("/jury/rejudges", it.served.url), {
      method: "POST",
      headers,
      body: '{"problem":"twice"}',
    });
    expect(reply.status, await reply.text()).toBeLessThan(300);
  };
  /** Once nothing is awaited: the verdict of every judgement, which must cover each acknowledged submission. */
  it.verdicts = async () => {
    await eventually(() => it.served.read(({ awaited }) => awaited.size === 0));
    const database = new DatabaseSync(join(folder, "contest.db"), { readOnly: true });
    expect(database.prepare("PRAGMA integrity_check").get().integrity_check).toBe("ok");
    database.close();
    return it.served.read(({ submissions, store }) => {
      expect([...submissions.keys()]).toEqual(it.acknowledged.toSorted((left, right) => left - right));
      return [...submissions.keys()].map((id) =>
        store
          .judgements("submission", id)
          .map(({ result }) => result.verdict)
          .join(),
      );
    });
  };
  await it.serve();
  return it;
}

describe.skipIf(lacks("redis-server")).concurrent("with workers", { timeout: 240_000 }, () => {
  test.for([
    ["a worker is killed", (it, { process }) => process.kill("SIGKILL") && it.worker()],
    [
      "a worker is frozen, and wakes after another has done its job",
      async (it, { process }) => {
        process.kill("SIGSTOP");
        it.worker();
        await it.verdicts();
        process.kill("SIGCONT");
        await eventually(() => !isRunningPython(process.pid));
      },
    ],
    [
      "Redis restarts empty",
      async (it) => {
        await it.redis[Symbol.asyncDispose]();
        it.redis = await startRedis(it.redis.port);
      },
    ],
    [
      "the server is killed",
      async (it) => {
        await it.served.stop("SIGKILL");
        await it.serve(Number(new URL(it.served.url).port));
      },
    ],
  ])("each submission and each rejudge gets one result when, mid-run, %s", async ([, strike], context) => {
    const it = await contestFor(context);
    const worker = it.worker();
    await it.submit(0, SLOW);
    await it.verdicts();
    await it.rejudge();
    for (const team of [1, 2, 3]) await it.submit(team, SLOW);
    await eventually(() => isRunningPython(worker.process.pid));
    await strike(it, worker);
    context.expect(await it.verdicts()).toEqual(["AC,AC", "AC", "AC", "AC"]);
  });

  test("a job that keeps killing its worker becomes a JE, and the one beside it does not", async (context) => {
    const it = await contestFor(context);
    await it.submit(0, SLOW);
    await it.submit(1, { ...QUICK, bytes: Buffer.from("setTimeout(() => console.log(42), 1000)") });
    const isJudged = () => it.served.read(({ awaited }) => awaited.size === 0);
    let deaths = 0;
    for (let { process } = it.worker(2); ; { process } = it.worker(2), deaths++) {
      await eventually(() => isRunningPython(process.pid) || isJudged());
      if (isJudged()) break;
      process.kill("SIGKILL");
    }
    context.expect([deaths, ...(await it.verdicts())]).toEqual([3, "JE", "AC"]);
  });

  test("a worker without the token is turned away", async (context) => {
    const it = await contestFor(context);
    const { exitCode, stderr } = await dicast(["worker", it.served.url], { env: { DICAST_WORKER_TOKEN: "wrong" } });
    context
      .expect({ exitCode, stderr })
      .toMatchObject({ exitCode: 2, stderr: context.expect.stringMatching("does not accept the token") });
    context.expect((await fetch(new URL(`/worker/problems/${"0".repeat(32)}`, it.served.url))).status).toBe(401);
  });
});

describe("on one machine", { timeout: 240_000 }, () => {
  // A limit on the size of its files stands in for a full disk, which only root could arrange.
  test.skipIf(lacks("prlimit"))("a full disk refuses submissions clearly, and loses nothing", async (context) => {
    const it = await contestFor(context, { withRedis: false });
    const limit = (bytes) => execa("prlimit", ["--pid", String(it.served.process.pid), `--fsize=${bytes}:`]);
    await it.submit(0, QUICK);
    await it.verdicts();
    await it.submit(1, SLOW);
    await eventually(() => isRunningPython(it.served.process.pid));
    await limit(statSync(join(it.served.folder, "contest.db-wal")).size);
    context
      .expect(await it.submit(2, QUICK))
      .toMatchObject({ status: 507, body: context.expect.stringMatching("disk is full") });
    await eventually(() => !isRunningPython(it.served.process.pid));
    await limit("unlimited");
    await it.submit(3, QUICK);
    context.expect(await it.verdicts()).toEqual(["AC", "AC", "AC"]);
  });
});
