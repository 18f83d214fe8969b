import type { Command } from "commander";

export function defineCheckCommand(_dicast: Command): void {}
