import { defineCheckCommand } from "./commands/check.ts";
import { defineContestCommands } from "./commands/contest.ts";
import { defineExchangeCommands } from "./commands/exchange.ts";
import { defineDoctorCommand, defineGradeCommand } from "./commands/grading.ts";
import { defineResultsCommands } from "./commands/results.ts";
import { defineSettingCommands } from "./commands/setting.ts";
import { defineStressCommand } from "./commands/stress.ts";
import { withExamples } from "./options.ts";
import { runCommandLine } from "./program.ts";

runCommandLine((dicast) => {
  withExamples(dicast, "dicast grade a.cpp", "dicast stress robot a.cpp", "dicast help grade");
  defineGradeCommand(dicast);
  defineStressCommand(dicast);
  defineCheckCommand(dicast);
  defineSettingCommands(dicast);
  defineExchangeCommands(dicast);
  const contest = dicast.command("contest").description("run a live contest, or grade a class's folder");
  withExamples(contest, "dicast contest init demo", "dicast contest serve demo", "dicast contest grade mock");
  defineContestCommands(dicast, contest);
  defineResultsCommands(dicast, contest);
  defineDoctorCommand(dicast);
});
