import type { Command } from "commander";

export function defineGradingCommands(_dicast: Command): void {}
