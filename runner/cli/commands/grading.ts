import type { Command } from "commander";
import { withExamples, withJson, withJudgingOptions } from "../options.ts";

export function defineGradeCommand(dicast: Command): void {
  const grade = dicast
    .command("grade")
    .description("grade solutions on a problem, or on the tests beside them")
    .usage("[options] [problem] <source...>")
    .argument("<arguments...>", "a problem (an id, a folder or a zip) and sources, or just sources")
    .option("--all", "run every test, even those that can no longer change the score")
    .option("-w, --watch", "grade again whenever a source is saved")
    .action(async (args, options) => (await import("../grade/grade.ts")).gradeCommand(args, options));
  withExamples(
    withJudgingOptions(grade),
    "dicast grade robot robot.cpp",
    "dicast grade tests/ a.cpp b.py --time-limit 1s",
    "dicast grade a.cpp",
  );
}

export function defineDoctorCommand(dicast: Command): void {
  const doctor = dicast
    .command("doctor")
    .description("show the toolchains and protections found, and how to get what is missing")
    .action(async (options) => (await import("../grade/doctor.ts")).doctor(options));
  withExamples(withJson(doctor), "dicast doctor");
}
