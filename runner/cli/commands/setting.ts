import type { Command } from "commander";

export function defineSettingCommands(_dicast: Command): void {}
