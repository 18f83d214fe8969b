import { createInterface } from "node:readline";
import { scratchFolder } from "../base/scratch.ts";
import type { Program } from "../languages/program.ts";
import type { RunLimits, Sandbox } from "../sandbox/run.ts";

/** Starts the interpreter once, and forks it for each job. It stops a batch at the first job that does not end well. */
const FORK_SERVER = `
import atexit, json, os, signal, sys, types
path = sys.argv[1]
sys.path[0] = os.path.dirname(path)
code = compile(open(path, "rb").read(), path, "exec")
for name in "random collections itertools functools heapq bisect math string fractions decimal typing copy threading argparse".split():
    if name in code.co_names and not os.path.exists(os.path.join(sys.path[0], name + ".py")): __import__(name)
def run(args, seconds):
    os.close(3)
    os.dup2(os.open("input", os.O_RDONLY), 0)
    os.dup2(os.open("output", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 1)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_REAL, 10 * seconds + 5)
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__, sys.argv = path, [path] + args
    try: exec(code, vars(main))
    except SystemExit as end:
        if end.code: raise
    if "threading" in sys.modules: sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for stream in sys.stdout, sys.__stdout__:
        if not stream.closed: stream.flush()
    vars(main).clear()
    sys.stdout = None
    os._exit(0)
replies = open(3, "w", closefd=False)
for line in open(3, "rb", closefd=False):
    jobs, seconds = json.loads(line)
    outputs, status = [], 0
    for text, args in jobs:
        with open("input", "wb", 0) as file: file.write(text.encode("latin1"))
        child = os.fork()
        if child == 0:
            try: run(args, seconds)
            finally: os._exit(1)
        status = os.waitpid(child, 0)[1]
        if status: break
        with open("output", "rb", 0) as file: outputs.append(file.read().decode("latin1"))
    print(json.dumps([outputs, status == signal.SIGPROF]), file=replies, flush=True)
`;

export interface Job {
  readonly input?: Uint8Array;
  readonly args?: readonly string[];
}

interface Server {
  ask(line: string): Promise<string | undefined>;
  stop(): Promise<void>;
}

/** For generators and brute forces, which spend most of their time starting. Never for the solution under test. */
export class WarmPython {
  private readonly idle: Server[] = [];

  constructor(
    private readonly sandbox: Sandbox,
    private readonly program: Program,
    private readonly limits: RunLimits,
  ) {}

  private async start(): Promise<Server> {
    const limits = { ...this.limits, cpuMs: Infinity, wallMs: Infinity };
    const command = this.program.command(limits);
    const folder = scratchFolder("python");
    const argv = command.argv.toSpliced(-1, 0, "-c", FORK_SERVER);
    const service = await this.sandbox.start({ ...command, argv, children: true, folder: folder.path, limits });
    // A broken channel means that the server has ended, and the job is then run in the ordinary way.
    service.channel.on("error", () => {});
    const lines = createInterface(service.channel)
      .on("error", () => {})
      [Symbol.asyncIterator]();
    let dead = false;
    let wake = () => {};
    const onEnd = () => {
      dead = true;
      wake();
    };
    service.ended.then(onEnd, onEnd);
    return {
      ask: (line) =>
        new Promise((resolve) => {
          wake = () => resolve(undefined);
          if (dead) return wake();
          service.channel.write(`${line}\n`);
          lines.next().then(({ value }) => resolve(value), wake);
        }),
      async stop() {
        await service.stop();
        folder[Symbol.dispose]();
      },
    };
  }

  /** The outputs of the jobs up to the first that did not end well, and whether that one ran out of time. */
  run(jobs: readonly Job[], timeMs: number): Promise<{ outputs: Uint8Array[]; timedOut: boolean }> {
    return this.sandbox.slot(async () => {
      const server = this.idle.pop() ?? (await this.start());
      const texts = jobs.map(({ input = [], args = [] }) => [Buffer.from(input).toString("latin1"), args]);
      const reply = await server.ask(JSON.stringify([texts, timeMs / 1000]));
      if (reply === undefined) {
        await server.stop();
        return { outputs: [], timedOut: false };
      }
      this.idle.push(server);
      const [outputs, timedOut] = JSON.parse(reply) as [string[], boolean];
      return { outputs: outputs.map((text) => Buffer.from(text, "latin1")), timedOut };
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.idle.splice(0).map((server) => server.stop()));
  }
}
