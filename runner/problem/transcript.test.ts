import { expect, test } from "vitest";
import { Transcript } from "./transcript.ts";

function transcriptOf(messages) {
  const transcript = new Transcript();
  for (const [from, text] of messages) transcript.add(from, Buffer.from(text));
  return transcript.utterances().map(({ from, text }) => `${from} ${text}`);
}

test("pieces are joined into lines", () => {
  const messages = [
    ["jury", "5\n"],
    ["solution", "? "],
    ["solution", "3\r\n! 2"],
  ];
  expect(transcriptOf(messages)).toEqual(["jury 5", "solution ? 3", "solution ! 2"]);
});

test.each([41, 100, 101, 100_000])("of %i messages, the start and the end are kept", (count) => {
  const lines = transcriptOf(
    Array.from({ length: count }, (_, index) => [index % 2 ? "solution" : "jury", `${index}\n`]),
  );
  expect(lines).toHaveLength(41);
  expect([lines[0], lines[20].slice(-3), lines[40].split(" ")[1]]).toEqual(["jury 0", "...", `${count - 1}`]);
});

test("a flood is cut short", () => {
  expect(transcriptOf([["solution", "x".repeat(1e6)]]).join().length).toBeLessThan(300);
});
