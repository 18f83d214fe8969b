// `dicast grade` is run after every edit, so it has a bundle of its own, which is a third the size.
import { defineGradeCommand } from "./commands/grading.ts";
import { runCommandLine } from "./program.ts";

runCommandLine(defineGradeCommand);
