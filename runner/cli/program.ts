import { constants } from "node:os";
import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { DicastError, errorCode } from "../base/errors.ts";
import { onNotice } from "../base/notices.ts";
import { clearProgress, printNotice } from "./progress.ts";
import { EXIT, paint, printable } from "./terminal.ts";

function fail(error: unknown): never {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? EXIT.ok : EXIT.fault);
  clearProgress();
  const lines = [`${paint.red("error:")} ${printable(error instanceof Error ? error.message : String(error))}`];
  if (error instanceof DicastError) {
    if (error.hint) lines.push(printable(error.hint));
  } else if (process.env.DICAST_DEBUG) {
    lines.push(String((error as Error).stack));
  } else if (errorCode(error) === undefined) {
    lines.push("This is a fault in dicast. Set DICAST_DEBUG=1 to see where.");
  }
  process.stderr.write(`${lines.join("\n")}\n`);
  process.exit(EXIT.fault);
}

function watchProcess(): void {
  // Exiting runs the hooks that remove scratch files, and each launcher kills its run when its pipes close.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      // A command that has something to finish, as a server does, listens too and exits by itself.
      if (process.listenerCount(signal) > 1) return;
      clearProgress();
      process.exit(128 + constants.signals[signal]);
    });
  }
  process.stdout.on("error", (error) => {
    if (errorCode(error) === "EPIPE") process.exit(process.exitCode ?? 128 + constants.signals.SIGPIPE);
    fail(error);
  });
  process.on("uncaughtException", fail);
  onNotice(printNotice);
}

export function runCommandLine(defineCommands: (dicast: Command) => void): void {
  watchProcess();
  const dicast = new Command("dicast")
    .description("Grade solutions, stress-test them and run contests.")
    .version(version)
    .exitOverride();
  defineCommands(dicast);
  dicast.parseAsync().catch(fail);
}
