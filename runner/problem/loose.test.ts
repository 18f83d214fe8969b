import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../testing/fixtures.ts";
import { readLooseProblem, readTestsBeside } from "./loose.ts";

const folderOf = (names) => folderWith(Object.fromEntries(names.split(" ").map((name) => [name, ""])));
const pairsOf = ({ tests }) =>
  tests.map(({ input, answer }) => `${basename(input.path)}>${basename(answer.path)}`).join(" ");

test.each([
  ["10.in 10.out 2.in 2.out 1.in 1.ans", "1.in>1.ans 2.in>2.out 10.in>10.out"],
  ["a.in a.out a.ans", "a.in>a.ans"],
  ["input1.txt output1.txt input2.txt output2.txt notes.txt", "input1.txt>output1.txt input2.txt>output2.txt"],
  ["in1.txt out1.txt in2.txt ans2.txt", "in1.txt>out1.txt in2.txt>ans2.txt"],
  ["input.txt output.txt", "input.txt>output.txt"],
  ["01 01.a 02 02.a a a.out", "01>01.a 02>02.a"],
  ["GAME1.IN GAME1.OUT game2.in GAME2.Ans", "GAME1.IN>GAME1.OUT game2.in>GAME2.Ans"],
  ["A.in A.out a.in a.out", "A.in>A.out a.in>a.out"],
  ["1.in.txt 1.out.txt 2.txt 2.ans", "1.in.txt>1.out.txt 2.txt>2.ans"],
  ["tree.in1 tree.ou1 tree.in2 tree.out2", "tree.in1>tree.ou1 tree.in2>tree.out2"],
  ["input/input00.txt output/output00.txt", "input00.txt>output00.txt"],
  ["A.INP A.OUT 1.input 1.output b.in1a b.ou1a", "1.input>1.output A.INP>A.OUT b.in1a>b.ou1a"],
  ["sampleInput1.txt sampleOutput1.txt main1.txt maout1.txt", "sampleInput1.txt>sampleOutput1.txt"],
  ["in1.txt out1.txt ans1.txt input.txt output.txt expected.txt", "in1.txt>ans1.txt input.txt>expected.txt"],
  ["in/1.in out/1.out", "1.in>1.out"],
  ["sub1/1.in sub1/1.out sub2/1.in sub2/1.ans", "1.in>1.out 1.in>1.ans"],
  ["sample-1.in sample-1.out sample-1.in~ .hidden.in ._sample-1.in a.cpp.stress/1.in", "sample-1.in>sample-1.out"],
])("%s pairs as %s", async (names, pairs) => {
  expect(pairsOf(await readLooseProblem(folderOf(names)))).toBe(pairs);
});

test("an input with no answer is named, and so is a folder with no tests", async () => {
  await expect(readLooseProblem(folderOf("1.in 1.out 2.in"))).rejects.toThrow(/2\.in has no answer/);
  await expect(readLooseProblem(folderOf("input1.txt output1.txt input2.txt"))).rejects.toThrow(
    /input2\.txt has no answer/,
  );
  await expect(readLooseProblem(folderOf("notes.txt"))).rejects.toThrow(/no tests in/);
});

test.each([
  ["a.cpp", "a1.in a1.out b1.in b1.out ab.in ab.out", "a1.in>a1.out"],
  ["p1.cpp", "p1-1.in p1-1.out p10-1.in p10-1.out", "p1-1.in>p1-1.out"],
  ["a.cpp", "a/1.in a/1.out b/2.in b/2.out", "1.in>1.out"],
  ["a.cpp", "1.in 1.out other/2.in other/2.out", "1.in>1.out"],
  ["main.cpp", "test/sample-1.in test/sample-1.out scratch.in", "sample-1.in>sample-1.out"],
  ["a.cpp", "input/1.txt output/1.txt other/2.in", "1.txt>1.txt"],
  ["a.cpp", "other/2.in other/2.out", ""],
])("beside %s, among %s, the tests are %s", async (source, names, pairs) => {
  expect(pairsOf(await readTestsBeside(join(folderOf(names), source)))).toBe(pairs);
});

test("tests.yaml sets what is otherwise assumed, however it was saved", async () => {
  const settings = "\uFEFFtimeLimit: 500 ms\r\nchecker: float:1e-4\r\n";
  const problem = await readLooseProblem(folderWith({ "1.in": "", "1.out": "", "tests.yaml": settings }));
  expect(problem).toMatchObject({
    limits: { timeMs: 500 },
    assumed: ["memory"],
    checker: { comparison: { absolute: 1e-4 } },
  });
});

test.each(["in1.txt out1.txt in2.txt", "01 01.a 02", "input/1.txt output/1.txt input/10.txt"])(
  "among %s, the last is not silently left out",
  async (names) => {
    await expect(readLooseProblem(folderOf(names))).rejects.toThrow(`${names.split(" ").at(-1)} has no answer`);
  },
);

test.each(["tests.yml", "Tests.yaml", "tests.yaml.txt", "problem.yml"])("%s is not passed over", async (name) => {
  await expect(readLooseProblem(folderOf(`1.in 1.ans ${name}`))).rejects.toThrow(`${name} is not read under that name`);
});
