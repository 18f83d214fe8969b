import { afterAll, expect, test } from "vitest";
import { ICPC } from "../problem/formats/fixtures/packages.ts";
import { openSandbox } from "../sandbox/index.ts";
import { folderWith } from "../testing/fixtures.ts";
import { withDerivedLimit } from "./derived-limit.ts";
import { openProblem } from "./judge.ts";

const sandbox = await openSandbox({ jobs: 2 });
afterAll(() => sandbox.close());

const { ".timelimit": _, ...UNTIMED } = ICPC;
const spin = (seconds) => `import time\nwhile time.process_time() < ${seconds}: pass\n`;

test.each([
  [0, 5, 1000, 1000],
  [200, 5, 1000, 1000],
  [201, 5, 1000, 2000],
  [100, 1.1, 10, 110],
])("%d ms times %d, to a multiple of %d, is %d", (slowest, multiplier, resolutionMs, timeMs) => {
  const problem = withDerivedLimit({ derivedTime: { multiplier, resolutionMs }, limits: {} }, slowest);
  expect(problem).toEqual({ limits: { timeMs } });
});

test("the slowest accepted solution that works here sets the limit, which then holds still", async () => {
  const folder = folderWith({
    ...UNTIMED,
    "problem.yaml": "limits: {time_multiplier: 10, time_resolution: 0.001}\n",
    "submissions/accepted/slow.py": `n = int(input())\nif n == 10:\n  exec(${JSON.stringify(spin(0.3))})\nprint(2 * n)\n`,
    "submissions/accepted/foreign.hs": "main = return ()\n",
    "submissions/time_limit_exceeded/endless.py": spin(999),
  });
  const { limits, derivedTime } = await openProblem(sandbox, folder);
  expect(derivedTime).toBeUndefined();
  expect(limits.timeMs).toBeGreaterThanOrEqual(3000);
  expect(limits.timeMs).toBeLessThan(60_000);
  expect((await openProblem(sandbox, folder)).limits).toEqual(limits);
});

test("with no working solution it asks for a limit", async () => {
  const folder = folderWith({ ...UNTIMED, "submissions/accepted/right.py": "print(0)\n" });
  await expect(openProblem(sandbox, folder)).rejects.toMatchObject({
    message: expect.stringContaining("states no time limit"),
    hint: expect.stringContaining("right.py: WA on"),
  });
  expect((await openProblem(sandbox, folder, { timeMs: 700 })).limits.timeMs).toBe(700);
});
