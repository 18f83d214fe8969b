import type { Command } from "commander";

export function defineResultsCommands(_dicast: Command, _contest: Command): void {}
