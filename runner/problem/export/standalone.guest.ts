// The runtime of an exported script: a checker, interactor, validator or solution that needs nothing but Node.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { compare } from "../../../checkers/index.ts";
import { KATTIS_STATUS } from "../../../checkers/protocols/kattis.ts";
import { descriptionIn } from "../host/described.ts";
import { loadModule, provideModule } from "../host/modules.ts";
import { converseOn, type Decision, refereeing, type Sitting } from "../host/refereeing.ts";
import { run as runSolve } from "../host/solve.guest.ts";
import type { Standalone } from "./standalone.ts";

const [MAIN, DESCRIPTION] = ["/main.cjs", "/input.cjs"];
const TESTLIB = { AC: [0, "ok"], WA: [1, "wrong answer"], JE: [3, "FAIL"], PA: [7, "points"] } as const;

const program = (globalThis as unknown as { dicastProgram: Standalone }).dicastProgram;
const description = program.description && DESCRIPTION;
provideModule(MAIN, Buffer.from(program.main ?? "", "base64").toString());
provideModule(DESCRIPTION, Buffer.from(program.description ?? "", "base64").toString());

type Progress = Pick<Sitting, "input" | "pass" | "memo">;

async function decide(progress: Progress, answerPath: string | undefined, output: string | number): Promise<Decision> {
  const answer = answerPath === undefined ? undefined : readFileSync(answerPath);
  if (program.comparison) return compare(program.comparison, answer ?? new Uint8Array(), readFileSync(output));
  const sitting = { ...progress, judge: MAIN, description, answer };
  if (program.role === "checker") return refereeing.check({ ...sitting, output: readFileSync(output) });
  refereeing.prepare(sitting);
  // The solution may have gone, which is for the judge to see.
  return converseOn(0, 1, Infinity).catch((error) => {
    if (error.code !== "EPIPE") throw error;
    return { verdict: "WA", credit: 0, message: "the solution stopped reading" };
  });
}

async function speakTestlib([input, output, answer]: string[]): Promise<number> {
  const { verdict, credit, message } = await decide(
    { input: readFileSync(input), pass: 1, memo: undefined },
    answer,
    output,
  );
  const [status, word] = TESTLIB[verdict];
  console.error([word, ...(verdict === "PA" ? [credit] : []), message].join(" "));
  return status;
}

/** The flags are `score=N`, what the test is worth, and `partial` if a part of that can be earned. */
async function speakKattis([input, answer, feedback, ...flags]: string[]): Promise<number> {
  const kept = join(feedback, "progress.bin");
  const progress: Progress = existsSync(kept)
    ? deserialize(readFileSync(kept))
    : { input: readFileSync(input), pass: 1, memo: undefined };
  const { verdict, credit, message, nextInput, memo } = await decide(progress, answer, 0);
  writeFileSync(join(feedback, "judgemessage.txt"), message);
  if (verdict === "JE") return 1;
  if (verdict === "WA" || (verdict === "PA" && !flags.includes("partial"))) return KATTIS_STATUS.rejected;
  const worth = flags.find((flag) => flag.startsWith("score="))?.slice("score=".length);
  if (nextInput) {
    writeFileSync(kept, serialize({ input: progress.input, pass: progress.pass + 1, memo }));
    writeFileSync(join(feedback, "nextpass.in"), nextInput);
  } else if (worth !== undefined) writeFileSync(join(feedback, "score.txt"), String(credit * Number(worth)));
  return KATTIS_STATUS.accepted;
}

function validate(): number {
  const input = descriptionIn(DESCRIPTION);
  try {
    input.validate(readFileSync(0));
    return KATTIS_STATUS.accepted;
  } catch (error) {
    console.error((error as Error).message);
    return KATTIS_STATUS.rejected;
  }
}

async function main(): Promise<number> {
  if (program.role === "validator") return validate();
  if (program.role !== "solution")
    return (program.protocol === "kattis" ? speakKattis : speakTestlib)(process.argv.slice(2));
  await runSolve(async () => loadModule(MAIN), JSON.stringify({ description, conversation: program.conversation }));
  return 0;
}

main().then(
  (status) => process.exit(status),
  (error) => {
    console.error(`FAIL ${error?.stack ?? error}`);
    process.exit(TESTLIB.JE[0]);
  },
);
