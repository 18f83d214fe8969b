import type { Command } from "commander";
import { withExamples, withJudgingOptions } from "../options.ts";

export function defineStressCommand(dicast: Command): void {
  const stress = dicast
    .command("stress")
    .description("find a small input on which a solution fails")
    .usage("[options] [problem] <source...>")
    .argument("<arguments...>", "a problem (an id, a folder or a zip) and sources, or just sources")
    .option("-a, --against <source>", "a brute force whose outputs are the answers")
    .option("-i, --input <description>", "what inputs look like, such as 'n:1..8; a[n]:-5..5'")
    .option("-g, --gen <command>", "a generator's source and arguments, such as 'gen.py {seed}'")
    .option("-n, --cases <n>", "stop after this many cases")
    .option("-d, --duration <time>", "stop after this long (default: 10s, or 30s with --slow)")
    .option("-s, --seed <n>", "repeat an earlier search")
    .option("--slow", "look for the input on which a solution is slowest")
    .option("--keep", "add a small set of failing cases to the problem's tests")
    .option("--no-sanitize", "do not run a failing C or C++ program under the sanitizers")
    .action(async (args, options) => (await import("../stress/stress.ts")).stressCommand(args, options));
  withExamples(
    withJudgingOptions(stress),
    "dicast stress robot robot.cpp",
    "dicast stress a.cpp --against brute.py --input 'n:1..1e5, k:1..n; a[n]:-1e9..1e9'",
    "dicast stress a.cpp --against brute.py --input 'n:2..50, q:1..9; tree(n); q*(u:1..n, v:1..n)'",
    "dicast stress a.cpp --against brute.cpp --gen 'gen.py {seed}'",
    "dicast stress puzzle accepted/*.cpp --slow --keep",
  );
}
