import { afterAll, expect, test } from "vitest";
import { openSandbox } from "../sandbox/index.ts";
import { HEAD, workspaceWith } from "../testing/sum-problem.ts";
import { Judge, openProblem } from "./judge.ts";

const sandbox = await openSandbox({});
afterAll(() => sandbox.close());

const CHECKER = `import { readFileSync } from "node:fs";
import { accepted, partial, wrong } from "dicast/kit";
export function check({ input, output, answer }) {
  switch (output.word()) {
    case "sum": return output.int() === answer.int() ? accepted(\`n is \${input.n}\`) : wrong("another sum");
    case "share": return partial(output.real());
    case "throw": throw new Error("oops");
    case "loop": for (;;);
    case "eat": for (const all = []; ; ) all.push(new Array(1e5).fill(0.5));
    case "answer": answer.ints(2);
    case "peek": return accepted(readFileSync(output.line(), "utf8"));
  }
}`;

const workspace = workspaceWith({
  "problem.yaml": `${HEAD}juryTimeLimit: 1s\njuryMemoryLimit: 150MB`,
  "checker.ts": CHECKER,
  "testdata/kept/one.in": "2\r\n3 4\r\n",
});
const judge = new Judge(sandbox, await openProblem(sandbox, workspace.folder));
afterAll(() => judge.close());

// One judge takes them all in turn, so each fault is also seen to leave the next check unharmed.
test.each([
  ["sum 7", "AC", 1, "n is 2"],
  ["\ufeffsum\r\n7 \r\n\r\n", "AC", 1, ""],
  ["sum 8", "WA", 0, "another sum"],
  ["sum 7 0", "WA", 0, "expected nothing more"],
  ["sum seven", "WA", 0, 'found "seven"'],
  ["", "WA", 0, "the output ended"],
  ["share 0.25", "PA", 0.25, ""],
  ["share 1.5", "JE", 0, "gave the credit 1.5"],
  ["throw", "JE", 0, "checker.ts:7: the checker threw Error: oops"],
  ["loop", "JE", 0, "checker.ts:8: the checker was still running after 1 s"],
  ["eat", "JE", 0, "checker.ts:9: the checker used more than 150 MB"],
  ["answer", "JE", 0, "the answer ended"],
  ["nothing", "JE", 0, "has to return accepted()"],
  [`peek ${workspace.path("testdata/kept/one.in")}`, "JE", 0, "EACCES"],
  ["sum 7", "AC", 1, "n is 2"],
])("%j is %s", async (output, verdict, credit, message) => {
  const check = await judge.check(judge.problem.tests[0], Buffer.from(output));
  expect(check).toMatchObject({ verdict, credit, message: expect.stringContaining(message) });
});
