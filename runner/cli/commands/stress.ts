import type { Command } from "commander";

export function defineStressCommand(_dicast: Command): void {}
