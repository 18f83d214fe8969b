import { linkSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { readContent } from "../base/content.ts";
import { isInside } from "../base/paths.ts";
import { type CallOptions, HostFault } from "../problem/host/host.ts";
import { openProblemHost } from "../problem/host/problem-host.ts";
import type { Sitting } from "../problem/host/refereeing.ts";
import { testBytes } from "../problem/jury-runs.ts";
import type { Problem } from "../problem/model.ts";
import type { Sandbox } from "../sandbox/run.ts";
import type { InteractorRuling, Referee, Round, Ruling } from "./referee.ts";
import { blameIfStuck } from "./stuck-interactor.ts";

function ruleOnFault(error: unknown): Ruling {
  if (error instanceof HostFault) return { verdict: "JE", credit: 0, message: error.message };
  throw error;
}

/** A checker or interactor that is a TypeScript function, called in a long-lived confined process. */
export async function openModuleReferee(sandbox: Sandbox, problem: Problem, path: string): Promise<Referee> {
  // One that is given on the command line may lie anywhere, and then knows nothing of input.ts.
  const own = isInside(path, problem.folder);
  const input = own ? problem.authoring?.input : undefined;
  const { pool, files } = await openProblemHost(sandbox, problem, [path, input], {
    root: own ? problem.folder : dirname(path),
  });
  const sittingOf = (round: Round): Sitting => ({
    judge: files[path],
    description: input && files[input],
    input: round.pass === 1 ? readContent(round.input) : testBytes(problem, round.case.input),
    answer: round.answer && testBytes(problem, round.answer),
    pass: round.pass,
    memo: round.memo,
  });

  return {
    silent: false,
    close: () => pool.close(),

    check(round, output) {
      const sitting = { ...sittingOf(round), output: readContent(output) };
      return pool.call("check", sitting, { who: "the checker", file: path }).catch(ruleOnFault);
    },

    interact(round, { pipes, core }, signal) {
      const caller: CallOptions = { who: "the interactor", file: path };
      return new Promise((ready, failed) => {
        const ruling = pool
          .use(async (host) => {
            await host.call("prepare", sittingOf(round), caller);
            // The host started before these pipes existed, and can open nothing outside its own folder.
            const [stdin, stdout] = ["stdin", "stdout"].map((name) => join(host.folder, name));
            try {
              if (core !== undefined) host.keepOn(core);
              linkSync(pipes.stdin, stdin);
              linkSync(pipes.stdout, stdout);
              // Reading and answering cost time too, however much the solution's limit lets it ask.
              const timeMs = host.limits.timeMs + 2 * round.limits.cpuMs;
              const talk = { stdin, stdout, maxBytes: round.limits.outputBytes };
              const conversation = host.call("converse", talk, { ...caller, signal, timeMs });
              ready({ ruling });
              return await conversation;
            } finally {
              if (core !== undefined) host.keepOn(undefined);
              for (const link of [stdin, stdout]) rmSync(link, { force: true });
            }
          })
          .catch((error: unknown): InteractorRuling => ({ ...ruleOnFault(error), ...blameIfStuck(pipes, signal) }));
        ruling.then(() => ready({ ruling }), failed);
      });
    },
  };
}
