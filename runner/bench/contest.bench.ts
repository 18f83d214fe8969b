// A big contest on this machine. DICAST_BENCH_SUBMISSIONS (default 500, at one a second) sets the length of the
// steady load, and DICAST_BENCH_PARTS picks among steady, burst, large and workers.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { KiB, MiB } from "../base/units.ts";
import { readContestConfig } from "../contest/config/read.ts";
import { workerTokenFile } from "../contest/queue/open.ts";
import { castOf, type Part, partAt } from "../contest/rehearsal/cast.ts";
import { type Performance, play } from "../contest/rehearsal/play.ts";
import { rehearse } from "../contest/rehearsal/rehearse.ts";
import { ServedContest, stageContest } from "../contest/rehearsal/served.ts";
import { Visitor } from "../contest/rehearsal/visitor.ts";
import { openProblem } from "../judge/judge.ts";
import type { Problem } from "../problem/model.ts";
import { openSandbox } from "../sandbox/index.ts";
import type { Sandbox } from "../sandbox/run.ts";
import { startRedis } from "../testing/redis.ts";
import { type Benchmark, DICAST, onPath, percentile, type Row } from "./measure.ts";
import { IDLE_TEAMS, SOURCE, stagePlayedContest } from "./played-contest.ts";

const SUBMISSIONS = Number(process.env.DICAST_BENCH_SUBMISSIONS ?? 500);
const LANGUAGES = ["cpp20", "typescript"];
const SHIPPED = [
  { label: "A", id: "puzzle" },
  { label: "B", id: "robot" },
];

interface Bench {
  readonly report: (row: Row) => void;
  /** Empty. */
  readonly folder: string;
  readonly sandbox: Sandbox;
  readonly problems: readonly Problem[];
}

/** No figure is reported from a run that lost or changed a verdict. */
function sound<Run extends Pick<Performance, "faults">>(run: Run): Run {
  if (run.faults.length > 0) throw new Error(run.faults.join("\n"));
  return run;
}

async function mixOf({ sandbox, problems }: Bench, count: number): Promise<Part[]> {
  const casts: Part[][] = [];
  for (const problem of problems) casts.push(await castOf(sandbox, problem, LANGUAGES));
  return Array.from({ length: count }, (_, turn) => partAt(casts, turn));
}

async function steady({ report, folder, sandbox, problems }: Bench): Promise<void> {
  stageContest(folder, 1, { problems: SHIPPED });
  const plan = {
    teams: 200,
    durationMs: SUBMISSIONS * 1000,
    config: readContestConfig(folder),
    folder,
    languages: LANGUAGES,
  };
  const { submissions, verdictMs, pageMs, serverPeakBytes = 0 } = sound(await rehearse(sandbox, { ...plan, problems }));
  report({
    work: `200 teams, 1000 viewers, ${submissions} submissions: 95% of verdicts`,
    ours: verdictMs.p95 / 1000,
    unit: "s",
    atMost: 5,
  });
  report({ work: "  95% of pages", ours: pageMs.p95, unit: "ms", atMost: 100 });
  report({ work: "  the server's peak memory", ours: serverPeakBytes / MiB, unit: "MB", atMost: 300 });
}

async function burst(bench: Bench): Promise<void> {
  const parts = await mixOf(bench, 200);
  const logins = stageContest(bench.folder, 200, { problems: SHIPPED });
  await using served = await ServedContest.start(bench.folder);
  const { acknowledgedMs, elapsedMs } = sound(await play(served, logins, { parts, everyMs: 5, spectators: 0 }));
  bench.report({
    work: "200 submissions in one second: slowest acknowledgement",
    ours: Math.max(...acknowledgedMs),
    unit: "ms",
  });
  bench.report({ work: "  all judged", ours: elapsedMs / 1000, unit: "s" });
}

async function large({ report, folder }: Bench): Promise<void> {
  const logins = await stagePlayedContest(folder, 2000);
  const start = performance.now();
  await using served = await ServedContest.start(folder);
  const viewer = new Visitor(served);
  const page = await viewer.get("/scoreboard");
  report({
    work: "2000 teams, 50000 submissions: start to first scoreboard",
    ours: (performance.now() - start) / 1000,
    unit: "s",
    atMost: 3,
  });

  const frames: { atMs: number; data: string }[] = [];
  await viewer.watch((name, data) => name === "board" && frames.push({ atMs: Date.now(), data }));
  const solves: { id: number; atMs: number; data: string }[] = [];
  for (const login of logins.slice(-IDLE_TEAMS - 1, -1)) {
    const team = new Visitor(served, login);
    const judged = new Promise<void>((resolve) => team.watch((name) => name === "notice" && resolve()));
    const id = Number(JSON.parse((await team.submit("A", SOURCE)).body).id);
    await judged;
    await sleep(500);
    solves.push({ id, ...frames[frames.length - 1] });
    team.leave();
  }
  viewer.leave();
  const delays = served.read(({ submissions }) =>
    solves.map(({ id, atMs }) => atMs - (submissions.get(id)?.judgement.result?.time ?? Infinity)),
  );
  if (delays.some((delay) => delay < 0)) throw new Error("a verdict did not reach the board");
  report({ work: "  verdict to board, slowest of 10", ours: Math.max(...delays), unit: "ms", atMost: 100 });
  const sent = percentile(
    solves.map(({ data }) => Buffer.byteLength(data)),
    0.5,
  );
  report({
    work: "  sent to a viewer for a solve",
    ours: sent / KiB,
    unit: "KB",
    peer: { name: "the whole board", value: Buffer.byteLength(page.body) / KiB },
  });
}

async function workers(bench: Bench): Promise<void> {
  if (!onPath("redis-server")) return console.log("workers: skipped, as redis-server is not installed");
  const parts = await mixOf(bench, 40);
  const logins = stageContest(bench.folder, parts.length, { problems: SHIPPED });
  await using redis = await startRedis();
  await using served = await ServedContest.start(bench.folder, ["--queue", redis.url]);
  const stop = new AbortController();
  const seconds: number[] = [];
  try {
    for (const name of ["first", "second"]) {
      const [node, ...args] = [
        ...DICAST,
        "worker",
        served.url,
        "--token-file",
        workerTokenFile(bench.folder),
        "--jobs",
        "1",
        "--name",
        name,
      ];
      const worker = execa(node, args, { stdout: "ignore", reject: false, cancelSignal: stop.signal });
      await new Promise((resolve) => worker.stderr.once("data", resolve));
      // Untimed: the workers fetch the problems.
      sound(await play(served, logins, { parts: parts.slice(0, 4), everyMs: 0, spectators: 0 }));
      seconds.push(sound(await play(served, logins, { parts, everyMs: 0, spectators: 0 })).elapsedMs / 1000);
    }
  } finally {
    stop.abort();
  }
  const peer = { name: "one worker", value: seconds[0] };
  bench.report({
    work: `${parts.length} submissions on two one-slot workers`,
    ours: seconds[1],
    unit: "s",
    peer,
    ratioAtLeast: 1.7,
  });
}

export const run: Benchmark = async (report, parent) => {
  const sandbox = await openSandbox();
  try {
    const problems = await Promise.all(SHIPPED.map(({ id }) => openProblem(sandbox, id)));
    for (const [name, part] of Object.entries({ steady, burst, large, workers })) {
      if (process.env.DICAST_BENCH_PARTS?.includes(name) === false) continue;
      const folder = join(parent, name);
      mkdirSync(folder);
      await part({ report, folder, sandbox, problems });
    }
  } finally {
    await sandbox.close();
  }
};
