import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { MiB } from "../../../base/units.ts";
import { folderWith } from "../../../testing/fixtures.ts";
import { ICPC, ICPC_2025, ICPC_LEGACY_SCORED, pairs } from "../fixtures/packages.ts";
import { readWith } from "../fixtures/read.ts";
import { readIcpcProblem } from "./read.ts";

const VALIDATOR = { "output_validators/check.py": "exit(42)\n" };
const names = (list) => list.map(({ name }) => name);

describe("a legacy package", () => {
  test("has its samples first, then its tests in lexicographic order", async () => {
    const problem = await readWith(ICPC, { "data/secret/-old.in": "", "data/secret/.2.in.swp": "" });
    expect(names(problem.tests)).toEqual(["sample/1", "secret/10", "secret/2"]);
    expect(problem).toMatchObject({
      title: "Double",
      limits: { timeMs: 1500, memoryBytes: 256 * MiB, outputBytes: 8 * MiB },
      checker: { comparison: { kind: "tokens", ignoreCase: true } },
      subtasks: [{ points: 100, scoring: "all" }],
      solutions: [{ expected: [{ permitted: ["AC", "PA"] }] }, { expected: [{ verdict: ["WA", "OLE"] }] }],
      notes: [],
    });
  });

  test("without a time limit derives one from its accepted submissions alone", async () => {
    const { derivedTime } = await readWith(ICPC, { ".timelimit": undefined });
    expect(derivedTime).toEqual({
      multiplier: 5,
      resolutionMs: 1000,
      from: [{ solution: "submissions/accepted/right.py" }],
    });
  });

  test("adds a group's flags to the problem's", async () => {
    const { checker, tests } = await readWith(ICPC, {
      "problem.yaml": "validator_flags: case_sensitive\n",
      "data/secret/testdata.yaml": "output_validator_flags: float_relative_tolerance 1e-6\n",
    });
    expect(checker.comparison).toEqual({ kind: "tokens", ignoreCase: false, relative: 1e-6 });
    expect(tests[0].checker.comparison).toEqual({ kind: "tokens", ignoreCase: false });
  });

  test("takes results from DOMjudge's comments, and says what it leaves aside", async () => {
    const { solutions, notes } = await readWith(ICPC, {
      "submissions/mixed/either.py": "# @EXPECTED_RESULTS@: CORRECT, TIMELIMIT\n",
      "submissions/mixed/silent.py": "",
      "submissions/accepted/a-binary": "\x7fELF",
      "input_validators/format.ctd": "",
      "data/secret/lost.ans": "",
      ...VALIDATOR,
    });
    expect(solutions.map(({ expected }) => expected)[1]).toEqual([{ verdict: ["AC", "PA", "TLE"] }]);
    expect(solutions).toHaveLength(3);
    expect(notes.join("\n")).toMatch(/lost\.ans[\s\S]*validator is not used[\s\S]*silent\.py[\s\S]*format\.ctd/);
  });

  test("gives flags to the one input validator that it names", async () => {
    const { validators } = await readWith(ICPC, {
      "data/sample/testdata.yaml": "input_validator_flags: {name: b, flags: -n 5}\n",
      "input_validators/a.py": "",
      "input_validators/b.py": "",
    });
    expect(validators.map(({ testArgs }) => testArgs)).toEqual([undefined, { "sample/1": ["-n", "5"] }]);
  });

  test("is flattened into subtasks", async () => {
    const problem = await readWith(ICPC_LEGACY_SCORED);
    expect([problem.title, problem.limits.timeMs]).toEqual(["Double", 2000]);
    expect(problem.subtasks).toEqual([
      { name: "sample", points: 0, scoring: "all", tests: ["sample/1"] },
      { name: "g1", points: 30, scoring: "min", tests: ["secret/g1/1", "secret/g1/2"] },
      { name: "g2", points: 70, scoring: "sum", tests: ["secret/g2/1", "secret/g2/2"] },
    ]);
  });

  test("turns on_reject: break into dependencies and early stops", async () => {
    const { subtasks } = await readWith(ICPC_LEGACY_SCORED, { "data/secret/testdata.yaml": "on_reject: break\n" });
    expect(subtasks[2]).toMatchObject({ requires: ["g1"], stopAtFailure: true });
  });

  test("counts a validator's scores out of the group's range", async () => {
    const { tests, checker } = await readWith(ICPC_LEGACY_SCORED, {
      ...VALIDATOR,
      "problem.yaml": "type: scoring\nvalidation: custom score\n",
      "data/secret/g1/testdata.yaml": "range: 0 30\ngrader_flags: min\n",
      "data/secret/g2/testdata.yaml": "range: 0 70\n",
    });
    expect([checker.protocol, ...tests.map(({ fullScore }) => fullScore)]).toEqual(["kattis-score", 0, 30, 30, 35, 35]);
  });
});

describe("a 2025-09 package", () => {
  test("has groups, settings for each test, constants and rules for its submissions", async () => {
    const { title, subtasks, tests, solutions } = await readWith(ICPC_2025);
    expect(title).toBe("Double");
    expect(subtasks.slice(1)).toEqual([
      { name: "easy", points: 40, scoring: "all", tests: ["secret/easy/1"] },
      { name: "hard", points: 60, scoring: "sum", tests: ["secret/hard/1", "secret/hard/2"], requires: ["easy"] },
    ]);
    expect(tests[3].args).toEqual(["--fast"]);
    expect(tests.map((each) => each.checker?.comparison.absolute)).toEqual([undefined, undefined, undefined, 0.5]);
    expect(readFileSync(solutions[0].path, "utf8")).toBe("print(2 * int(input()))\n");
    expect(solutions[1].expected).toEqual([
      { required: ["WA", "OLE", "TLE", "RE", "MLE"] },
      { score: [70, 70] },
      { tests: ["secret/easy/1"], permitted: ["AC", "PA"] },
    ]);
  });

  test("passes on files, languages, included files and arguments for one validator", async () => {
    const problem = await readWith(ICPC_2025, {
      "problem.yaml": `${ICPC_2025["problem.yaml"]}languages: [python3, cpp]\n`,
      "include/python3/__main__.py": "",
      "data/sample/1.files/extra.txt": "",
      "data/sample/test_group.yaml": "input_validator_args: {bounds: [--small]}\n",
      "input_validators/bounds.py": "",
    });
    expect(problem).toMatchObject({
      families: ["python", "cpp"],
      graders: { python: { entry: "__main__.py" } },
      gradersOptional: true,
      validators: [{ validStatus: 42, testArgs: { "sample/1": ["--small"] } }],
    });
    expect(Object.keys(problem.tests[0].files)).toEqual(["extra.txt"]);
  });
});

test.each([
  [ICPC, { "problem.yaml": "problem_format_version: 2031-01\n" }, 'problem_format_version "2031-01"'],
  [ICPC, { "problem.yaml": "type: submit-answer\n" }, '"submit-answer" problems'],
  [ICPC, { "problem.yaml": "grading: {objective: min}\n" }, "objective: min"],
  [ICPC, { "problem.yaml": "validator_flag: float_tolerance 1e-6\n" }, 'unknown key "validator_flag"'],
  [ICPC, { "problem.yaml": "validator_flags: float_tolerance\n" }, "needs a number"],
  [ICPC, { "problem.yaml": "validator_flags: ignore_space\n" }, 'no flag "ignore_space"'],
  [ICPC, { "problem.yaml": "validation: custom\n" }, "no output validator"],
  [ICPC, { "problem.yaml": "limits:\n  memory: lots\n" }, "problem.yaml:2:3: limits.memory"],
  [ICPC, { ".timelimit": "1,5" }, ".timelimit: the time limit in seconds"],
  [ICPC, { "domjudge-problem.ini": "special_compare = float\n" }, "special_compare"],
  [ICPC, { "data/secret/2.ans": undefined }, "2.in has no answer"],
  [ICPC, { "data/testdata.yaml": "grading: custom\n" }, "custom graders"],
  [ICPC, { "data/testdata.yaml": "grader_flags: always_accept\n" }, "always_accept in a pass-fail"],
  [ICPC, { "static_validator/check.py": "" }, "static validators"],
  [{ "data/secret/notes.txt": "" }, {}, "has no tests"],
  [ICPC_LEGACY_SCORED, { "data/secret/g2/testdata.yaml": "reject_score: -1\n" }, "reject_score"],
  [ICPC_LEGACY_SCORED, { "data/secret/testdata.yaml": "grader_flags: max\n" }, "max over groups"],
  [
    ICPC_LEGACY_SCORED,
    { "problem.yaml": "type: scoring\nvalidation: custom score\n", ...VALIDATOR },
    "unbounded scores",
  ],
  [ICPC_2025, { "data/secret/easy/test_group.yaml": "max_score: unbounded\n" }, "unbounded scores"],
  [ICPC_2025, { "data/secret/easy/test_group.yaml": "max_score: 50\n" }, "worth 110"],
  [
    ICPC_2025,
    { "data/secret/easy/test_group.yaml": "max_score: 4\nrequire_pass: secret/hard\n" },
    "not an earlier group",
  ],
  [ICPC_2025, pairs({ "data/secret/stray": 1 }), "both groups and tests"],
  [ICPC_2025, { "submissions/submissions.yaml": "accepted:\n  secret/medium: {permitted: [AC]}\n" }, "matches no test"],
  [ICPC_2025, { "submissions/submissions.yaml": "accepted:\n  : {permitted: [AC]}\n" }, "matches no test"],
])("%#: what cannot be honoured is refused by name", async (files, changes, message) => {
  await expect(readWith(files, changes)).rejects.toMatchObject({
    name: "DicastError",
    message: expect.stringContaining(message),
  });
});

test.each([
  ["gone.in", "nowhere.in", "leads to nothing"],
  ["again", ".", "folders deep"],
])("the link %s to %s is reported", async (name, target, message) => {
  const folder = folderWith(ICPC);
  symlinkSync(target, join(folder, "data/secret", name));
  await expect(readIcpcProblem(folder, {})).rejects.toThrow(message);
});
