import type { Command } from "commander";

export function defineExchangeCommands(_dicast: Command): void {}
