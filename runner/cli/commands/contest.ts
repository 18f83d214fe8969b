import type { Command } from "commander";

export function defineContestCommands(_dicast: Command, _contest: Command): void {}
